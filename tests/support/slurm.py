"""A real one-node SLURM cluster in a network namespace of its own, with no route to anywhere else."""

import contextlib
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from support.jobs import wait_until
from support.programs import ROOT

PACKAGES = ["slurmctld", "slurmd", "slurm-client", "libpmix-dev", "iproute2"]
NETWORK = """
hostname node; ip link set lo up
ip link add eth0 type bridge; ip address add 10.78.0.1/24 dev eth0; ip link set eth0 up
mount --bind hosts /etc/hosts
echo ready; exec cat
"""
CONFIGURATION = """
ClusterName=test
SlurmctldHost=node(10.78.0.1)
SlurmUser=root
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
ReturnToService=2
StateSaveLocation={folder}
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
NodeName=node NodeAddr=10.78.0.1 CPUs=2
PartitionName=main Nodes=node Default=YES
"""


def install():
    if all(map(shutil.which, ["slurmctld", "slurmd", "sbatch", "ip"])):
        return
    if not shutil.which("apt-get"):
        pytest.skip("SLURM is not installed, and this is no Debian system")
    env = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    subprocess.run(["apt-get", "install", "-qq", "--no-install-recommends", *PACKAGES], env=env, check=True)


class Slurm:
    """Use as `with Slurm() as slurm`."""

    def __enter__(self):
        if os.geteuid() != 0:
            pytest.skip("a real SLURM in a private network namespace needs root")
        unshare = ["unshare", "--net", "--uts", "--mount"]
        if subprocess.run([*unshare, "true"], capture_output=True).returncode:
            pytest.skip("this machine does not allow new namespaces")
        install()
        with contextlib.ExitStack() as cleanup:
            folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
            (folder / "hosts").write_text("127.0.0.1 localhost\n10.78.0.1 node\n")
            (folder / "slurm.conf").write_text(CONFIGURATION.format(folder=folder))
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            holder = cleanup.enter_context(
                subprocess.Popen([*unshare, "sh", "-ec", NETWORK], cwd=folder, **pipes)
            )
            # Nothing may enter it earlier: it would still be in the machine's own namespaces.
            assert holder.stdout.readline() == b"ready\n"
            self._enter = ["nsenter", "--target", str(holder.pid), *unshare[1:], f"--wd={ROOT}"]
            self._enter += ["env", f"SLURM_CONF={folder}/slurm.conf"]
            for daemon in ("slurmctld", "slurmd"):
                process = cleanup.enter_context(subprocess.Popen([*self._enter, daemon, "-D"]))
                cleanup.callback(process.terminate)
            wait_until(
                lambda: self("sinfo", "-ho%t", expect=None).startswith("idle"), "SLURM's node", poll=0.2
            )
            cleanup.callback(self._cancel_jobs)
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *exception):
        self._cleanup.close()

    def __call__(self, *command, expect=0):
        """Runs a command on the node and returns all that it printed."""
        done = subprocess.run(
            [*self._enter, *map(str, command)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=120,
        )
        assert expect in (None, done.returncode), done.stdout
        return done.stdout

    def wait_for_end(self, job):
        """Returns the job's last state. A requeued job starts again without SLURM's two-minute pause."""

        def ended():
            state = self("squeue", "--states=all", "-ho%T", f"--jobs={job}").strip()
            if state == "PENDING":
                # The pause keeps the last turn's clean-up from hitting the next, so keep a little of it.
                time.sleep(2)
                self("scontrol", "update", f"JobId={job}", "StartTime=now", expect=None)
            return state not in ("PENDING", "RUNNING", "COMPLETING", "REQUEUED") and state

        return wait_until(ended, f"job {job}", timeout=240, poll=0.3)

    def _cancel_jobs(self):
        self("scancel", "--partition=main")
        wait_until(lambda: not self("squeue", "-h"), "the jobs to end", poll=0.3)
