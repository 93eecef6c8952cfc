"""A realizer's constrained search and its export."""

import re
import shutil

import pytest
from support.jobs import the_error
from support.programs import ROOT, run
from support.runs import generate, generate_json

RELEASE = ROOT / "samples/webnlg/release"
DEV = [RELEASE, "--split", "dev"]
UNSEEN = """
Qwyx_Hall | floorCount | 28
Qwyx_Hall | location | Žabljak

Orm_(ship) | length | -3.75
Orm_(ship) | motto | "Steady on"
Orm_(ship) | launched | 1990-05-07
"""


def has(text, value):
    return re.search(rf"(?<![\w.]){re.escape(value)}(?![.,]?\d|\w)", text)


def test_a_constrained_text_has_every_value(trained, tmp_path):
    (tmp_path / "graphs.txt").write_text(UNSEEN)
    arguments = [trained / "realizer", tmp_path / "graphs.txt"]
    values = [["Qwyx Hall", "28", "Žabljak"], ["Orm", "-3.75", "Steady on", "1990-05-07"]]
    assert all(line["candidates"][0]["missing"] for line in generate_json(*arguments))
    lines = generate_json(*arguments, "--constrained", "--n-best", 2)
    for line, wanted in zip(lines, values, strict=True):
        assert len(line["candidates"]) == 2
        for candidate in line["candidates"]:
            assert all(has(candidate["text"], value) for value in wanted), candidate["text"]
            assert candidate["missing"] == []
    sharded = generate(*arguments, "--constrained", "--n-best", 2, "--sharding", "parameters", ranks=3).stdout
    assert sharded.splitlines() == ["\t".join(each["text"] for each in line["candidates"]) for line in lines]
    error = the_error(generate(*arguments, "--constrained", "--max-tokens", 4, expect=2).stderr)
    assert "graphs.txt:2:" in error and "raise --max-tokens" in error


def test_constrained_search_keeps_a_complete_text(trained):
    free, bound = (
        [
            line["candidates"][0]
            for line in generate_json(trained / "realizer", RELEASE, "--split", "train", *flags)
        ]
        for flags in ([], ["--constrained"])
    )
    assert {bool(best["missing"]) for best in free} == {True, False}
    assert not any(best["missing"] for best in bound)
    assert all(ours == plain for ours, plain in zip(bound, free, strict=True) if not plain["missing"])


@pytest.mark.parametrize("stage", ["realizer", "plain"])
def test_an_export_stands_alone(trained, stage, tmp_path):
    inputs = DEV if stage == "realizer" else [ROOT / "samples/demo/concepts.txt"]
    for name in (stage, "planner"):
        shutil.copytree(trained / name, tmp_path / "run" / name)
    for _ in range(2):  # The second replaces the first.
        run("kgtrain", "export", tmp_path / "run" / stage, "--output", tmp_path / "first")
    shutil.rmtree(tmp_path / "run")
    export = (tmp_path / "first").rename(tmp_path / "moved")
    assert generate_json(export, *inputs) == generate_json(trained / stage, *inputs)
    assert (
        generate(export, *inputs, "--sharding", "parameters", ranks=2).stdout
        == generate(export, *inputs).stdout
    )

    weights = export / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-8])
    assert "model.safetensors" in the_error(generate(export, *inputs, expect=2).stderr)
    shutil.rmtree(export / "kgtrain_stage")
    assert "export that stage again" in the_error(generate(export, *inputs, expect=2).stderr)
