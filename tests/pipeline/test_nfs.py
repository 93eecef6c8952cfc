"""Tensor files on a model of NFS, in which each rank is a host: tests/file_systems/nfs_client.cpp."""

import sys
from collections import defaultdict

import h5py
import pytest
from support.jobs import checkpoint, checkpoint_steps, checksums_by_zlib, stored_checksums, tensors, the_error
from support.layouts import MODES
from support.programs import preloading, run
from support.runs import run_tiny

SHORT = ["stages.transe.steps=1", "stages.pretrain.steps=1", "--until", "pretrain"]

# As version 0.1 saved: each rank writes its slices at their offsets, and flushes.
FIRST_WRITER = """
import os, sys, time
good, path, places = sys.argv[1], sys.argv[2], eval(sys.argv[3])
rank, ranks = int(os.environ["OMPI_COMM_WORLD_RANK"]), int(os.environ["OMPI_COMM_WORLD_SIZE"])
content, file = open(good, "rb").read(), os.open(path, os.O_RDWR)
for address, size in places:
    begin, end = (address + size // 4 * part // ranks * 4 for part in (rank, rank + 1))
    os.pwrite(file, content[begin:end], begin)
open(f"{path}-{rank}", "w").close()
while not all(os.path.exists(f"{path}-{other}") for other in range(ranks)):
    time.sleep(0.01)
os.fsync(file)
"""


def on_nfs(folder, page_bytes=65536):
    return {
        **preloading("nfs_client"),
        "NFS_PAGE_BYTES": str(page_bytes),
        "NFS_WRITERS": str(folder / "writers"),
    }


def count_writers(folder):
    """Checks that each page had one."""
    writers = defaultdict(set)
    for line in (folder / "writers").read_text().splitlines():
        process, page = line.split(" ", 1)
        writers[page].add(process)
    assert {page for page, processes in writers.items() if len(processes) > 1} == set()
    return len(set.union(*writers.values()))


@pytest.mark.parametrize("ranks", [2, 3, 4, 5])
def test_the_model_corrupts_a_file_that_is_written_as_the_first_release_did(toy, tmp_path, ranks):
    toy.run("stages.fit.size=100003")
    good = checkpoint(toy.fit, 20)
    with h5py.File(good) as file:
        data_sets = [file["model/weights"], file["optimizer/weights/momentum"]]
        places = [(data.id.get_offset(), data.nbytes) for data in data_sets]
    empty = bytearray(good.read_bytes())
    for address, size in places:
        empty[address : address + size] = bytes(size)
    for name, env, code in [("local", {}, 0), ("nfs", on_nfs(tmp_path, 4096), 2)]:
        path = tmp_path / f"{name}.h5.tmp"
        path.write_bytes(empty)
        run(sys.executable, "-c", FIRST_WRITER, good, path, places, ranks=ranks, env=env)
        run("kgtrain", "inspect", path, expect=code)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("ranks", [2, 3, 4, 5])
def test_no_file_of_a_run_is_corrupted(tmp_path, ranks, mode):
    output = tmp_path / "run"
    run_tiny(output, f"sharding={mode}", *SHORT, ranks=ranks, env=on_nfs(tmp_path))
    files = list(output.rglob("*.h5"))
    assert len(files) == 5
    for path in files:
        assert stored_checksums(path) == checksums_by_zlib(path), path
    # Without sharding, rank 0 may write all of files this small.
    assert count_writers(tmp_path) > (0 if mode == "none" else 1)


@pytest.mark.parametrize(("ranks", "page_bytes"), [(2, 65536), (3, 4096), (5, 65536)])
def test_nor_one_of_many_small_pieces(tmp_path, ranks, page_bytes):
    tests = "--gtest_filter=TensorFileTest.RoundTrips*:TensorFileTest.TheBytes*"
    printed = run(
        "shards_test", tests, "--gtest_color=no", ranks=ranks, env=on_nfs(tmp_path, page_bytes)
    ).stdout
    assert "PASSED  ] 2" in printed and count_writers(tmp_path) == ranks


def test_with_larger_pages_the_loss_is_noticed_before_anything_is_pruned(tmp_path):
    settings = ["checkpoint.keep=1", "stages.transe.dimensions=512", "--until", "transe"]
    run_tiny(tmp_path, *settings, "--stop-at", "transe:2", expect=75)
    before = tensors(checkpoint(tmp_path / "transe", 2))
    log = run_tiny(tmp_path, *settings, ranks=3, env=on_nfs(tmp_path, 1 << 20), expect=1).stderr
    assert "read back differently" in the_error(log) and "saved" not in log
    assert checkpoint_steps(tmp_path / "transe") == [2]
    assert tensors(checkpoint(tmp_path / "transe", 2)) == before
