"""What monitoring costs a real job: T5-small on WebNLG, logging every step, with settings that alternate.

Step times differ from run to run by more than monitoring takes, so its own CPU time is counted too.
"""

import contextlib
import json
import socket
import statistics
import tempfile
import time
import urllib.parse
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from contenders import common_arguments, print_table, train_stage
from processes import get, thread_seconds

OFF = "monitor={server: false, tensorboard: false, samples: 0, hang_timeout_s: 0}"
# For each case, its settings and how many clients ask for what, with what pause.
CASES: dict[str, tuple[list[str], list[tuple[str, float]]]] = {
    "off": ([OFF], []),
    "on, with the live page open and Prometheus": ([], [("/status", 2), ("/curves", 2), ("/metrics", 2)]),
    "on, with 200 clients that never pause and 20 that stall": (
        [],
        [("/status", 0.01)] * 200 + [("", 0.01)] * 20,
    ),
}
RANKS = 2


def be_client(job: Future[Any], url: str, path: str, pause: float) -> None:
    address = urllib.parse.urlparse(url)
    while not job.done():
        # The server goes with the job, and drops the clients that stall.
        with contextlib.suppress(OSError):
            if path:
                get(url + path)
            else:
                with socket.create_connection((address.hostname, address.port or 0), 10) as stalled:
                    stalled.recv(1)
        time.sleep(pause)


def monitoring_seconds(directory: dict[str, Any]) -> float:
    threads = [thread_seconds(rank["pid"]) for rank in directory["ranks"]]
    return sum(spent for rank in threads for name, spent in rank.items() if name.startswith("kg-"))


def measure(settings: list[str], clients: list[tuple[str, float]], steps: int) -> tuple[float, float]:
    """The median step's seconds, and the share of the ranks' time that went to monitoring."""
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(len(clients) + 1) as pool:
        output = Path(folder)
        job = pool.submit(train_stage, "configs/p2-small.yaml", "realizer", steps, output, settings, RANKS, 1)
        while not job.done() and not (output / "realizer/metrics.jsonl").exists():
            time.sleep(0.1)
        if job.done():
            job.result()
        directory = json.loads((output / "coordinator.json").read_text())
        for path, pause in clients:
            pool.submit(be_client, job, directory["url"], path, pause)
        readings = []
        with contextlib.suppress(OSError):
            while not job.done():
                readings.append((time.monotonic(), monitoring_seconds(directory)))
                time.sleep(0.5)
        lines = job.result()[1:]
    # Threads that have ended no longer count.
    (start, before), (end, after) = readings[0], max(readings, key=lambda reading: reading[1])
    # With no checkpoints, `saving` is the time that rank 0 spends on its logs.
    logging = sum(line["saving_seconds"] for line in lines) / sum(line["seconds"] for line in lines)
    seconds = statistics.median(line["seconds"] for line in lines)
    return seconds, (after - before) / (end - start) / RANKS + logging


def main() -> None:
    parser = common_arguments(__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--steps", type=int, default=12)
    options = parser.parse_args()
    job = [f"data={options.data.resolve()}", f"device={options.device}", f"precision={options.precision}"]
    job += ["stages.planner=null", "stages.realizer={order: file, batch_size: 8}"]
    results: dict[str, list[tuple[float, float]]] = {name: [] for name in CASES}
    for _ in range(options.rounds):
        for name, (settings, clients) in CASES.items():
            results[name].append(measure(job + settings, clients, options.steps))
    print_table(
        ["Monitoring", "Seconds a step", "Rounds", "Its CPU time, of the ranks'"],
        [
            [
                name,
                f"{statistics.median(seconds for seconds, _ in rounds):.3f}",
                " ".join(f"{seconds:.3f}" for seconds, _ in rounds),
                f"{statistics.median(share for _, share in rounds):.2%}",
            ]
            for name, rounds in results.items()
        ],
    )


if __name__ == "__main__":
    main()
