"""Several hosts on one machine: network namespaces on a private bridge, with no route to anywhere else.

Needs root and Debian's iproute2, util-linux, mount and hostname. The hosts share all files but /etc/hosts.
"""

import contextlib
import os
import shlex
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

from support.programs import ROOT


class Hosts:
    """Use as `with Hosts(2) as hosts`. Host i is named `host{i}`; mpirun runs on host 0."""

    def __init__(self, count=2, fresh_logins=False):
        """With `fresh_logins`, a remote command gets none of the caller's variables, as under ssh."""
        self._login = 'env -i PATH="$PATH" HOME="$HOME"' if fresh_logins else ""
        self.names = [f"host{index}" for index in range(count)]
        self.addresses = [f"10.77.0.{index + 1}" for index in range(count)]

    def __enter__(self):
        if os.geteuid() != 0 or not shutil.which("ip"):
            pytest.skip("hosts in network namespaces need root and iproute2")
        if subprocess.run(["unshare", "--net", "--uts", "--mount", "true"], capture_output=True).returncode:
            pytest.skip("this machine does not allow new namespaces")
        with contextlib.ExitStack() as cleanup:
            folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
            self._switch = _hold_namespaces(cleanup)
            self._holders = [_hold_namespaces(cleanup) for _ in self.names]
            self._connect(folder / "hosts")
            self.agent = self._write_agent(folder / "agent")
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *exception):
        self._cleanup.close()

    def launcher(self, ranks):
        """The words before a program that start it on `ranks` ranks, in equal runs on each host."""
        slots = -(-ranks // len(self.names))
        return [
            *_enter(self._holders[0]),
            *("mpirun", "--oversubscribe", "--bind-to", "none", "-np", str(ranks)),
            *("--host", ",".join(f"{name}:{slots}" for name in self.names)),
            *(
                "--mca",
                "plm_ssh_agent",
                str(self.agent),
                "--mca",
                "pml",
                "ob1",
                "--mca",
                "btl",
                "self,sm,tcp",
            ),
        ]

    def enter(self, index):
        """The words before a program that run it on that host."""
        return _enter(self._holders[index])

    def crash(self, index):
        """Cuts a host off and kills all that runs on it. Only what was started here is in its namespace."""
        self.cut(index)
        holder = Path(f"/proc/{self._holders[index]}")
        for process in set(Path("/proc").glob("[0-9]*")) - {holder}:
            with contextlib.suppress(OSError):
                if (process / "ns/net").readlink() == (holder / "ns/net").readlink():
                    os.kill(int(process.name), signal.SIGKILL)

    def reconnect(self, index):
        _run_in(self._switch, f"ip link set port{index} master switch")

    def cut(self, index):
        """Drops all of a host's traffic from now on. Its own link stays up, as when a switch fails."""
        _run_in(self._switch, f"ip link set port{index} nomaster")

    def _connect(self, names_file):
        lines = [f"{address} {name}\n" for address, name in zip(self.addresses, self.names, strict=True)]
        names_file.write_text("127.0.0.1 localhost\n" + "".join(lines))
        _run_in(self._switch, "ip link add switch type bridge; ip link set switch up")
        for index, holder in enumerate(self._holders):
            _run_in(
                self._switch,
                f"ip link add port{index} type veth peer name eth0 netns {holder};"
                f"ip link set port{index} master switch up",
            )
            _run_in(
                holder,
                f"hostname {self.names[index]}; mount --bind {shlex.quote(str(names_file))} /etc/hosts;"
                f"ip address add {self.addresses[index]}/24 dev eth0; ip link set eth0 up; ip link set lo up",
            )

    def _write_agent(self, path):
        """What mpirun calls in place of ssh."""
        cases = [
            f'  {name}) exec {shlex.join(_enter(holder))} {self._login} sh -c "$*" ;;\n'
            for name, holder in zip(self.names, self._holders, strict=True)
        ]
        path.write_text(f"#!/bin/sh\nhost=$1\nshift\ncase $host in\n{''.join(cases)}esac\nexit 255\n")
        path.chmod(0o755)
        return path


def _hold_namespaces(cleanup):
    """Returns the id of a process in new namespaces, which ends when its input is closed."""
    command = ["unshare", "--net", "--uts", "--mount", "sh", "-c", "echo ready; exec cat"]
    holder = cleanup.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
    # Nothing may enter it earlier: it would still be in the machine's own namespaces.
    assert holder.stdout.readline() == b"ready\n"
    return holder.pid


def _enter(holder):
    return ["nsenter", "--target", str(holder), "--net", "--uts", "--mount", f"--wd={ROOT}"]


def _run_in(holder, script):
    subprocess.run([*_enter(holder), "sh", "-ec", script], check=True)
