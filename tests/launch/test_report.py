"""Where `kgtrain report` writes; tests/monitor has what it shows."""

from support.programs import run
from support.runs import run_tiny


def test_an_output_that_leads_to_a_pipe_is_written_to_and_not_replaced(tmp_path):
    run_tiny(tmp_path / "run", "--until", "graph")
    link = tmp_path / "stdout"
    link.symlink_to("/proc/self/fd/1")  # As /dev/stdout does.
    assert "<script" in run("kgtrain", "report", tmp_path / "run", "--output", link).stdout
    assert link.is_symlink()
