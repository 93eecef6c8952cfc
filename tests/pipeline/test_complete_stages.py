"""A stage that is called complete can be used; `prune`, exports and --output."""

import json
import os
import re
import shutil
import stat

import pytest
from support.jobs import checkpoint, checkpoint_steps, the_error
from support.programs import ROOT, run
from support.runs import read_tensors, run_tiny

TRAINED = ["transe", "pretrain", "finetune", "planner", "realizer"]
SHORT = ["checkpoint.every_steps=1", *(f"stages.{stage}.steps=4" for stage in TRAINED)]
ONLY_VECTORS = [f"stages.{stage}=null" for stage in TRAINED[1:]]
INPUTS = {"finetune": ROOT / "samples/demo/concepts.txt", "realizer": ROOT / "samples/demo/triples.txt"}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    output = tmp_path_factory.mktemp("finished")
    run_tiny(output, *SHORT)
    return output


@pytest.fixture
def output(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "run")


def as_first_release(output):
    for path in output.glob("*/result.json"):
        result = json.loads(path.read_text())
        path.write_text(json.dumps({key: result[key] for key in result.keys() - {"files", "sources"}}))


def generate(stage, *flags, expect=0):
    return run(
        "kgtrain", "generate", stage, "--input", INPUTS[stage.name], "--max-tokens", 6, *flags, expect=expect
    )


def export(stage, folder, expect=0):
    return run("kgtrain", "export", stage, "--output", folder, expect=expect).stderr


