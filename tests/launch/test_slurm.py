"""`kgtrain submit`, and its scripts under a real SLURM."""

import re
import subprocess

import pytest
from support.jobs import checkpoint_steps, curve, last_tensors, the_error, wait_until
from support.programs import run
from support.runs import run_tiny
from support.slurm import Slurm

AWKWARD = """a b'c"d $(touch gotcha) `e`;#%j"""


def script(toy, *arguments, expect=0):
    return run("toy_probe", *toy.arguments(*arguments, "--print", command="submit"), expect=expect)


def test_a_script_for_gpu_nodes(toy):
    settings = [
        "slurm={partition: gpu, account: lab, qos: long, memory: 200G, launcher: srun, cpus_per_rank: 8}"
    ]
    settings += ["slurm.options=--constraint=a100|h100", "slurm.setup=[module purge, module load cuda]"]
    text = script(toy, *settings, "--nodes", 2, "--gpus-per-node", 4, "--time", "2-12").stdout
    options = set(re.findall(r"^#SBATCH --(.*)", text, re.MULTILINE))
    assert {"nodes=2", "ntasks-per-node=4", "gpus-per-node=4", "cpus-per-task=8", "time=2-12"} < options
    assert {"partition=gpu", "account=lab", "qos=long", "mem=200G", 'constraint="a100|h100"'} < options
    assert {"signal=B:USR1@300", "requeue", "open-mode=append"} < options
    assert text.index("module purge\nmodule load cuda\n") < text.index("srun --mpi=pmix --kill-on-bad-exit=1")
    subprocess.run(["bash", "-n"], input=text, text=True, check=True)
    assert "--signal=B:USR1@150" in script(toy, "--nodes", 1, "--time", 10).stdout
    assert not toy.output.exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--time", "soon"], "not a time limit"),
        (["slurm.job_name=a\nrm x"], "control character"),
        (["slurm.options=--mem 4G"], "not one option"),
        (["slurm.partiton=gpu"], "slurm.partition"),
    ],
)
def test_what_sbatch_could_not_take(toy, arguments, message):
    assert message in the_error(script(toy, *arguments, "--nodes", 1, expect=2).stderr)


@pytest.fixture(scope="module")
def slurm():
    with Slurm() as cluster:
        yield cluster


def submit(slurm, *command):
    printed = slurm(*command, "slurm.ranks_per_node=2", "--nodes", 1, "--time", 60)
    return re.search(r"Submitted batch job (\d+)", printed)[1]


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
