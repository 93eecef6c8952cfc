"""Every number of a configuration, made huge: it is refused by its key's name, or the run works."""

import json
import re
import shutil
import subprocess

import pytest
from support.jobs import curve, the_error
from support.programs import ROOT, run

HUGE = [2**63 - 1, 2_000_000_000]
QUESTIONS = "train: commonsenseqa/train.jsonl, dev: commonsenseqa/dev.jsonl"
NEURAL = ["pretrain", "finetune", "planner", "realizer", "multiple_choice"]
STAGES = [
    "graph",
    "ground",
    "transe",
    "pretrain",
    "finetune",
    "planner",
    "realizer",
    "context",
    "multiple_choice",
]
STUDY = [
    "configs/tiny.yaml",
    f"stages.context={{{QUESTIONS}, lexicon: wordnet, max_tokens: 4}}",
    f"stages.multiple_choice={{{QUESTIONS}, model: models/tiny-roberta, pretrained: false}}",
    *(f"stages.{stage}.steps=2" for stage in STAGES[2:]),
]
# They size nothing, and a huge one makes the loss infinite or the graph empty.
REALS = {"learning_rate", "margin", "weight_decay", "rate_multiple", "min_weight"}


def within_limit(*arguments):
    """With 2 GiB, so that a size that escapes its check fails quickly and harms nothing."""
    command = ["prlimit", f"--data={2 << 30}", "kgtrain", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120, check=False)


def sweep(attempt, keys, value):
    """Gives all keys the value. One that is refused falls to its stated limit, and then to its default."""
    values = dict.fromkeys(keys, value)
    refused = set()
    while (result := attempt([f"{key}={value}" for key, value in values.items()])).returncode not in (0, 75):
        assert result.returncode == 2, (values, result.returncode, result.stderr)
        error = the_error(result.stderr)
        named = [key for key in values if f" {key}:" in error]
        named = named or [
            key for key in values if re.search(rf"(lower|smaller) {key.split('.')[-1]}\b", error)
        ]
        assert named, error
        refused.add(named[0])
        limit = re.search(r"use at most (\S+)$", error)
        if limit:
            values[named[0]] = limit[1]
        else:
            del values[named[0]]
    return {key.split(".")[-1] for key in refused}


@pytest.fixture(scope="module")
def numbers():
    """The keys that hold a number. One without a default does if a word is not a number to it."""
    keys = json.loads(run("config_probe", *STUDY).stdout)
    unset = {key.split(".")[-1]: key for key, value in keys.items() if value is None}

    def takes_number(key):
        result = subprocess.run(
            ["config_probe", *STUDY, f"{key}=x"], cwd=ROOT, capture_output=True, check=False
        )
        return re.search(rb"'x' is not a (whole )?number", result.stderr)

    names = {name for name, key in unset.items() if takes_number(key)} | {"shard_group"}
    found = [
        key for key, value in keys.items() if key.split(".")[-1] in names or re.match(r"\d", value or "")
    ]
    return [key for key in found if key.split(".")[-1] not in REALS and key != "monitor.address"]


@pytest.fixture(scope="module")
def complete(tmp_path_factory):
    output = tmp_path_factory.mktemp("sizes") / "run"
    run("kgtrain", "run", *STUDY, f"output={output}")
    return output


@pytest.fixture
def redo(complete, tmp_path):
    def attempt(stage, settings, *flags):
        output = shutil.copytree(complete, tmp_path / "run", dirs_exist_ok=True)
        return within_limit(
            "run", *STUDY, f"output={output}", *settings, "--redo", stage, "--until", stage, *flags
        )

    return attempt