def cut(path):
    os.truncate(path, path.stat().st_size // 2)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("first_release", [False, True])
@pytest.mark.parametrize(
    ("file", "harm"),
    [
        ("graph/graph.h5", cut),
        ("ground/ground.h5", os.unlink),
        ("transe/vectors.h5", cut),
        ("pretrain/checkpoints/step-00000004.h5", os.unlink),
        ("finetune/model/vocab.json", cut),
        ("planner/model/vocabulary.txt", os.unlink),
        ("realizer/checkpoints/step-00000004.h5", cut),
        ("realizer/result.json", cut),
    ],
)
def test_run_names_a_file_that_is_gone_or_cut(output, file, harm, first_release):
    if first_release:
        as_first_release(output)
    harm(output / file)
    error = the_error(run_tiny(output, *SHORT, expect=2).stderr)
    assert str(output / file) in error and f"--redo {file.split('/')[0]}" in error


def test_the_redo_that_it_names_mends_it(output, finished):
    cut(output / "finetune/model/merges.txt")
    assert "--redo finetune" in run_tiny(output, *SHORT, expect=2).stderr
    run_tiny(output, *SHORT, "--redo", "finetune")
    assert generate(output / "finetune").stdout == generate(finished / "finetune").stdout


@pytest.mark.parametrize("first_release", [False, True])
def test_vectors_that_were_trained_again_are_refused(output, tmp_path, first_release):
    if first_release:
        as_first_release(output)
    generate(output / "finetune")
    run_tiny(output, *SHORT, *ONLY_VECTORS, "stages.transe.steps=6", "--redo", "transe")
    for log in (
        generate(output / "finetune", expect=2).stderr,
        export(output / "finetune", tmp_path / "x", 2),
    ):
        assert "made again after 'finetune'" in log and "--redo finetune" in log
    assert not (tmp_path / "x").exists()


def test_so_are_other_vectors_under_the_same_settings(output, tmp_path):
    other = tmp_path / "other"
    run_tiny(other, *SHORT, *ONLY_VECTORS, "stages.transe.learning_rate=0.5")
    shutil.copy(other / "transe/vectors.h5", output / "transe")
    assert "is not the one that the stage wrote" in generate(output / "finetune", expect=2).stderr

    result = json.loads((output / "transe/result.json").read_text())
    result["files"] = json.loads((other / "transe/result.json").read_text())["files"]
    (output / "transe/result.json").write_text(json.dumps(result))
    assert "made again after 'finetune'" in generate(output / "finetune", expect=2).stderr


@pytest.mark.parametrize("stage", INPUTS)
def test_a_cut_result_is_not_an_unfinished_stage(output, tmp_path, stage):
    cut(output / stage / "result.json")
    for log in (generate(output / stage, expect=2).stderr, export(output / stage, tmp_path / "x", 2)):
        assert "result.json: the file is cut short" in log and f"--redo {stage}" in log
    (output / stage / "result.json").unlink()
    generate(output / stage)
    assert "resuming after its last step" in run_tiny(output, *SHORT).stderr


def test_prune_keeps_what_generation_needs_and_says_what_it_freed(output, finished):
    (output / "planner/result.json").unlink()
    before = contents(output)
    planned = run("kgtrain", "prune", output, "--dry-run").stdout
    assert contents(output) == before
    printed = run("kgtrain", "prune", output).stdout
    freed = (sum(map(len, before.values())) - sum(map(len, contents(output).values()))) / 1e6
    assert float(re.search(r"^freed (\S+) MB", printed, re.MULTILINE)[1]) == pytest.approx(freed, abs=0.06)
    assert float(re.search(r"^would free (\S+) MB", planned, re.MULTILINE)[1]) == pytest.approx(
        freed, rel=0.05
    )
    assert "planner: unfinished" in printed and checkpoint_steps(output / "planner") == [2, 3, 4]

    for stage in INPUTS:
        assert checkpoint_steps(output / stage) == [4]
        assert not any(name.startswith("optimizer/") for name in read_tensors(checkpoint(output / stage, 4)))
        assert generate(output / stage, "--json").stdout == generate(finished / stage, "--json").stdout
    assert run_tiny(output, *SHORT).stderr.count("already complete") == 6
    (output / "realizer/result.json").unlink()
    assert "stages.realizer.init_from" in run_tiny(output, *SHORT, "stages.realizer.steps=9", expect=2).stderr


def test_prune_keeps_the_older_checkpoints_of_a_damaged_one(output):
    path = checkpoint(output / "finetune", 4)
    content = bytearray(path.read_bytes())
    content[-1000] ^= 1
    path.write_bytes(content)
    assert "damaged" in run("kgtrain", "prune", output, expect=2).stderr
    assert checkpoint_steps(output / "finetune") == [2, 3, 4]


def test_plan_bounds_the_disk_that_checkpoints_take(finished):
    plan = json.loads(run("kgtrain", "plan", "configs/tiny.yaml", "--json").stdout)
    for stage in plan["stages"]:
        stored = read_tensors(checkpoint(finished / stage["stage"], 4))
        assert 1 <= stage["checkpoint_bytes"] / sum(tensor.nbytes for tensor in stored.values()) < 1.02
    kept = sum(
        path.stat().st_size for stage in plan["stages"] for path in (finished / stage["stage"]).rglob("*.h5")
    )
    assert kept < plan["disk"]["kept_bytes"] < plan["disk"]["peak_bytes"] < 2 * kept


@pytest.mark.parametrize("stage", ["transe", "finetune", "realizer"])
def test_an_export_appears_whole_or_not_at_all(finished, tmp_path, stage):
    def export_to_a_full_disk(folder):
        limited = 'trap "" XFSZ; ulimit -f 60; exec kgtrain export "$0" --output "$1"'
        assert "too large" in run("bash", "-c", limited, finished / stage, folder, expect=1).stderr

    exports = tmp_path / "exports"
    exports.mkdir()
    export_to_a_full_disk(exports / "model")
    assert list(exports.iterdir()) == []
    export(finished / stage, exports / "model")
    assert [path.name for path in exports.iterdir()] == ["model"]
    if stage == "finetune":
        return  # KG-BART is never exported over other files.
    (exports / "model/notes.txt").write_text("mine")
    whole = contents(exports)
    export_to_a_full_disk(exports / "model")
    assert contents(exports) == whole
    export(finished / stage, exports / "model")
    assert contents(exports) == whole


def test_output_keeps_the_mode_and_touches_no_other_file(finished, tmp_path):
    for name in ("texts", "texts.tmp", "texts.part"):
        (tmp_path / name).write_text("mine")
    (tmp_path / "texts").chmod(0o600)
    generate(finished / "realizer", "--output", tmp_path / "texts")
    assert stat.S_IMODE((tmp_path / "texts").stat().st_mode) == 0o600
    after = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert after == {
        "texts": generate(finished / "realizer").stdout,
        "texts.tmp": "mine",
        "texts.part": "mine",
    }


def test_the_next_job_clears_what_a_killed_redo_left(toy):
    toy.run()
    toy.fit.rename(toy.output / ".removing")
    toy.run()
    assert not (toy.output / ".removing").exists() and checkpoint_steps(toy.fit) == [10, 15, 20]
