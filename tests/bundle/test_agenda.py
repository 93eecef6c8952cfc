"""The bundle's checks go on past a failure or a hang, and report each for what it was."""

import time
from pathlib import Path

from checks.agenda import Check, run_checks
from checks.verdicts import Skipped
from support.jobs import wait_until


def shell(script):
    return lambda commands: commands.run(["sh", "-c", script]).strip()


def skip(_):
    raise Skipped("no such device")


def report_rows(folder):
    rows = (folder / "report.txt").read_text().splitlines()[2:-2]
    return [(row.split()[0], row.split(" s  ", 1)[1]) for row in rows]


def is_running(pid):
    try:
        return "State:\tZ" not in Path(f"/proc/{pid}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False


def test_every_check_is_run_and_reported_after_a_failure(tmp_path):
    checks = [
        Check(
            "exits", 1, shell("echo starting; echo 'kgtrain: error: no driver' >&2; echo leaving >&2; exit 3")
        ),
        Check("missing", 1, lambda commands: commands.run([tmp_path / "absent"])),
        Check("cannot", 1, skip),
        Check("works", 1, shell("echo 42 ms")),
    ]
    assert not run_checks(checks, "heading", 60, tmp_path)
    exits, missing, cannot, works = report_rows(tmp_path)
    assert exits == ("FAILED", "exit code 3, not 0: kgtrain: error: no driver")
    assert missing[0] == "FAILED" and "FileNotFoundError" in missing[1]
    assert cannot == ("skipped", "no such device")
    assert works == ("passed", "42 ms")
    assert "1 passed, 2 failed and 1 skipped" in (tmp_path / "report.txt").read_text()
    assert "leaving\n" in (tmp_path / "log.txt").read_text()
    assert run_checks(checks[2:], "heading", 60, tmp_path)


def test_a_hang_is_ended_with_its_ranks_and_leaves_the_next_check_its_time(tmp_path):
    # As mpirun does, it puts its child in another process group.
    hang = 'set -m; sleep 600 & echo -n $! >"$0"; wait'
    checks = [
        Check("hangs", 1, lambda commands: commands.run(["bash", "-c", hang, tmp_path / "pid"])),
        Check("works", 99, shell("echo done")),
    ]
    start = time.monotonic()
    assert not run_checks(checks, "heading", 300, tmp_path)
    assert 3 <= time.monotonic() - start < 60
    assert report_rows(tmp_path) == [("FAILED", "out of time"), ("passed", "done")]
    wait_until(lambda: not is_running((tmp_path / "pid").read_text()), "the rank to end", timeout=10)
