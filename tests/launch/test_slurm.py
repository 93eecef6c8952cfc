"""The scripts of `kgtrain submit` under a real SLURM with two nodes."""

import json
import os
import re
import signal

import pytest
from support.jobs import checkpoint_steps, curve, last_tensors, wait_until
from support.programs import run
from support.runs import run_tiny
from support.slurm import Slurm

AWKWARD = """a b'c"d $(touch gotcha) `e`;#%j"""


@pytest.fixture(scope="module")
def cluster():
    with Slurm() as started:
        yield started


@pytest.fixture
def slurm(cluster):
    yield cluster
    cluster.cancel_jobs()


def submit(slurm, *command):
    return slurm.submit(*command, "slurm.ranks_per_node=2")


@pytest.mark.parametrize("launcher", ["mpirun", "srun"])
def test_submit_signal_requeue_finish(slurm, tmp_path, launcher):
    output = tmp_path / (AWKWARD + ("\\" if launcher == "srun" else ""))
    settings = [f"stages.{stage}=null" for stage in ("finetune", "planner", "realizer")]
    settings += ["log_every=1", "stages.pretrain.steps=150", "checkpoint.every_steps=5"]
    command = ["kgtrain", "submit", "configs/tiny.yaml", f"output={output}", f"slurm.launcher={launcher}"]
    job = submit(slurm, "env", "OMP_NUM_THREADS=1", *command, *settings)
    assert slurm("squeue", "-ho%j", f"--jobs={job}") == output.name + "\n"
    wait_until(lambda: checkpoint_steps(output / "transe"), "the first checkpoint")
    slurm("scancel", "--batch", "--signal=USR1", job)  # As SLURM does before the time limit.
    state = slurm.wait_for_end(job)

    log = (output / "slurm.log").read_text()
    assert state == "COMPLETED", log
    assert re.search(
        r"a signal asked for it.*requeueing.*after 1 restarts.*ended with code 0", log, re.DOTALL
    ), log
    assert "2 ranks" in log
    run_tiny(tmp_path / "unbroken", *settings, ranks=2, env={"OMP_NUM_THREADS": "1"})
    for stage in ("transe", "pretrain"):
        assert last_tensors(output / stage) == last_tensors(tmp_path / "unbroken" / stage)
        assert curve(output / stage) == curve(tmp_path / "unbroken" / stage)


def test_a_failing_job_is_requeued_only_so_often(slurm, toy):
    settings = ["slurm.max_failures=1", "slurm.setup=export TOY_FAULT=throw:1:7"]
    job = submit(slurm, "toy_probe", *toy.arguments(*settings, command="submit"))
    assert slurm.wait_for_end(job) == "FAILED"
    log = (toy.output / "slurm.log").read_text()
    assert log.count("the toy broke") == 2 and "giving up" in log


@pytest.mark.parametrize("earlier_job", [False, True])
def test_a_launcher_that_starts_no_rank_has_failed_whatever_it_returns(slurm, toy, earlier_job):
    if earlier_job:
        run("toy_probe", *toy.arguments())
    settings = ["slurm.max_failures=1", "slurm.launcher=srun", "slurm.setup=hash -p /bin/true srun"]
    job = submit(slurm, "toy_probe", *toy.arguments(*settings, command="submit"))
    assert slurm.wait_for_end(job) == "FAILED"
    assert (toy.output / "slurm.log").read_text().count("the ranks did not finish") == 2


def test_srun_without_pmix(slurm, toy):
    assert "--mpi=pmix" in slurm("srun", "--mpi=none", "--ntasks=2", "toy_probe", *toy.arguments(), expect=2)
    assert not toy.output.exists()


