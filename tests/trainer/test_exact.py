"""With `exact: true`, a run has the same bits on any layout. KGTRAIN_EXACT_STEPS lengthens the runs."""

import json
import shutil

import pytest
from support.csqa import CHOOSERS, both, result, run_study
from support.exact import STEPS, TRAINING_STAGES, ExactRuns, digest, outcome
from support.jobs import last_tensors, the_error
from support.layouts import STAGES, for_stages, micro
from support.programs import ROOT, run
from support.runs import ONLY_REALIZER, curve, generate, run_tiny

RECOMPUTE = for_stages("recompute=true", [*STAGES, "llama"])
# Ranks, threads and settings.
LAYOUTS = {
    "threads": (1, 2, ["sharding=parameters", *micro(20)]),
    "optimizer-2": (2, 1, ["sharding=optimizer"]),
    "none-3": (3, 2, ["sharding=none"]),
    "parameters-3": (3, 1, ["sharding=parameters", *RECOMPUTE]),
    "gradients-5": (5, 1, ["sharding=gradients"]),
    "groups-4": (4, 1, ["sharding=parameters", "shard_group=2"]),
}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    return ExactRuns(tmp_path_factory.mktemp("exact"))


@pytest.fixture(scope="module")
def expected(runs):
    return outcome(runs())


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_has_one_digest(runs, expected, layout):
    ranks, threads, settings = LAYOUTS[layout]
    output = runs(*settings, ranks=ranks, threads=threads)
    assert outcome(output) == expected
    assert digest(output / "transe/vectors.h5") == digest(runs() / "transe/vectors.h5")


def test_a_run_stopped_on_4_ranks_and_resumed_on_3_has_it_too(runs, expected, tmp_path):
    for stage in TRAINING_STAGES:
        runs.run(tmp_path, "--stop-at", f"{stage}:{STEPS // 2}", ranks=4, expect=75)
        assert f"continuing at step {STEPS // 2 + 1}" in runs.run(tmp_path, "--until", stage, ranks=3).stderr
    assert outcome(tmp_path) == expected


def test_without_the_setting_every_digest_differs(runs):
    alone, spread = (runs("exact=false", ranks=ranks) for ranks in (1, 2))
    assert [stage for stage in TRAINING_STAGES if digest(alone / stage) == digest(spread / stage)] == []


def test_in_fp32_it_has_one_digest_and_follows_the_default(runs):
    short = ["precision=fp32", *for_stages("steps=4", TRAINING_STAGES)]
    exact, default = runs(*short), runs(*short, "exact=false")
    assert outcome(runs(*short, "sharding=optimizer", ranks=3, threads=2)) == outcome(exact)
    for stage in TRAINING_STAGES:
        for field in ("loss", "grad_norm", "dev_loss"):
            assert curve(exact / stage, field) == pytest.approx(curve(default / stage, field), rel=1e-4), (
                stage
            )


@pytest.mark.parametrize("vectors", ["avx512", "baseline"])
def test_threads_do_not_matter_in_a_model_wide_enough_for_the_libraries_to_use_them(runs, tmp_path, vectors):
    model = shutil.copytree(ROOT / "samples/models/tiny-t5", tmp_path / "wide")
    config = json.loads((model / "config.json").read_text())
    (model / "config.json").write_text(json.dumps(config | {"d_model": 256, "d_ff": 2048, "num_layers": 1}))
    settings = [
        *ONLY_REALIZER,
        "--until",
        "realizer",
        f"stages.realizer.model={model}",
        "stages.realizer.steps=2",
    ]
    for threads in (1, 3):
        env = {"KGTRAIN_VECTORS": vectors}
        runs.run(tmp_path / str(threads), *settings, "pieces=2", "precision=fp32", threads=threads, env=env)
    assert outcome(tmp_path / "1", ["realizer"]) == outcome(tmp_path / "3", ["realizer"])


