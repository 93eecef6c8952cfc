"""What `kgtrain submit` prints and refuses, and what `run` refuses before its first stage. No SLURM runs."""

import json
import os
import re
import shutil
import subprocess

import pytest
from support.hosts import Hosts
from support.jobs import the_error
from support.mock_hub import MockHub
from support.programs import ROOT, run

TINY_T5 = ROOT / "samples/models/tiny-t5"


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


def test_a_range_of_nodes_no_time_limit_and_a_container(toy):
    container = "slurm.container=[apptainer, exec, --nv, my image.sif]"
    text = script(toy, container, "slurm.ranks_per_node=4", "--nodes", "2-8", "--time", "UNLIMITED").stdout
    assert "#SBATCH --nodes=2-8\n" in text and "#SBATCH --time=UNLIMITED\n" in text
    assert "-np $((SLURM_JOB_NUM_NODES * 4))" in text
    assert re.search(r"command=\(apptainer exec --nv 'my image.sif' /\S*toy_probe run ", text)
    for nodes in ("0", "3-2", "2-", "two"):
        assert "not a number of nodes" in script(toy, "--nodes", nodes, expect=2).stderr


@pytest.fixture
def sbatch(tmp_path):
    """The environment of a login node whose sbatch takes anything, and that has no squeue."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/sbatch").write_text("#!/bin/sh\necho Submitted batch job 41\n")
    (tmp_path / "bin/sbatch").chmod(0o755)
    return {"PATH": str(tmp_path / "bin")}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--gpus-per-node", 4], "built without CUDA"),
        (["device=cuda"], "built without CUDA"),
        (["slurm.options=--gres=gpu:a100:2"], "built without CUDA"),
        (["slurm.options=--array=1-4"], "one `output`"),
        (["slurm.options=--arr=1-4"], "one `output`"),
        (["slurm.container=apptainer exec x.sif"], "a list of words"),
        (["shard_group=2"], "shard_group"),
    ],
)
def test_a_job_that_could_not_work_is_not_queued(toy, sbatch, arguments, message):
    command = toy.arguments(*arguments, "--nodes", "2-3", command="submit")
    assert message in the_error(run(shutil.which("toy_probe"), *command, env=sbatch, expect=2).stderr)
    assert not toy.output.exists()


def test_without_squeue_a_submitted_job_counts_as_queued(toy, sbatch):
    command = toy.arguments("device=cpu", "--gpus-per-node", 1, "--nodes", 1, command="submit")
    assert run(shutil.which("toy_probe"), *command, env=sbatch).stdout == "Submitted batch job 41\n"

    def state():
        return json.loads(run(shutil.which("kgtrain"), "status", toy.output, "--json", env=sbatch).stdout)[
            "state"
        ]

    assert state() == "queued"
    toy.run()
    assert state() == "done"


@pytest.mark.parametrize("command", [["run"], ["submit", "--nodes", 1]], ids=lambda words: words[0])
def test_a_later_stages_weights_must_be_there(tmp_path, sbatch, command):
    def refusal(*settings, **variables):
        arguments = [command[0], "tiny", f"output={tmp_path / 'run'}", "stages.realizer.pretrained=true"]
        env = {**sbatch, "HF_HUB_CACHE": str(tmp_path / "cache"), **variables}
        log = run(shutil.which("kgtrain"), *arguments, *settings, *command[1:], env=env, expect=2).stderr
        assert not (tmp_path / "run").exists()
        return the_error(log)

    assert "there are no weights here" in refusal()
    shutil.copytree(TINY_T5, tmp_path / "cut")
    (tmp_path / "cut/model.safetensors").write_bytes(b"\xff\x00\x00\x00\x00\x00\x00\x00{")
    assert "model.safetensors" in refusal(f"stages.realizer.model={tmp_path / 'cut'}")

    hub = MockHub({path.name: path.read_bytes() for path in TINY_T5.iterdir()})
    try:
        online = {"HF_ENDPOINT": hub.url(), "HF_HUB_CACHE": str(tmp_path / "cache"), "no_proxy": "127.0.0.1"}
        run("weights_probe", "owner/model", "description", env=online)
        error = refusal(
            "stages.realizer.model=owner/model", **online, HF_HUB_OFFLINE=str(int(command == ["run"]))
        )
    finally:
        hub.close()
    assert "model.safetensors" in error and "is not cached" in error and "run `kgtrain fetch " in error


def test_an_arrays_tasks_may_continue_a_run_but_not_repeat_it(toy):
    def task(number):
        return {"SLURM_ARRAY_JOB_ID": "70", "SLURM_ARRAY_TASK_ID": str(number)}

    toy.run("--stop-at", "fit:7", env=task(1), expect=75)
    toy.run(env=task(2))
    assert "task 70_2 of this job's --array has already finished" in toy.run(env=task(3), expect=2)
    toy.run(env=task(2))


def test_the_mpirun_example_passes_our_variables_to_other_hosts(tmp_path):
    (tmp_path / "kgtrain").write_text(
        '#!/bin/sh\necho "$(hostname): $HF_HOME, $KGTRAIN_OPERATORS, $NCCL_DEBUG, $MINE"\n'
    )
    (tmp_path / "kgtrain").chmod(0o755)
    (tmp_path / "hostfile").write_text("host1 slots=1\n")
    env = {"HF_HOME": "/a b", "KGTRAIN_OPERATORS": "plain", "NCCL_DEBUG": "INFO", "MINE": "stays here"}
    with Hosts(2, fresh_logins=True) as hosts:
        env |= {"PRTE_MCA_plm_ssh_agent": str(hosts.agent), "PATH": f"{tmp_path}:{os.environ['PATH']}"}
        printed = run(*hosts.enter(0), "launch/examples/mpirun.sh", tmp_path / "hostfile", env=env).stdout
    assert printed == "host1: /a b, plain, INFO, \n"


@pytest.mark.parametrize(("version", "code"), [("1.10.8", 1), ("1.12.0", 1), ("1.12.1", 0), ("2.0.0", 0)])
def test_cmake_refuses_an_old_hdf5_by_its_version(version, code):
    log = run("cmake", f"-DHDF5_VERSION={version}", "-P", "cmake/Hdf5Version.cmake", expect=code).stderr
    assert code == 0 or ("1.12.1 or later" in log and version in log)
