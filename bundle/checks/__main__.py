"""Tries kgtrain on this host, the most important checks first, and leaves a report."""

import argparse
import signal
import sys
from functools import partial
from pathlib import Path

from .agenda import Check, run_checks
from .commands import Commands
from .launchers import Launcher
from .memory import stays_within_its_plan
from .models import BART_BASE, BART_LARGE, T5_LARGE, T5_SMALL
from .programs import doctor, sanitized_kernels, unit_tests
from .speed import Speed
from .tiny_runs import follows_the_cpu, resumes_exactly, starts_quickly
from .verdicts import Skipped
from .wheel import torch_version, wheel_folder

COMMUNICATING = ["cluster", "shards", "kg_partition"]
CPU_NOTE = """
No GPU was used. tiny.yaml runs on the plain definitions, and its reference on the CPU's tuned kernels.
T5-small and BART-base, with smaller batches, stand in for the full-size models."""


def needs_a_gpu(_: Commands) -> str:
    raise Skipped("needs a GPU")


def first_checks(alone: Launcher) -> list[Check]:
    precisions = [("fp32", "none"), ("bf16", "none")]
    return [
        Check("doctor", 40, partial(doctor, alone)),
        Check("operator tests", 30, partial(unit_tests, alone, ["kernels"])),
        Check("the kernels' check at the start", 10, partial(starts_quickly, alone)),
        Check("collective tests, 1 rank", 30, partial(unit_tests, alone, COMMUNICATING)),
        Check("tiny.yaml against the CPU", 40, partial(follows_the_cpu, alone, precisions)),
        Check("stop and resume", 60, partial(resumes_exactly, alone)),
    ]


def checks_on_two_ranks(device: str) -> list[Check]:
    launch = Launcher(device, ranks=2, one_gpu=True)
    name = "NCCL, 2 ranks on one GPU" if device == "cuda" else "MPI, 2 ranks"
    modes = [("fp32", "optimizer"), ("fp32", "parameters")]
    checks = [
        Check(f"{name}: doctor", 25, partial(doctor, launch)),
        Check(f"{name}: tests", 40, partial(unit_tests, launch, COMMUNICATING)),
        Check(f"{name}: tiny.yaml", 55, partial(follows_the_cpu, launch, modes)),
    ]
    return checks if device == "cuda" else [*checks, Check("NCCL", 1, needs_a_gpu)]


def full_size_checks(alone: Launcher) -> list[Check]:
    # The shipped micro-batch and batch sizes, and batches of 12,000 tokens.
    tokens, t5, bart = (
        2048,
        Speed(alone, T5_LARGE, [16, 120], bar=2),
        Speed(alone, BART_LARGE, [64, 572], bar=1.5),
    )
    if alone.device == "cpu":
        tokens, t5, bart = 256, Speed(alone, T5_SMALL, [2, 4]), Speed(alone, BART_BASE, [4, 8])
    checks = [
        Check(f"memory: {name}", 35, partial(stays_within_its_plan, alone, model, tokens))
        for name, model in [(t5.model.name, t5.model), (f"KG-{bart.model.name}", bart.model)]
    ]
    for speed in (t5, bart):
        name = f"speed: {speed.model.name}"
        checks.append(Check(name, 35, speed.ours))
        checks.append(Check(f"{name}, Transformers", 55, partial(speed.peer, "single")))
        if alone.device == "cuda":
            checks.append(Check(f"{name}, Transformers compiled", 110, partial(speed.peer, "single+compile")))
        checks.append(Check(f"{name}, against the bar", 1, speed.against_the_bar))
    return checks


def sanitizer_checks(alone: Launcher) -> list[Check]:
    tools = ("memcheck", "racecheck", "synccheck")
    return [
        Check(f"compute-sanitizer: {tool}", 40, partial(sanitized_kernels, alone, tool)) for tool in tools
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run check", description=__doc__)
    parser.add_argument("--device", choices=["cuda", "cpu"], default="cuda")
    parser.add_argument(
        "--output", type=Path, default=Path("."), help="the folder for report.txt and log.txt"
    )
    parser.add_argument("--minutes", type=float, default=9.5, help="for all checks together; default: 9.5")
    parser.add_argument("--only", metavar="TEXT", default="", help="run the checks with this in their names")
    options = parser.parse_args()

    alone = Launcher(options.device)
    checks = [
        *first_checks(alone),
        *sanitizer_checks(alone),
        *checks_on_two_ranks(options.device),
        *full_size_checks(alone),
    ]
    if not (checks := [check for check in checks if options.only in check.name]):
        parser.error(f"no check has '{options.only}' in its name")
    heading = f"kgtrain's checks with --device {options.device} and PyTorch {torch_version(wheel_folder())}."
    heading += CPU_NOTE if options.device == "cpu" else ""
    # As an exception, so that the running program is ended too.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    sys.exit(0 if run_checks(checks, heading, options.minutes * 60, options.output) else 1)


if __name__ == "__main__":
    main()
