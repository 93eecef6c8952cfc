"""Runs a check's programs within its time, and keeps all that they print in one log."""

import contextlib
import os
import shlex
import signal
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from .verdicts import Failed

Command = list[str | Path]

SECONDS_TO_EXIT = 2


def end_session(leader: subprocess.Popen[bytes]) -> None:
    """Ends a program and all that it started. mpirun gives each rank a process group of its own."""
    leader.terminate()
    with contextlib.suppress(subprocess.TimeoutExpired):
        leader.wait(SECONDS_TO_EXIT)
    for entry in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(ProcessLookupError):
            if os.getsid(int(entry.name)) == leader.pid:
                os.kill(int(entry.name), signal.SIGKILL)
    # A process that is stuck in a driver may never die.
    with contextlib.suppress(subprocess.TimeoutExpired):
        leader.wait(SECONDS_TO_EXIT)


def likely_cause(printed: str) -> str:
    lines = [line.strip() for line in printed.splitlines() if line.strip(" -")]
    for marker in ("kgtrain: error", "[  FAILED  ]", "Signal: ", "Error: ", "error"):
        if marked := [line for line in lines if marker in line]:
            return marked[0]
    return lines[-1] if lines else "it printed nothing"


@dataclass
class Commands:
    folder: Path  # The check's own, where its programs run.
    log: TextIO
    deadline: float  # By time.monotonic().

    def run(self, command: Command, expect: int = 0) -> str:
        """Returns the standard output. Another exit code than `expect`, or the deadline, fails the check."""
        print(f"$ {shlex.join(map(str, command))}", file=self.log, flush=True)
        # Files, since a pipe would stay open for as long as any stray process holds it.
        with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
            process = subprocess.Popen(
                command,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
            )
            try:
                code = process.wait(self.deadline - time.monotonic())
            except subprocess.TimeoutExpired:
                code = None
            finally:
                end_session(process)
            stdout.seek(0)
            stderr.seek(0)
            output, errors = (file.read().decode(errors="replace") for file in (stdout, stderr))
        print(output + errors, file=self.log, flush=True)
        if code is None:
            raise Failed("out of time")
        if code != expect:
            raise Failed(f"exit code {code}, not {expect}: {likely_cause(output + errors)}")
        return output
