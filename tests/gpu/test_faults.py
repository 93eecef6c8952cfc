"""Ranks that stall, lag or fail while the others' GPUs wait for them. NCCL makes no host wait."""

import re
import time

import pytest
from support.gpus import simulated_gpus
from support.jobs import the_error
from support.programs import read_jsonl, run


def run_with_fault(folder, fault, *settings, ranks, expect):
    (folder / "sum.yaml").write_text(
        f"output: {folder / 'out'}\nlog_every: 1\ndevice: cuda\nstages:\n  sum:\n"
    )
    env = {**simulated_gpus(), "GPU_FAULT": fault}
    return run(
        "gpu_fault_probe",
        "run",
        folder / "sum.yaml",
        *settings,
        ranks=ranks,
        expect=expect,
        env=env,
        timeout=45,
    )


@pytest.mark.parametrize(("ranks", "rank"), [(3, 2), (3, 1), (2, 0)])
def test_the_rank_that_stalls_before_a_collective_is_named(tmp_path, ranks, rank):
    log = run_with_fault(tmp_path, f"stall:{rank}", "monitor.hang_timeout_s=3", ranks=ranks, expect=1).stderr
    found = re.search(
        r"error: rank (\d) \(.*\) has made no progress for 3 s, in stage sum at step 3, in 'toy block'; "
        r"the GPU of rank (\d) waits in 'all-reduce'",
        the_error(log),
    )
    assert found and int(found[1]) == rank != int(found[2]), log


def test_the_gpus_wait_counts_as_communication(tmp_path):
    run_with_fault(tmp_path, "lag:1", ranks=2, expect=0)
    line = read_jsonl(tmp_path / "out/sum/metrics.jsonl")[2]
    # The mean over the ranks, of which one waited for a second.
    assert line["communication_seconds"] > 0.3
    parts = sum(value for name, value in line.items() if name.endswith("_seconds"))
    assert parts == pytest.approx(line["seconds"], rel=0.3)


def test_a_failure_is_printed_although_nccl_cannot_be_shut_down(tmp_path):
    started = time.monotonic()
    log = run_with_fault(tmp_path, "throw:1", ranks=2, expect=1).stderr
    assert re.search(r"on rank 1 \(.*\): the toy broke$", the_error(log))
    assert time.monotonic() - started < 30, "the orderly shutdown's time limit"
