"""A real SLURM cluster on hosts in network namespaces: host0 controls, and host1 and host2 are its nodes."""

import contextlib
import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from support.hosts import Hosts
from support.jobs import wait_until

PACKAGES = ["slurmctld", "slurmd", "slurm-client", "libpmix-dev", "iproute2"]
NODES = [1, 2]
CONFIGURATION = """
ClusterName=test
SlurmctldHost=host0
SlurmUser=root
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
ReturnToService=2
SlurmdTimeout=20
MessageTimeout=5
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
StateSaveLocation={folder}
SlurmdSpoolDir={folder}/spool-%n
TmpFS={folder}/spool-%n
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/%n.pid
NodeName=host[1-2] CPUs=2
PartitionName=main Nodes=ALL Default=YES GraceTime=90
PartitionName=urgent Nodes=ALL PriorityTier=2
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
        install()
        with contextlib.ExitStack() as self._cleanup:
            folder = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory()))
            self._hosts = self._cleanup.enter_context(Hosts(1 + len(NODES)))
            self._configuration = folder / "slurm.conf"
            self._configuration.write_text(CONFIGURATION.format(folder=folder))
            self._start("slurmctld", 0)
            for node in NODES:
                (folder / f"spool-host{node}").mkdir()
                self._start("slurmd", node)
            self._wait_for_nodes()
            self._cleanup.callback(self.cancel_jobs)
            kept = self._cleanup.pop_all()
        self._cleanup = kept
        return self

    def __exit__(self, *exception):
        self._cleanup.close()

    def __call__(self, *command, expect=0):
        """Runs a command on the login host and returns all that it printed."""
        done = subprocess.run(
            [*self._on(0), *map(str, command)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=120,
        )
        assert expect in (None, done.returncode), done.stdout
        return done.stdout

    def submit(self, *command, nodes=1):
        """Runs a `submit` command, and returns the job's id."""
        # MPI takes each node's cores to be its own, so waiting ranks would spin.
        printed = self("env", "OMPI_MCA_mpi_yield_when_idle=1", *command, "--nodes", nodes, "--time", 60)
        return re.search(r"Submitted batch job (\d+)", printed)[1]

    def wait_for_end(self, job):
        """Returns the job's last state. A requeued job starts again without SLURM's two-minute pause."""

        def ended():
            state = self("squeue", "--states=all", "-ho%T", f"--jobs={job}").strip()
            if state == "PENDING":
                # The pause keeps the last turn's clean-up from hitting the next, so keep a little of it.
                time.sleep(2)
                self("scontrol", "update", f"JobId={job}", "StartTime=now", expect=None)
            # A job passes through many other states, such as SIGNALING, some of them for an instant.
            return state in ("COMPLETED", "FAILED", "CANCELLED", "TIMEOUT") and state

        return wait_until(ended, f"job {job}", timeout=240, poll=0.3)

    @contextlib.contextmanager
    def crashed(self, node):
        self._hosts.crash(node)
        try:
            yield
        finally:
            self._hosts.reconnect(node)
            self._start("slurmd", node)
            self.cancel_jobs()
            self._wait_for_nodes()

    def cancel_jobs(self):
        self("scancel", "--user=root")
        wait_until(lambda: not self("squeue", "-h"), "the jobs to end", poll=0.3)

    def _on(self, host):
        return [*self._hosts.enter(host), "env", f"SLURM_CONF={self._configuration}"]

    def _start(self, daemon, host):
        process = self._cleanup.enter_context(subprocess.Popen([*self._on(host), daemon, "-D"]))
        self._cleanup.callback(process.terminate)

    def _wait_for_nodes(self):
        def idle():
            return self("sinfo", "-hNo%t", "--partition=main", expect=None).split() == ["idle"] * len(NODES)

        wait_until(idle, "SLURM's nodes", poll=0.2)
