"""The losses of kg-bart-small and p2-small with device=cuda beside the CPU's, in fp32 on the real data.

The GPU is simulated unless the build is for CUDA. Exits with 1 if a stage's losses differ by more than 1e-4.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from contenders import mpirun, print_table

TOLERANCE = 1e-4
# Each configuration's training stages, and settings that shorten its batches and its evaluation.
CONFIGURATIONS = {
    "kg-bart-small": (
        ["transe", "pretrain", "finetune"],
        ["transe.hold_out=50", "pretrain.batch_size=8", "pretrain.dev_sets=4", "finetune.batch_size=8"],
    ),
    "p2-small": (["planner", "realizer"], ["planner.score_test=false", "realizer.batch_size=4"]),
}


def losses(config: str, device: str, options: argparse.Namespace) -> dict[str, list[float]]:
    (*earlier, last), smaller = CONFIGURATIONS[config]
    settings = [
        f"stages.{key}" for key in (*smaller, *(f"{stage}.steps={options.steps}" for stage in earlier))
    ]
    settings += [f"data={options.data.resolve()}", f"device={device}", "precision=fp32", "log_every=1"]
    with tempfile.TemporaryDirectory() as output:
        command = ["kgtrain", "run", config, f"output={output}", "monitor.samples=0", *settings]
        mpirun([*command, "--stop-at", f"{last}:{options.steps}"], options.ranks, 1, expect=75)
        files = {stage: Path(output, stage, "metrics.jsonl") for stage in (*earlier, last)}
        return {
            stage: [json.loads(line)["loss"] for line in file.read_text().splitlines()]
            for stage, file in files.items()
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of real data sets")
    parser.add_argument("--configs", nargs="+", choices=list(CONFIGURATIONS), default=list(CONFIGURATIONS))
    parser.add_argument("--ranks", type=int, default=2)
    parser.add_argument("--steps", type=int, default=20)
    options = parser.parse_args()
    rows, follows = [], True
    for config in options.configs:
        on_cpu, on_gpu = (losses(config, device, options) for device in ("cpu", "cuda"))
        for stage, expected in on_cpu.items():
            errors = [abs(ours / theirs - 1) for ours, theirs in zip(on_gpu[stage], expected, strict=True)]
            follows &= all(error <= TOLERANCE for error in errors)
            ends = (expected[0], expected[-1], on_gpu[stage][-1])
            rows.append(
                [config, stage, str(len(errors)), *(f"{loss:.6f}" for loss in ends), f"{max(errors):.1e}"]
            )
    print_table(
        [
            "Configuration",
            "Stage",
            "Steps",
            "First loss",
            "Last, CPU",
            "Last, GPU",
            "Largest relative difference",
        ],
        rows,
    )
    sys.exit(0 if follows else 1)


if __name__ == "__main__":
    main()
