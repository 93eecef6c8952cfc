"""Runs the built programs, alone or under the real mpirun."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def command_line(program, *arguments, ranks=1):
    launcher = ["mpirun", "--oversubscribe", "-np", str(ranks)] if ranks > 1 else []
    return [*launcher, program, *map(str, arguments)]


def run(program, *arguments, ranks=1, expect=0, env=None, timeout=300, stdin=None):
    """Runs a program from the checkout's root and checks its exit code."""
    result = subprocess.run(
        command_line(program, *arguments, ranks=ranks),
        cwd=ROOT,
        env={**os.environ, **(env or {})},
        input=stdin or "",
        capture_output=True,
        text=True,
        timeout=timeout,
    )
    assert result.returncode == expect, result.stdout[-4000:] + result.stderr[-4000:]
    return result


def preloading(name):
    """The environment that puts tests/file_systems/NAME.cpp between a program and the C library."""
    return {"LD_PRELOAD": str(Path(shutil.which("kgtrain")).parent / f"lib{name}.so")}


def read_jsonl(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def real_data():
    """The folder of real data sets; skips the test without it."""
    folder = Path(os.environ.get("KGTRAIN_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip(f"needs the real data sets in {folder}; set KGTRAIN_DATA")
    return folder