@pytest.mark.parametrize(("launcher", "nodes"), [("mpirun", 1), ("mpirun", 2), ("srun", 2)])
def test_a_preempted_job_loses_no_step(slurm, toy, tmp_path, launcher, nodes):
    # Only the first attempt is slow, and only the preemption can save it.
    settings = ["stages.fit.steps=600", "checkpoint.every_steps=0"]
    slow = "slurm.setup=export TOY_STEP_MS=$((200 * (SLURM_RESTART_COUNT == 0)))"
    command = toy.arguments(*settings, f"slurm.launcher={launcher}", command="submit")
    job = slurm.submit("toy_probe", *command, slow, nodes=nodes)
    wait_until(lambda: (toy.fit / "metrics.jsonl").exists() and len(curve(toy.fit)) > 2, "its first steps")
    slurm("sbatch", "--partition=urgent", "--nodes=2", "--exclusive", "--output=/dev/null", "--wrap=true")
    state = slurm.wait_for_end(job)

    log = (toy.output / "slurm.log").read_text()
    # SLURM itself may fail to launch a turn that follows so soon, so only the preempted one is judged.
    assert state == "COMPLETED" and "failed" not in log.partition("after 1 restarts")[0], log
    stopped = int(re.search(r"stopped fit at step (\d+) of 600, because a signal", log)[1])
    assert f"continuing at step {stopped + 1} of" in log
    preempted = last_tensors(toy.fit), curve(toy.fit)
    toy.output = tmp_path / "unbroken"
    toy.run(*settings, ranks=nodes)
    assert preempted == (last_tensors(toy.fit), curve(toy.fit))


@pytest.mark.parametrize(("launcher", "node"), [("mpirun", 2), ("srun", 1)], ids=["other node", "batch node"])
def test_a_job_finishes_without_a_node_that_crashed(slurm, tmp_path, launcher, node):
    output = tmp_path / "run"
    settings = ["stages.finetune=null", "stages.planner=null", "stages.realizer=null", "precision=fp32"]
    settings += ["log_every=1", "stages.pretrain={steps: 60, learning_rate: 1e-3}"]
    saving = ["checkpoint={every_steps: 1, background: false}", "monitor.hang_timeout_s=10"]
    command = ["kgtrain", "submit", "configs/tiny.yaml", f"output={output}", f"slurm.launcher={launcher}"]
    job = slurm.submit(*command, *settings, *saving, nodes="1-2")
    wait_until(lambda: checkpoint_steps(output / "pretrain"), "a checkpoint")
    ranks = json.loads((output / "coordinator.json").read_text())["ranks"]
    assert [rank["host"] for rank in ranks] == ["host1", "host2"]
    os.kill(ranks[node - 1]["pid"], signal.SIGSTOP)  # At once, since the stage is short.
    with slurm.crashed(node):
        state = slurm.wait_for_end(job)

    log = (output / "slurm.log").read_text()
    assert state == "COMPLETED", log
    assert re.search(rf"starting on host{3 - node}, after 1 restarts.*pretrain: resuming", log, re.DOTALL), (
        log
    )
    run_tiny(tmp_path / "unbroken", *settings, ranks=2)
    for line, expected in zip(curve(output / "pretrain"), curve(tmp_path / "unbroken/pretrain"), strict=True):
        assert line == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(
    ("nodes", "end", "message"), [("1-2", "COMPLETED", "avoiding"), (2, "FAILED", "cannot do without")]
)
def test_a_requeue_avoids_the_host_that_was_named_if_it_can(slurm, toy, nodes, end, message):
    settings = ["slurm.max_failures=1", "monitor.hang_timeout_s=4", "slurm.setup=export TOY_FAULT=hang:1:7"]
    job = slurm.submit("toy_probe", *toy.arguments(*settings, command="submit"), nodes=nodes)
    state = slurm.wait_for_end(job)
    log = (toy.output / "slurm.log").read_text()
    assert state == end and "rank 1 (host2) has made no progress" in log and f"{message} host2" in log, log


def test_status_knows_a_queued_job(slurm, toy):
    def status():
        return json.loads(slurm("kgtrain", "status", toy.output, "--json"))

    held = toy.arguments("slurm.options=--hold", command="submit")
    job = slurm.submit("toy_probe", *held)
    assert (status()["state"], status()["slurm_job"]) == ("queued", job)
    assert f"queued\nSLURM job {job} waits in the queue (JobHeld" in slurm("kgtrain", "status", toy.output)
    slurm.cancel_jobs()
    assert status()["state"] == "failed" and "cancelled" in status()["reason"]

    job = slurm.submit("toy_probe", *held, "slurm.container=[env, TOY_FAULT=nan:0:3]")
    slurm("scontrol", "release", job)
    assert slurm.wait_for_end(job) == "COMPLETED"
    assert status()["state"] == "done"
    assert "skipped step 3" in (toy.output / "slurm.log").read_text(), "the ranks ran without the container"
