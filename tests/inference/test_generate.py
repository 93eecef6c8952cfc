"""`kgtrain generate` on a run of the tiny configuration."""

import json
import shutil

import pytest
from support.programs import ROOT, read_jsonl
from support.runs import curve, generate, generate_json, run_tiny

CONCEPTS = ROOT / "samples/demo/concepts.txt"
TRIPLES = ROOT / "samples/demo/triples.txt"
INPUTS = {"finetune": (CONCEPTS, 5), "realizer": (TRIPLES, 4)}


def test_every_stage_learns(trained):
    for stage in ("transe", "pretrain", "finetune", "planner", "realizer"):
        losses = curve(trained / stage)
        assert sum(losses[-5:]) < 0.95 * sum(losses[:5]), stage
    assert json.loads((trained / "planner/result.json").read_text())["dev_accuracy"] > 0.5


@pytest.mark.parametrize("stage", INPUTS)
def test_the_texts_do_not_depend_on_ranks_batches_or_sharding(trained, stage):
    file, count = INPUTS[stage]
    texts = generate(trained / stage, file).stdout.splitlines()
    assert len(texts) == count and all(texts)
    assert len({len(text) for text in texts}) > 1, "the ranks must finish at different lengths"
    # The last round of batches leaves some ranks without an input.
    sharded = generate(trained / stage, file, "--sharding", "parameters", "--batch-size", 1, ranks=3)
    assert sharded.stdout.splitlines() == texts
    assert generate(trained / stage, file, env={"KGTRAIN_OPERATORS": "plain"}).stdout.splitlines() == texts


def test_outputs_follow_the_order_of_the_inputs(trained, tmp_path):
    sets = [item["concept_set"] for item in read_jsonl(ROOT / "samples/commongen/commongen.dev.jsonl")]
    forwards = generate(trained / "finetune", "-", stdin="\n".join(sets)).stdout.splitlines()
    (tmp_path / "reversed.txt").write_text("\n".join(reversed(sets)))
    generate(trained / "finetune", tmp_path / "reversed.txt", "--output", tmp_path / "out.txt", ranks=2)
    assert (tmp_path / "out.txt").read_text().splitlines() == forwards[::-1]
    assert forwards != forwards[::-1]


def test_an_unknown_concept_and_a_cut_text_are_reported(trained):
    result = generate(trained / "finetune", "-", "--max-tokens", 3, "--show-input", stdin="dog zzyzx\n")
    assert "not in the graph" in result.stderr and "zzyzx" in result.stderr
    assert "1 of 1 texts stop at the limit of 3 tokens" in result.stderr
    assert result.stdout.startswith("dog zzyzx\t")


def test_an_input_too_long_for_the_model_is_refused_with_its_line(trained, tmp_path):
    (tmp_path / "long.txt").write_text("dog run\n" + " ".join("qz" * 20 + letter for letter in "abcdef"))
    error = generate(trained / "finetune", tmp_path / "long.txt", expect=2).stderr
    assert "long.txt:2:" in error and "at most 128" in error


def test_bad_folders_and_outputs_are_refused(trained, tmp_path):
    assert "not the folder of a stage that writes text" in generate(trained, CONCEPTS, expect=2).stderr
    own = shutil.copy(CONCEPTS, tmp_path)
    assert "would replace the input" in generate(trained / "finetune", own, "--output", own, expect=2).stderr
    missing = tmp_path / "missing/out.txt"
    assert str(missing) in generate(trained / "finetune", own, "--output", missing, expect=2).stderr


def test_an_unfinished_stage_generates_from_its_newest_checkpoint(tmp_path):
    others = [f"stages.{stage}=null" for stage in ("graph", "ground", "transe", "pretrain", "finetune")]
    run_tiny(tmp_path, *others, "--stop-at", "realizer:7", expect=75)
    result = generate(tmp_path / "realizer", TRIPLES, "--max-tokens", 5)
    assert "step-00000007.h5" in result.stderr and len(result.stdout.splitlines()) == 4


def test_a_plan_is_a_permutation_in_every_order(trained):
    def plans(*flags, ranks=1):
        arguments = [ROOT / "samples/webnlg/release", "--split", "dev", "--max-tokens", 2]
        return [line["plan"] for line in generate_json(trained / "realizer", *arguments, *flags, ranks=ranks)]

    given = plans("--order", "file")
    others = [plans(), plans("--order", "random"), plans("--order", "random", "--seed", 2)]
    for other in others:
        assert other != given and list(map(sorted, other)) == list(map(sorted, given))
    assert others[1] != others[2] and plans("--order", "random", ranks=2) == others[1]


def test_the_beam_that_leaves_out_the_fewest_names_can_be_preferred(trained):
    arguments = [trained / "realizer", ROOT / "samples/webnlg/release", "--split", "dev", "--beams", 8]
    lists = [line["candidates"] for line in generate_json(*arguments, "--n-best", 8)]
    best = [min(candidates, key=lambda candidate: len(candidate["missing"])) for candidates in lists]
    assert best != [candidates[0] for candidates in lists]
    lines = generate(*arguments, "--prefer-coverage", "--show-missing").stdout.splitlines()
    assert lines == [f"{candidate['text']}\t{' | '.join(candidate['missing'])}" for candidate in best]


def test_flags_that_cannot_apply_are_refused(trained):
    assert "raise --beams" in generate(trained / "realizer", TRIPLES, "--n-best", 5, expect=2).stderr
    assert "writes from concepts" in generate(trained / "finetune", CONCEPTS, "--show-plan", expect=2).stderr
    assert "--split dev" in generate(trained / "realizer", ROOT / "samples/webnlg/release", expect=2).stderr


MANY = {
    "finetune": [ROOT / "samples/commongen/commongen.dev.jsonl"],
    "realizer": [ROOT / "samples/webnlg/release", "--split", "dev"],
}


@pytest.mark.parametrize("stage", MANY)
@pytest.mark.parametrize("operators", ["tuned", "plain"])
def test_an_input_that_joins_a_running_batch_gets_its_own_text(trained, stage, operators):
    together = generate(trained / stage, *MANY[stage], "--batch-size", 1000).stdout
    assert len(set(map(len, together.splitlines()))) > 3
    env = {"KGTRAIN_OPERATORS": operators}
    assert generate(trained / stage, *MANY[stage], "--batch-size", 3, env=env).stdout == together


@pytest.mark.parametrize("stage", MANY)
@pytest.mark.parametrize("env", [{}, {"ONEDNN_MAX_CPU_ISA": "AVX2"}], ids=["best", "avx2"])
def test_int8_is_near_fp32_and_the_same_on_any_layout(trained, stage, env):
    def best(*flags, **options):
        return [
            line["candidates"][0]
            for line in generate_json(trained / stage, *MANY[stage], *flags, env=env, **options)
        ]

    exact, ours = best(), best(precision="int8")
    same = [(a["score"], b["score"]) for a, b in zip(ours, exact, strict=True) if a["tokens"] == b["tokens"]]
    assert len(same) > len(exact) / 2 and all(a == pytest.approx(b, abs=0.1) for a, b in same)
    assert ours != best(precision="auto")
    assert [each["tokens"] for each in best("--batch-size", 2, precision="int8", ranks=2)] == [
        each["tokens"] for each in ours
    ]


@pytest.mark.parametrize("flags", [["--device", "cuda"], ["--sharding", "parameters"]])
def test_int8_needs_whole_weights_on_the_cpu(trained, flags):
    assert (
        "int8 runs on the CPU"
        in generate(trained / "finetune", CONCEPTS, *flags, precision="int8", expect=2).stderr
    )
