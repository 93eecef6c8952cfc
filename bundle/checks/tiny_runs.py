"""Runs of tiny.yaml, compared with the CPU's and with each other."""

import filecmp
import json
import math
from pathlib import Path
from typing import Any

from .commands import Commands
from .launchers import Launcher
from .verdicts import Failed, Skipped

STAGES = ["transe", "pretrain", "finetune", "planner", "realizer"]
STEPS = 12
STOP_AT = 7
STOPPED = 75  # kgtrain's exit code.
MOST_CHECKING_SECONDS = 2
REFERENCE = "reference"
TOLERANCES = {"fp32": 1e-4, "bf16": 1e-2}
SETTINGS = [
    "log_every=1",
    "stages.realizer.order=file",  # Rounding can tip one of the planner's ties.
    *(f"stages.{stage}.steps={STEPS}" for stage in STAGES),
]


def read_metrics(stage: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (stage / "metrics.jsonl").read_text().splitlines()]


def compare_losses(run: Path, reference: Path, tolerance: float) -> float:
    """The largest relative difference at any step of any stage, if it is within the tolerance."""
    largest = 0.0
    for stage in STAGES:
        found, expected = ([line["loss"] for line in read_metrics(one / stage)] for one in (run, reference))
        if not found or len(found) != len(expected):
            raise Failed(
                f"{stage} logged {len(found)} steps in {run.name}, {len(expected)} in {reference.name}"
            )
        for step, (loss, wanted) in enumerate(zip(found, expected, strict=True), 1):
            # A loss that is not finite is logged as null.
            difference = math.inf if None in (loss, wanted) else abs(loss - wanted) / abs(wanted)
            if difference > tolerance:
                raise Failed(
                    f"{stage}'s loss at step {step} is {loss} in {run.name} and {wanted} "
                    f"in {reference.name}; the tolerance is {tolerance:.0e}"
                )
            largest = max(largest, difference)
    return largest


def compare_checkpoints(run: Path, reference: Path) -> None:
    """Each stage's last checkpoint, which has its weights and optimizer state, must have the same bytes."""
    for stage in STAGES:
        name = Path(stage) / "checkpoints" / f"step-{STEPS:08}.h5"
        if not filecmp.cmp(run / name, reference / name, shallow=False):
            raise Failed(f"{name} differs between {run.name} and {reference.name}")


def run_tiny(launch: Launcher, commands: Commands, name: str, *arguments: str, expect: int = 0) -> Path:
    program = ["kgtrain", "run", "tiny", f"output={name}", f"device={launch.device}", *SETTINGS, *arguments]
    # The CPU's tuned kernels are the reference, so a host without a GPU tries the plain definitions.
    operators = "plain" if launch.device == "cpu" and name != REFERENCE else "tuned"
    # Models this small gain nothing from threads, and on a busy host they wait for each other.
    commands.run(launch(f"KGTRAIN_OPERATORS={operators}", "OMP_NUM_THREADS=1", *program), expect)
    return commands.folder / name


def follows_the_cpu(launch: Launcher, variants: list[tuple[str, str]], commands: Commands) -> str:
    """Each variant is a precision and a sharding mode."""
    launch.require_device(commands)
    reference = run_tiny(Launcher("cpu"), commands, REFERENCE, "precision=fp32")
    parts = []
    for precision, sharding in variants:
        run = run_tiny(
            launch, commands, f"{precision}-{sharding}", f"precision={precision}", f"sharding={sharding}"
        )
        difference = compare_losses(run, reference, TOLERANCES[precision])
        parts.append(f"{precision}, sharding {sharding}: {difference:.1e} of {TOLERANCES[precision]:.0e}")
    return f"largest differences in {len(STAGES) * STEPS} losses: " + "; ".join(parts)


def starts_quickly(launch: Launcher, commands: Commands) -> str:
    """The time that a GPU job takes to check its kernels."""
    if launch.device == "cpu":
        raise Skipped("needs a GPU")
    launch.require_device(commands)
    run = run_tiny(launch, commands, "start", "--until", "graph")
    events = map(json.loads, (run / "events.jsonl").read_text().splitlines())
    seconds = next(event["seconds"] for event in events if event["event"] == "kernels_checked")
    figures = f"{seconds:.2f} s, where {MOST_CHECKING_SECONDS} s are allowed"
    if seconds > MOST_CHECKING_SECONDS:
        raise Failed(figures)
    return figures


def resumes_exactly(launch: Launcher, commands: Commands) -> str:
    launch.require_device(commands)
    # A checkpoint records its run's folder, so both runs are made in one place.
    unbroken = run_tiny(launch, commands, "resumed").rename(commands.folder / "unbroken")
    for stage in STAGES:
        run_tiny(launch, commands, "resumed", "--stop-at", f"{stage}:{STOP_AT}", expect=STOPPED)
    resumed = run_tiny(launch, commands, "resumed")
    compare_losses(resumed, unbroken, tolerance=0)
    compare_checkpoints(resumed, unbroken)
    return f"stopped in each of {len(STAGES)} stages; every loss and last checkpoint is bit-identical"
