"""Our CUDA kernels against their plain definitions, in the tests and at the start of each job."""

import re

import pytest
from support.gpus import gpus, simulated_gpus
from support.jobs import the_error
from support.programs import ROOT, read_jsonl, run

KERNELS = sorted(
    name
    for file in ROOT.glob("kernels/cuda/*.cu")
    for name in re.findall(r"__global__\s+void\s+(\w+)", file.read_text())
)
# The tuned kernels compute their dropout themselves.
FOR_THE_PLAIN_PATH = ["fill_factors"]


@pytest.mark.parametrize("order", ["random", "reverse"])
def test_the_unit_tests_in_each_order_of_threads(order):
    env = {**gpus(), "KGTRAIN_SIMULATED_ORDER": order}
    printed = run("kernels_test", "--gtest_brief=1", env=env).stdout
    assert "[  PASSED  ]" in printed and "needs a GPU" not in printed


def start(output, env, expect=0):
    command = ["kgtrain", "run", "configs/tiny.yaml", f"output={output}", "--until", "graph"]
    return run(*command, env={**simulated_gpus(), **env}, expect=expect).stderr


@pytest.mark.parametrize("kernel", KERNELS)
def test_any_wrong_kernel_stops_a_job_before_it_starts(tmp_path, kernel):
    operators = "plain" if kernel in FOR_THE_PLAIN_PATH else "tuned"
    env = {"KGTRAIN_SIMULATED_BROKEN_KERNEL": kernel, "KGTRAIN_OPERATORS": operators}
    error = the_error(start(tmp_path, env, expect=1))
    assert "differs from its plain definition" in error and "KGTRAIN_OPERATORS=plain" in error
    assert not (tmp_path / "graph").exists()


def test_the_plain_operators_do_without_a_wrong_kernel(tmp_path):
    assert "attend_tile" in KERNELS
    start(tmp_path, {"KGTRAIN_SIMULATED_BROKEN_KERNEL": "attend_tile", "KGTRAIN_OPERATORS": "plain"})
    assert [event for event in read_jsonl(tmp_path / "events.jsonl") if event["event"] == "kernels_checked"]
