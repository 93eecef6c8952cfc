"""The archive's size limit, and the script at its top."""

import random
import shutil
import sys
import tarfile

import pytest
from pack import write_archive
from support.programs import ROOT, run


def test_an_archive_over_the_limit_is_refused_and_the_old_one_kept(tmp_path):
    folder, archive = tmp_path / "bundle", tmp_path / "bundle.tar.xz"
    folder.mkdir()
    (folder / "small").write_text("text")
    assert write_archive(folder, archive, size_limit=50_000) == archive.stat().st_size
    (folder / "large").write_bytes(random.Random(1).randbytes(60_000))
    with pytest.raises(SystemExit, match="the limit is"):
        write_archive(folder, archive, size_limit=50_000)
    with tarfile.open(archive) as packed:
        assert packed.getnames() == ["bundle", "bundle/small"]


def test_the_script_uses_the_hosts_wheel_only_if_it_has_the_right_version(tmp_path):
    bundle, site = shutil.copytree(ROOT / "bundle", tmp_path / "a bundle"), tmp_path / "site"
    for folder in ("torch/lib", "nvidia/nccl/lib"):
        (site / folder).mkdir(parents=True)
    (site / "torch/__init__.py").touch()
    (site / "torch/version.py").write_text("__version__ = '2.11.0+cu130'")
    env = {"KGTRAIN_PYTHON": sys.executable, "PYTHONPATH": str(site), "LD_LIBRARY_PATH": "/driver"}
    command = [str(bundle / "run"), "exec", "printenv", "LD_LIBRARY_PATH"]

    (bundle / "torch-version").write_text("2.11.0+cu130")
    assert run(*command, env=env).stdout == f"{site}/torch/lib:{site}/nvidia/nccl/lib:/driver\n"
    (bundle / "torch-version").write_text("2.12.0+cu130")
    assert "needs PyTorch 2.12.0+cu130" in run(*command, env=env, expect=2).stderr