@pytest.mark.parametrize(
    ("stage", "inputs", "flags"),
    [("finetune", "concepts", ["--constrained"]), ("realizer", "triples", []), ("llama", "triples", [])],
)
@pytest.mark.parametrize("precision", ["bf16", "fp32"])
def test_generate_has_the_same_bits_on_any_ranks_and_batch_size(runs, stage, inputs, flags, precision):
    def texts(*more, **options):
        file = ROOT / f"samples/demo/{inputs}.txt"
        search = ["--json", "--n-best", 2, "--max-tokens", 24, *flags]
        return generate(runs() / stage, file, *search, *more, precision=precision, **options)

    alone = texts(env={"OMP_NUM_THREADS": "2"})
    assert "results are exact" in alone.stderr
    assert texts("--batch-size", 1, "--sharding", "parameters", ranks=2).stdout == alone.stdout


def test_multiple_choice_has_one_digest(runs, tmp_path):
    settings = [
        f"stages.context.generator={runs() / 'finetune'}",
        "stages.context.max_tokens=4",
        *both("steps=3"),
    ]
    for ranks in (1, 3):
        run_study(tmp_path / str(ranks), "exact=true", "pieces=4", *settings, ranks=ranks)
    for stage in CHOOSERS:
        assert last_tensors(tmp_path / "1" / stage) == last_tensors(tmp_path / "3" / stage)
        assert result(tmp_path / "1" / stage)["dev_loss"] == result(tmp_path / "3" / stage)["dev_loss"]


def test_the_setting_and_the_pieces_belong_to_the_run(runs, tmp_path):
    for name, setting, changes in [
        ("on", "exact=true", ["exact=false", "pieces=5"]),
        ("off", "exact=false", ["exact=true"]),
    ]:
        runs.run(tmp_path / name, setting, "--stop-at", "transe:1", expect=75)
        for change in changes:
            assert "exact was" in the_error(runs.run(tmp_path / name, change, expect=2).stderr)


def test_a_resume_in_other_arithmetic_says_so(runs, tmp_path):
    runs.run(tmp_path, "--stop-at", "transe:1", expect=75)
    log = runs.run(tmp_path, "--stop-at", "transe:2", env={"KGTRAIN_VECTORS": "baseline"}, expect=75).stderr
    assert "will not have the bits" in log and "held to baseline" in log


def test_hosts_with_other_vector_instructions_are_refused(tmp_path):
    job = ["kgtrain", "run", "configs/tiny.yaml", f"output={tmp_path}", "exact=true"]
    other = [":", "-np", 1, "env", "KGTRAIN_VECTORS=baseline", *job]
    error = the_error(run("mpirun", "--oversubscribe", "-np", 1, *job, *other, expect=2).stderr)
    assert "one kind of processor" in error and "held to baseline" in error


def test_the_plain_operators_are_refused(tmp_path):
    log = run_tiny(tmp_path, "exact=true", env={"KGTRAIN_OPERATORS": "plain"}, expect=2).stderr
    assert "unset KGTRAIN_OPERATORS" in the_error(log)


def test_a_plan_counts_the_pieces():
    def plan(*settings, ranks=2):
        arguments = [
            "configs/tiny.yaml",
            "stages.realizer.batch_size=4096",
            *settings,
            "--ranks",
            ranks,
            "--json",
        ]
        return json.loads(run("kgtrain", "plan", *arguments).stdout)

    default, few, many = (
        plan(*settings)["stages"][-1]["modes"]["none"]
        for settings in ([], ["exact=true", "pieces=2"], ["exact=true", "pieces=4096"])
    )
    assert few["peak_bytes"] > default["peak_bytes"] > many["peak_bytes"]
    assert (
        default["traffic_bytes_per_further_micro_batch"] == 0 < few["traffic_bytes_per_further_micro_batch"]
    )
    assert "leave 4 of the 12 ranks without work" in plan("exact=true", ranks=12)["warnings"][0]