# The first value overflows. The second only exhausts memory, in the stages that hold what their keys count.
@pytest.mark.parametrize(
    ("stage", "value"), [*((stage, HUGE[0]) for stage in STAGES), ("transe", HUGE[1]), ("pretrain", HUGE[1])]
)
def test_the_keys_of_a_stage(redo, numbers, stage, value):
    keys = [key for key in numbers if key.startswith(f"stages.{stage}.")]
    stop = ["--stop-at", f"{stage}:1"] if stage in STAGES[2:] else []
    refused = sweep(lambda settings: redo(stage, settings, *stop), keys, value)
    assert refused
    if stage in NEURAL:
        assert "batch_size" not in refused
    if stage == "pretrain":
        assert {"sets", "dev_sets", "set_size", "micro_batch_tokens", "encoder_layers"} <= refused
    if stage == "transe":
        assert {"batch_size", "negatives", "dimensions"} <= refused


@pytest.mark.parametrize("value", HUGE)
def test_the_keys_of_the_run(numbers, tmp_path, value):
    def attempt(settings):
        others = [f"stages.{stage}=null" for stage in STAGES[:7] if stage != "planner"]
        return within_limit("run", "configs/tiny.yaml", *others, f"output={tmp_path}", *settings)

    assert "memory_gib" not in sweep(
        attempt, [key for key in numbers if not key.startswith("stages.")], value
    )


def test_a_batch_beyond_the_data_is_an_epoch(redo, tmp_path):
    def steps_of(batch_size):
        settings = [f"stages.pretrain.{key}" for key in (f"batch_size={batch_size}", "sets=50")]
        assert redo("pretrain", ["log_every=1", *settings]).returncode == 0
        return curve(tmp_path / "run/pretrain")

    assert steps_of(HUGE[0]) == steps_of(50) != steps_of(49)


@pytest.mark.parametrize("key", ["transe.batch_size", "pretrain.sets"])
def test_ranks_refuse_a_size_together(complete, tmp_path, key):
    output = shutil.copytree(complete, tmp_path / "run")
    settings = [f"output={output}", "memory_gib=1", f"stages.{key}=200000000", "--redo", key.split(".")[0]]
    error = the_error(run("kgtrain", "run", *STUDY, *settings, ranks=2, expect=2).stderr)
    assert f"stages.{key}:" in error and "a rank has 1.00 GiB" in error


@pytest.mark.parametrize("value", [2**63 - 1, 2**31 - 1])
@pytest.mark.parametrize("flag", ["--beams", "--max-tokens", "--batch-size", "--n-best", "--no-repeat-ngram"])
def test_the_flags_of_generate(complete, flag, value):
    short = [] if flag == "--max-tokens" else ["--max-tokens", 4]
    arguments = [complete / "realizer", "--input", "samples/demo/triples.txt", *short]
    result = within_limit("generate", *arguments, flag, value)
    if flag in ("--batch-size", "--no-repeat-ngram") and value < 2**31:
        assert result.stdout == within_limit("generate", *arguments).stdout != ""
    else:
        assert result.returncode == 2 and (flag in result.stderr or "raise --beams" in result.stderr)


def test_many_beams_are_worked_through_in_smaller_batches(complete, tmp_path):
    (tmp_path / "graphs").write_text("".join(f"Tower | floors | {floors}\n\n" for floors in range(20)))
    arguments = [complete / "realizer", "--input", tmp_path / "graphs", "--precision", "fp32"]
    arguments += ["--beams", 1000, "--max-tokens", 2]
    result = within_limit("generate", *arguments)
    assert result.returncode == 0 and "more would not fit its memory" in result.stderr
    one_by_one = run("kgtrain", "generate", *arguments, "--batch-size", 1, ranks=2)
    assert result.stdout == one_by_one.stdout and len(result.stdout.splitlines()) == 20


def test_a_plan_for_very_many_ranks():
    plan = json.loads(run("kgtrain", "plan", "configs/tiny.yaml", "--ranks", 2**31 - 1, "--json").stdout)
    assert all(row["peak_bytes"] > 0 for stage in plan["stages"] for row in stage["modes"].values())
    assert all("would fit with" in stage["problem"] for stage in plan["stages"])
