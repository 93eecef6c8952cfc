"""What it costs one coordinator to follow many simulated ranks on loopback, with a page open and Prometheus.

At the end one rank falls silent, and the coordinator must name it.
"""

import argparse
import json
import resource
import select
import socket
import subprocess
import tempfile
import time

from processes import get, resident_mib, thread_seconds

TIMEOUT_S = 10


def beat(ranks: list[socket.socket], step: int) -> None:
    """One heartbeat from each rank, spread over a second."""
    heartbeat = {
        "stage": "pretrain",
        "step": step,
        "activity": "all-to-all",
        "waiting": False,
        "background": "",
    }
    heartbeat |= {"progress": step, "background_progress": 0, "peak_host_bytes": 2**32}
    line, start = json.dumps(heartbeat).encode() + b"\n", time.monotonic()
    for index, rank in enumerate(ranks):
        time.sleep(max(0, start + index / len(ranks) - time.monotonic()))
        rank.sendall(line)
        rank.recv(4096)


def measure(coordinator: subprocess.Popen[str], count: int, seconds: int) -> None:
    assert coordinator.stdout
    invitation = json.loads(coordinator.stdout.readline())
    idle_mib = resident_mib(coordinator.pid, "VmRSS")
    ranks = [socket.create_connection(("127.0.0.1", invitation["port"]), 10) for _ in range(count)]
    for number, rank in enumerate(ranks):
        rank.sendall(f"{invitation['secret']} {number}\n".encode())

    before, start = thread_seconds(coordinator.pid), time.monotonic()
    for step in range(1, seconds + 1):
        beat(ranks, step)
        if step % 2 == 0:
            steps = [rank["step"] for rank in json.loads(get(invitation["url"] + "/status"))["ranks"]]
            assert len(steps) == count and min(steps) >= step - 1, "the coordinator has fallen behind"
        if step % 15 == 0:
            get(invitation["url"] + "/metrics")
    elapsed = time.monotonic() - start
    shares = {
        name: (spent - before[name]) / elapsed for name, spent in thread_seconds(coordinator.pid).items()
    }
    parts = ", ".join(f"{name} {share:.1%}" for name, share in shares.items() if name.startswith("kg-"))
    print(f"{count} ranks for {elapsed:.0f} s: {sum(shares.values()):.1%} of a core ({parts})")
    peak_mib = resident_mib(coordinator.pid, "VmHWM")
    print(f"Memory: {peak_mib - idle_mib:.1f} MiB above the idle {idle_mib:.0f} MiB")

    silent, start = count // 2, time.monotonic()
    for step in range(seconds + 1, seconds + 2 * TIMEOUT_S):
        if select.select([coordinator.stdout], [], [], 0)[0]:
            verdict = coordinator.stdout.readline()
            assert verdict.startswith(f"rank {silent} "), verdict
            print(f"After {time.monotonic() - start:.0f} s: {verdict}", end="")
            return
        beat(ranks[:silent] + ranks[silent + 1 :], step)
    raise RuntimeError("the silent rank was not named")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ranks", type=int, default=1024)
    parser.add_argument("--seconds", type=int, default=30)
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as folder:
        command = ["lone_coordinator", folder, str(options.ranks), str(TIMEOUT_S)]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as coordinator:
            measure(coordinator, options.ranks, options.seconds)


if __name__ == "__main__":
    main()
