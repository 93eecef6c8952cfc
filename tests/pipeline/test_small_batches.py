"""`plan`, `submit` and `run` say when a batch is too small for the ranks."""

import json
import re

import pytest
from support.gpus import gpus
from support.programs import run
from support.runs import run_tiny


def planned_warnings(*settings, ranks):
    arguments = ["configs/tiny.yaml", *settings, "--ranks", ranks]
    warnings = json.loads(run("kgtrain", "plan", *arguments, "--json").stdout)["warnings"]
    printed = run("kgtrain", "plan", *arguments).stdout
    assert re.findall(r"^warning: (.*)", printed, re.MULTILINE) == warnings
    return warnings


def stages_of(warnings):
    return [warning.split(":")[0] for warning in warnings]


@pytest.mark.parametrize(("device", "ranks"), [("cuda", 8), ("cuda", 64), ("cpu", 20)])
def test_the_settings_that_a_warning_names_end_it(device, ranks):
    warnings = planned_warnings(f"device={device}", ranks=ranks)
    assert stages_of(warnings) == ["pretrain", "finetune", *(["planner"] if ranks > 32 else []), "realizer"]
    remedies = re.findall(r"stages\.\S+=\d+", " ".join(warnings))
    assert planned_warnings(f"device={device}", *remedies, ranks=ranks) == []


@pytest.mark.parametrize(("device", "ranks"), [("cuda", 1), ("cpu", 16)])
def test_no_warning_for_one_gpu_or_for_cpus_with_an_example_each(device, ranks):
    assert planned_warnings(f"device={device}", ranks=ranks) == []


def test_submit_counts_the_gpus_of_all_nodes():
    result = run("kgtrain", "submit", "configs/p2.yaml", "--nodes", 4, "--gpus-per-node", 8, "--print")
    assert "warning: realizer: a batch of 16 leaves 16 of the 32 ranks without an example" in result.stderr
    assert "stages.realizer.batch_size=" in result.stderr and "warning: realizer" not in result.stdout


def test_run_warns_before_its_first_stage(tmp_path):
    log = run_tiny(tmp_path, "--stop-at", "pretrain:1", ranks=2, env=gpus(2), expect=75).stderr
    assert log.index("warning: pretrain: a batch of 16 gives each of the 2 GPUs about") < log.index(
        "graph: starting"
    )
