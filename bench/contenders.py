"""Starts kgtrain and the peer alike, under mpirun."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
CORES = len(os.sched_getaffinity(0))


def common_arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="the folder of real data sets")
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--precision", choices=["bf16", "fp32"], default="bf16")
    parser.add_argument(
        "--peer-precision", choices=["bf16", "fp32"], help="fp32 is its faster one without native bf16"
    )
    return parser


def mpirun(
    command: list[str],
    ranks: int,
    threads: int,
    env: dict[str, str] | None = None,
    expect: int = 0,
    with_log: bool = False,
) -> str:
    binding = ["--map-by", f"slot:PE={threads}"] if ranks * threads <= CORES else ["--oversubscribe"]
    result = subprocess.run(
        ["mpirun", "-np", str(ranks), *binding, *command],
        cwd=ROOT,
        env={**os.environ, "OMP_NUM_THREADS": str(threads), **(env or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if result.returncode != expect:
        raise RuntimeError(f"{' '.join(command)} exited with {result.returncode}:\n{result.stderr[-3000:]}")
    return result.stderr + result.stdout if with_log else result.stdout


def run_job(
    side: str, job: dict[str, Any], ranks: int, threads: int, tcmalloc: bool = True
) -> dict[str, Any]:
    """Runs bench/train_steps.cpp (side `kgtrain`) or bench/peer.py (side `peer`)."""
    command = ["train_steps"]
    if side == "peer":
        library = Path(sys.prefix) / "lib/libtcmalloc_minimal.so"
        preload = [f"LD_PRELOAD={library}"] if tcmalloc and library.exists() else []
        command = ["env", *preload, "GLOO_SOCKET_IFNAME=lo", sys.executable, str(ROOT / "bench/peer.py")]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "job.json"
        file.write_text(json.dumps(job))
        result: dict[str, Any] = json.loads(mpirun([*command, str(file)], ranks, threads).splitlines()[-1])
    return result


def train_stage(
    config: str, stage: str, steps: int, output: Path, settings: list[str], ranks: int, threads: int
) -> list[dict[str, Any]]:
    """Runs a stage's first steps with `kgtrain run`, saving nothing, and returns its metrics."""
    command = [
        "kgtrain",
        "run",
        config,
        f"output={output}",
        "log_every=1",
        "checkpoint.enabled=false",
        *settings,
    ]
    mpirun([*command, "--stop-at", f"{stage}:{steps}"], ranks, threads, expect=75)
    lines = (output / stage / "metrics.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines][-steps:]


def run_until(config: str, stage: str, output: Path, settings: list[str], ranks: int) -> None:
    mpirun(["kgtrain", "run", config, f"output={output}", *settings, "--until", stage], ranks, 1)


def print_table(header: list[str], rows: list[list[str]]) -> None:
    for cells in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(cells)} |")
    print(flush=True)
