"""The simulated GPU catches each planted mistake, and passes the same work without it."""

import math
import signal

import pytest
from support.gpus import simulated_gpus
from support.programs import run

RIGHT = sum(range(1024))
# The exit code, what is printed, and the ranks that it takes.
REFUSED = {
    "host_read": (-signal.SIGSEGV, "the host touched device memory", 1),
    "mixed_devices": (1, "expected all tensors to be on the same device", 1),
    "pinned_buffer_reused": (1, "a pinned buffer was written to before its upload had run", 1),
    "missing_barrier": (1, "with no barrier between", 1),
    "host_pointer_in_kernel": (1, "a pointer that is not to the current GPU's memory", 1),
    "read_beyond_operand": (1, "reads device memory beyond the kernel's operands", 1),
    "sync_in_step": (1, "makes the host wait for the GPU inside a training step", 1),
    "collective_input_written": (1, "its input was written to before its wait", 2),
}
POISONED = {"download_read_early": 1, "uninitialised_read": 1, "collective_read_early": 2}


def attempt(fault, planted, ranks=1, expect=0):
    state = "planted" if planted else "mended"
    return run("planted_fault", fault, state, ranks=ranks, expect=expect, env=simulated_gpus())


@pytest.mark.parametrize("fault", REFUSED)
def test_a_mistake_is_named(fault):
    code, message, ranks = REFUSED[fault]
    assert message in attempt(fault, True, ranks, expect=code).stderr
    assert float(attempt(fault, False, ranks).stdout) == RIGHT


@pytest.mark.parametrize("fault", POISONED)
def test_a_read_before_the_write_gives_nan(fault):
    assert math.isnan(float(attempt(fault, True, POISONED[fault]).stdout))
    assert float(attempt(fault, False, POISONED[fault]).stdout) == RIGHT


def test_atomic_sums_differ_from_run_to_run_and_ours_do_not():
    assert float(attempt("unordered_sum", True).stdout) > RIGHT
    assert float(attempt("unordered_sum", False).stdout) == RIGHT


def test_two_communicators_at_once_need_an_order(runs, tmp_path):
    env = {**simulated_gpus(), "NCCL_LAUNCH_ORDER_IMPLICIT": "0"}
    settings = [*runs.common, f"output={tmp_path}", "sharding=optimizer", "shard_group=2"]
    error = run("kgtrain", "run", "configs/tiny.yaml", *settings, ranks=4, expect=1, env=env).stderr
    assert "two communicators run at once" in error


def test_memory_runs_out(runs, tmp_path):
    env = {**simulated_gpus(), "KGTRAIN_SIMULATED_GIB": "0.02"}
    command = ["kgtrain", "run", "configs/tiny.yaml", *runs.common, f"output={tmp_path}", "--until=transe"]
    command += ["stages.transe.dimensions=8192"]
    assert "TransE on 625 entities needs" in run(*command, expect=2, env=env).stderr
    # A promise of more memory than there is gets past that check.
    log = run(*command, "memory_gib=8", expect=1, env=env).stderr
    assert "kernels match" in log and "out of memory" in log
