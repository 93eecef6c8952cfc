"""Where `kgtrain report` writes, and its table; tests/monitor has what its page shows."""

import json
import re

from support.programs import run
from support.runs import ONLY_REALIZER, run_tiny


def test_an_output_that_leads_to_a_pipe_is_written_to_and_not_replaced(tmp_path):
    run_tiny(tmp_path / "run", "--until", "graph")
    link = tmp_path / "stdout"
    link.symlink_to("/proc/self/fd/1")  # As /dev/stdout does.
    assert "<script" in run("kgtrain", "report", tmp_path / "run", "--output", link).stdout
    assert link.is_symlink()


def test_the_table_has_the_settings_that_differ_and_the_scores(tmp_path):
    common = [*ONLY_REALIZER, "stages.realizer.order=file", "stages.realizer.steps=2"]
    run_tiny(tmp_path / "full", *common)
    run_tiny(
        tmp_path / "lora", *common, "stages.realizer.lora={rank: 2}", "stages.realizer.learning_rate=0.01"
    )
    runs = [tmp_path / "full", tmp_path / "lora"]
    lines = run("kgtrain", "report", *runs, "--output", tmp_path / "report.html").stdout.splitlines()
    rows = {name: cells for name, *cells in (re.split(r"  +", line) for line in lines)}
    losses = [json.loads((folder / "realizer/result.json").read_text())["dev_loss"] for folder in runs]
    assert rows == {
        "": [str(folder) for folder in runs],
        "stages.realizer.learning_rate": ["0.003", "0.01"],
        "stages.realizer.lora.rank": ["-", "2"],
        "stages.realizer.lora.alpha": ["-", "4"],
        "realizer": ["complete", "complete"],
        "realizer dev_loss": [f"{loss:.5g}" for loss in losses],
    }
    assert "stages.realizer.lora.rank" in (tmp_path / "report.html").read_text()
