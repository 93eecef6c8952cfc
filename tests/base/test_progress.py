"""The progress bar on a real pseudo-terminal, alone and through mpirun."""

import contextlib
import os
import pty
import re
import subprocess
import termios

import pytest
from support.programs import command_line, run

STEPS = [f"step {step}" for step in range(1, 11)]


def on_terminal(ranks, columns=80, stderr=None, term="xterm"):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, columns))
    job = subprocess.Popen(
        command_line("progress_probe", ranks=ranks),
        stdin=subprocess.DEVNULL,
        stdout=theirs,
        stderr=stderr or theirs,
        env={**os.environ, "TERM": term},
    )
    os.close(theirs)
    output = b""
    with contextlib.suppress(OSError):
        while piece := os.read(ours, 4096):
            output += piece
    os.close(ours)
    assert job.wait(timeout=60) == 0
    return output.decode()


def screen_after(output):
    """What a terminal shows in the end, without the clock."""
    rows, row, column = {}, 0, 0
    for token in re.findall(r"\x1b\[K|\x1bM|.", output, re.DOTALL):
        line = rows.get(row, "")
        if token == "\r":
            column = 0
        elif token in ("\n", "\x1bM"):
            row += 1 if token == "\n" else -1
        elif token == "\x1b[K":
            rows[row] = line[:column]
        else:
            rows[row] = line[:column] + token + line[column + 1 :]
            column += 1
    return [re.sub(r"^\d\d:\d\d:\d\d ", "", rows[row]) for row in sorted(rows) if rows[row]]


@pytest.mark.parametrize("ranks", [1, 2])
def test_a_terminal_gets_a_bar_that_leaves_the_log_clean(ranks):
    output = on_terminal(ranks)
    assert re.search(r"work \[#+-+\] \d/10 steps, [\d.]+ steps/s, \d:\d\d left, loss 1.5", output)
    *log, last = screen_after(output)
    assert log == STEPS
    assert last.startswith("work: 10/10 steps")


def test_the_bar_fits_a_narrow_terminal():
    bars = re.findall(r"(work[^\r\n\x1b]*)\x1bM", on_terminal(2, columns=30))
    assert max(map(len, bars)) == 29


@pytest.mark.parametrize("ranks", [1, 2])
def test_redirected_errors_get_no_bar(ranks, tmp_path):
    with open(tmp_path / "log", "w") as log:
        assert on_terminal(ranks, stderr=log) == ""
    text = (tmp_path / "log").read_text()
    assert "step 10" in text
    assert "\x1b" not in text


def test_a_dumb_terminal_gets_no_bar():
    output = on_terminal(1, term="dumb")
    assert "step 10" in output
    assert "\x1b" not in output


def test_a_long_job_without_a_terminal_gets_a_few_plain_lines():
    lines = [
        line for line in run("progress_probe", env={"STEP_MS": "650"}).stderr.splitlines() if "work" in line
    ]
    assert len(lines) == 2
    assert "left" in lines[0]
    assert "10/10" in lines[1]
