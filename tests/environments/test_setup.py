"""./run on a machine without micromamba, mamba or conda, against a folder that stands in for the releases."""

import hashlib
import platform
import shutil
import subprocess
from pathlib import Path

import pytest
from support.programs import ROOT

TOOLS = "bash cat chmod curl cut dirname grep mkdir mv rm sha256sum uname"


def find_installer(folder, served, expected=None):
    """Runs setup.sh's search for an installer, with `served` as the release and nothing else on PATH."""
    for tool in TOOLS.split():
        (folder / tool).symlink_to(shutil.which(tool))
    script = (ROOT / "environments/setup.sh").read_text()
    release = script.split("micromamba_release=")[1].split()[0]
    (folder / release).mkdir()
    (folder / release / "micromamba-linux-64").write_bytes(served)
    env = {"PATH": str(folder), "root": ROOT, "KGTRAIN_CACHE": folder / "cache"}
    env["KGTRAIN_MICROMAMBA_RELEASES"] = folder.as_uri()
    pin = f"micromamba_sha256={expected};" if expected else ""
    command = ["bash", "-euc", f'source "$root/environments/setup.sh"; {pin} find_installer']
    return subprocess.run(command, env=env, capture_output=True, text=True)


pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="the checksum is pinned for x86-64")


def test_a_download_with_the_right_checksum_is_installed(tmp_path):
    program = b"#!/bin/sh\necho ready\n"
    result = find_installer(tmp_path, program, hashlib.sha256(program).hexdigest())
    assert subprocess.check_output([Path(result.stdout.strip())]) == b"ready\n"


def test_a_download_with_another_checksum_is_refused_and_removed(tmp_path):
    result = find_installer(tmp_path, b"something else")
    assert result.returncode == 2 and "does not have the checksum" in result.stderr
    assert not list((tmp_path / "cache/bin").iterdir())


def test_exec_keeps_standard_output_and_the_exit_code_for_the_command():
    result = subprocess.run(
        [ROOT / "run", "exec", "sh", "-c", "command -v kgtrain; exit 7"], capture_output=True, text=True
    )
    assert result.returncode == 7
    assert result.stdout == shutil.which("kgtrain") + "\n"
