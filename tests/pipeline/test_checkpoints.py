"""Checkpoint files: their format, damage to them, and disks that cannot take them."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import h5py
import pytest
import yaml
from support.jobs import (
    checkpoint,
    checkpoint_steps,
    checksums_by_zlib,
    curve,
    last_tensors,
    stored_checksums,
    tensors,
    the_error,
)
from support.programs import run


def flip_a_weight(path):
    with h5py.File(path) as file:
        address = file["model/weights"].id.get_offset() + 2000
    content = bytearray(path.read_bytes())
    content[address] ^= 1
    path.write_bytes(content)


def truncate(path):
    os.truncate(path, path.stat().st_size // 2)


def test_python_can_verify_a_checkpoint_from_the_specification(toy):
    toy.run("stages.fit.size=200003", ranks=3)
    path = checkpoint(toy.fit, 20)
    with h5py.File(path) as file:
        assert file.attrs["format_version"] == 1
        assert file["model/weights"][:].mean() == pytest.approx(toy.result()["mean_weight"])
    assert stored_checksums(path) == checksums_by_zlib(path)

    report = json.loads(run("kgtrain", "inspect", toy.fit, "--json").stdout)
    assert report["tensors"]["model/weights"] == {"type": "float32", "shape": [200003]}
    assert report["attributes"]["step"] == "20"
    assert "verified" in run("kgtrain", "inspect", path).stdout


@pytest.mark.parametrize("damage", [flip_a_weight, truncate])
def test_a_damaged_checkpoint_falls_back_one(toy, damage):
    toy.run("checkpoint.background=false")
    unbroken = last_tensors(toy.fit), curve(toy.fit)
    (toy.fit / "result.json").unlink()
    damage(checkpoint(toy.fit, 20))
    assert "damaged" in run("kgtrain", "inspect", checkpoint(toy.fit, 20), expect=2).stderr
    log = toy.run()
    assert f"skipping {checkpoint(toy.fit, 20)}: damaged" in log and "continuing at step 16" in log
    assert (last_tensors(toy.fit), curve(toy.fit)) == unbroken


def test_a_stage_with_no_whole_checkpoint_never_starts_again_by_itself(toy):
    toy.run("--stop-at", "fit:10", expect=75)
    flip_a_weight(checkpoint(toy.fit, 5))
    truncate(checkpoint(toy.fit, 10))
    for ranks in (2, 1):
        error = the_error(toy.run(ranks=ranks, expect=2))
        assert "none is whole" in error and "--redo fit" in error
        assert checkpoint_steps(toy.fit) == [5, 10] and len(curve(toy.fit)) == 10
    # As version 0.1 left them.
    for step in (5, 10):
        checkpoint(toy.fit, step).rename(f"{checkpoint(toy.fit, step)}.damaged")
    assert "none is whole" in toy.run(expect=2)
    toy.run("--redo", "fit")
    assert len(curve(toy.fit)) == 20


def test_a_compressed_checkpoint_is_not_called_damaged_and_its_remedy_works(toy, tmp_path):
    toy.run("--stop-at", "fit:10", expect=75)
    path, packed = checkpoint(toy.fit, 10), tmp_path / "packed.h5"
    run("h5repack", "-m", "1", "-f", "GZIP=1", path, packed)
    shutil.copy(packed, path)
    for log in (toy.run(ranks=2, expect=2), run("kgtrain", "inspect", path, expect=2).stderr):
        assert "compressed or chunked" in log and "damaged" not in log.replace(str(tmp_path), "")
    assert sorted(path.parent.iterdir()) == [checkpoint(toy.fit, 5), path]
    run(*re.search("`(h5repack .*) FILE OUTPUT`", log)[1].split(), packed, path)
    assert "continuing at step 11" in toy.run()


def test_a_damaged_best_checkpoint_gives_way_to_the_next_best(toy):
    settings = ["stages.fit.evaluate_every=5", "stages.fit.best_mean=0.1"]
    toy.run(*settings, "--stop-at", "fit:15", expect=75)
    flip_a_weight(checkpoint(toy.fit, 5))
    assert "skipping" in toy.run(*settings)
    assert toy.result()["checkpoint_step"] == 10


def test_a_newer_format_is_refused_and_left_alone(toy):
    toy.run("--stop-at", "fit:10", expect=75)
    with h5py.File(checkpoint(toy.fit, 10), "r+") as file:
        file.attrs["format_version"] = 2
    assert "format_version is 2" in run("kgtrain", "inspect", toy.fit, expect=2).stderr
    assert "use the newer kgtrain" in toy.run(expect=2)
    assert checkpoint_steps(toy.fit) == [5, 10]


def test_saving_by_minutes_is_the_default(toy):
    toy.run()
    assert yaml.safe_load((toy.output / "config.yaml").read_text())["checkpoint"]["every_minutes"] == 15


def test_saving_by_minutes(toy):
    with toy.start("checkpoint.every_steps=0", "checkpoint.every_minutes=0.002", ranks=2) as job:
        job.wait_until(lambda: len(checkpoint_steps(toy.fit)) >= 2, "its second checkpoint")


def test_a_background_save_holds_the_state_of_its_own_step(toy):
    settings = ["stages.fit.size=300000", "checkpoint.keep=9"]
    toy.run(*settings, "checkpoint.background=false")
    expected = tensors(checkpoint(toy.fit, 5))
    log = toy.run(
        *settings, "--redo", "fit", "stages.fit.evaluate_every=9", env={"TOY_FAULT": "slow_write:0:5"}
    )
    assert log.index("step 9, dev_loss") < log.index(f"saved {checkpoint(toy.fit, 5)}")
    assert tensors(checkpoint(toy.fit, 5)) == expected
    assert "no memory for a snapshot" in toy.run("memory_gib=0.01", "--redo", "fit")


def test_a_tensor_over_2_gib_round_trips(tmp_path):
    if shutil.disk_usage(tmp_path).free < 3e9:
        pytest.skip("needs 3 GB of free space")
    run("large_tensor_probe", tmp_path / "large.h5")
    try:
        with h5py.File(tmp_path / "large.h5") as file:
            assert file["large"].nbytes > 2**31
            assert file["large"][-1] == len(file["large"]) - 1
    finally:
        (tmp_path / "large.h5").unlink()


class SmallDisk:
    """A 40 MB file system in a mount namespace of its own, reached through /proc."""

    def __init__(self, shell, mount_point):
        self._shell = shell
        self._mount_point = mount_point
        self.path = Path(f"/proc/{shell.pid}/root{mount_point}")

    def mount(self, options):
        print(
            f"mount -t tmpfs -o {options} none '{self._mount_point}'; echo $?",
            file=self._shell.stdin,
            flush=True,
        )
        assert self._shell.stdout.readline() == "0\n"

    def fill(self):
        with (
            (self.path / "filler").open("wb", buffering=0) as filler,
            pytest.raises(OSError, match="No space"),
        ):
            for _ in range(1000):
                filler.write(bytes(100000))


@pytest.fixture
def disk(toy, tmp_path):
    unshare = ["unshare", "--map-root-user", "--mount", "sh"]
    if subprocess.run(unshare, input=b"").returncode != 0:
        pytest.skip("needs a mount namespace, which this system does not allow")
    (tmp_path / "disk").mkdir()
    with subprocess.Popen(unshare, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as shell:
        small = SmallDisk(shell, tmp_path / "disk")
        small.mount("size=40m")
        toy.output = small.path / "out"
        yield small


def test_free_space_is_checked_before_the_first_step(toy, disk):
    assert "not enough free space" in the_error(toy.run("stages.fit.size=1500000", expect=1))
    assert not (toy.fit / "metrics.jsonl").exists()


def test_a_disk_that_fills_during_a_save(toy, disk):
    size = "stages.fit.size=1000000"
    unfinished = Path(f"{checkpoint(toy.fit, 10)}.tmp")
    with toy.start(size, "checkpoint.background=false", ranks=2, env={"TOY_FAULT": "slow_write:1:10"}) as job:
        job.wait_until(lambda: unfinished.exists() and unfinished.stat().st_blocks > 4000, "it began to save")
        disk.fill()
        error = the_error(job.finish(1))
    assert str(unfinished) in error and "No space left" in error
    assert list((toy.fit / "checkpoints").iterdir()) == [checkpoint(toy.fit, 5)]
    (disk.path / "filler").unlink()
    assert "continuing at step 6" in toy.run(size)


def test_a_read_only_folder(toy, disk):
    toy.run("--stop-at", "fit:7", expect=75)
    disk.mount("remount,ro")
    error = the_error(toy.run(ranks=2, expect=1))
    assert str(toy.output) in error and "Read-only" in error
    run("kgtrain", "inspect", checkpoint(toy.fit, 7))


@pytest.mark.parametrize(("fault", "message"), [("quota", "quota exceeded"), ("failed_metadata", "creat")])
def test_a_disk_error_while_the_file_is_created(toy, fault, message):
    env = {"TOY_FAULT": f"{fault}:0:10"}
    error = the_error(toy.run("monitor.hang_timeout_s=3", ranks=2, env=env, expect=1, timeout=45))
    assert str(checkpoint(toy.fit, 10)) in error and message in error
    assert checkpoint_steps(toy.fit) == [5]
