"""Files of format 1, as the first release wrote them. Every later version must open and continue them."""

import shutil

import pytest
from support.jobs import curve
from support.programs import ROOT, run

FIXTURE = ROOT / "tests/fixtures/format-1"


@pytest.mark.parametrize(
    "file", ["graph/graph.h5", "ground/ground.h5", "transe/vectors.h5", "transe", "pretrain"]
)
def test_they_verify(file):
    assert "verified" in run("kgtrain", "inspect", FIXTURE / "run" / file).stdout


def run_on_a_copy(folder, *arguments):
    shutil.copytree(FIXTURE / "run", folder, dirs_exist_ok=True)
    return run("kgtrain", "run", FIXTURE / "config.yaml", f"output={folder}", *arguments, ranks=2).stderr


def test_pretraining_continues_from_the_checkpoint_and_the_table(tmp_path):
    log = run_on_a_copy(tmp_path)
    assert log.count("already complete") == 3 and "continuing at step 3" in log
    # What the first release went on to.
    losses = [loss for (loss,) in curve(tmp_path / "pretrain", ["loss"])]
    assert losses[2:] == pytest.approx([6.218207, 6.215694], rel=1e-5)


def test_transe_trains_on_the_graph_as_it_did(tmp_path):
    run_on_a_copy(tmp_path, "--redo", "transe", "--until", "transe")
    for line, expected in zip(curve(tmp_path / "transe"), curve(FIXTURE / "run/transe"), strict=True):
        assert line == pytest.approx(expected, rel=1e-4)
