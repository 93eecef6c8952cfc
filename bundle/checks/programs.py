"""The checks that a program makes itself: `kgtrain doctor` and the GoogleTest programs."""

import json
import re
import shutil

from .commands import Commands
from .launchers import Launcher
from .verdicts import Failed, Skipped


def doctor(launch: Launcher, commands: Commands) -> str:
    command = launch("kgtrain", "doctor", "--device", launch.device, "--output", ".", "--json")
    report = json.loads(commands.run(command))
    networks = ", ".join(f"{library} {network}" for library, network in report["networks"].items())
    parts = [
        f"{len(report['kernels'])} kernels and {len(report['collectives'])} collectives are correct",
        f"{report['ranks'][0]['device']}; {report['versions']}" if launch.ranks == 1 else networks,
    ]
    return "; ".join(parts)


def unit_tests(launch: Launcher, layers: list[str], commands: Commands) -> str:
    launch.require_device(commands)
    parts = []
    for layer in layers:
        output = commands.run(launch(f"{layer}_test", "--gtest_brief=1", "--gtest_color=no"))
        passed = re.search(r"\[  PASSED  \] ([1-9]\d*) test", output)
        if not passed:
            raise Failed(f"{layer}_test passed no test")
        skipped = re.search(r"\[  SKIPPED \] (\d+) test", output)
        parts.append(f"{layer} {passed[1]}" + (f" ({skipped[1]} skipped)" if skipped else ""))
    return "tests passed: " + ", ".join(parts)


def sanitized_kernels(launch: Launcher, tool: str, commands: Commands) -> str:
    """The kernels' own tests under one of compute-sanitizer's tools."""
    if launch.device == "cpu" or not (sanitizer := shutil.which("compute-sanitizer")):
        raise Skipped("needs a GPU, and the CUDA toolkit's compute-sanitizer on PATH")
    launch.require_device(commands)
    # Within the blocks of LibTorch's caching allocator, a stray access would go unseen.
    command = ["PYTORCH_NO_CUDA_MEMORY_CACHING=1", sanitizer, "--tool", tool, "--error-exitcode", "1"]
    command += ["--kernel-name", "kns=kgtrain"]
    tests = ["kernels_test", "--gtest_brief=1", "--gtest_filter=-Matmul.*:*Plain*Accuracy*"]
    summary = re.search(r"(ERROR|RACECHECK) SUMMARY: .*", commands.run(launch(*command, *tests)))
    if not summary:
        raise Failed("compute-sanitizer printed no summary")
    return summary[0]
