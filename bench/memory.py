"""Peak memory a rank for the papers' configurations in each sharding mode, beside `kgtrain plan` and FSDP2.

Each figure is from real steps of `kgtrain run`, importing the published weights included.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from contenders import CORES, ROOT, common_arguments, print_table, run_job, run_until, train_stage
from workloads import commongen_pairs, make_batches, model_folder, webnlg_pairs

MODES = ["none", "optimizer", "gradients", "parameters"]


@dataclass
class Case:
    name: str
    config: str
    earlier_stage: str
    stage: str
    model: str
    settings: list[str]
    examples_a_rank: int  # Enough to fill a micro-batch, since a plan is for full ones.
    pairs: list[tuple[str, str]]


def make_cases(options: argparse.Namespace) -> list[Case]:
    bart, t5 = options.bart, "google-t5/t5-large"
    # Pretraining's targets are as short as its sources.
    concept_sets = [(words, words) for words, _ in commongen_pairs(options.data) if len(words.split()) == 5]
    bart_settings = [
        "stages.pretrain.micro_batch_tokens=320",
        "stages.transe.steps=10",
        "stages.finetune=null",
    ]
    t5_settings = ["stages.realizer.micro_batch_tokens=512", "stages.planner.steps=10"]
    webnlg = webnlg_pairs(options.data)
    return [
        Case("KG-BART", "configs/kg-bart.yaml", "transe", "pretrain", bart, bart_settings, 16, concept_sets),
        Case("T5-large", "configs/p2.yaml", "planner", "realizer", t5, t5_settings, 4, webnlg),
    ]


def plan(case: Case, settings: list[str], ranks: int) -> dict[str, Any]:
    command = ["kgtrain", "plan", case.config, *settings, "--ranks", str(ranks), "--json"]
    stages = json.loads(subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout)["stages"]
    return dict(stages[0])


def measure(case: Case, options: argparse.Namespace, output: Path) -> list[list[str]]:
    settings = [
        f"data={options.data.resolve()}",
        f"device={options.device}",
        f"precision={options.precision}",
    ]
    settings += [f"stages.{case.stage}.model={case.model}", *case.settings]
    run_until(case.config, case.earlier_stage, output, settings, min(CORES, 2))
    rows = []
    for ranks in options.ranks:
        threads = max(1, CORES // ranks)
        planned = plan(case, settings, ranks)
        batch = f"stages.{case.stage}.batch_size={case.examples_a_rank * ranks}"
        for mode in MODES:
            expected = planned["modes"][mode]["peak_bytes"]
            cells = ["does not fit", f"{expected / 2**30:.2f}", "", ""]
            if planned["modes"][mode].get("fits", True):
                steps = train_stage(
                    case.config,
                    case.stage,
                    options.steps,
                    output,
                    [*settings, batch, f"sharding={mode}"],
                    ranks,
                    threads,
                )
                peak = steps[-1]["peak_memory_bytes"]
                cells = [
                    f"{peak / 2**30:.2f}",
                    cells[1],
                    f"{expected / peak - 1:+.0%}",
                    f"{steps[-1]['loss']:.3f}",
                ]
            rows.append([case.name, str(ranks), mode, *cells])
            print(*rows[-1], file=sys.stderr)

    ranks = max(options.ranks)
    folder = model_folder(case.model)
    batches = make_batches(case.pairs, folder, case.examples_a_rank * ranks, 1, False)
    job = {"model": folder, "batches": batches, "setting": "fsdp2"}
    job |= {"parameters": planned["parameters"], "device": options.device, "precision": options.precision}
    try:
        # Without tcmalloc, which keeps what it frees.
        peak = run_job("peer", job, ranks, max(1, CORES // ranks), tcmalloc=False)["peak_bytes"]
        cell = f"{peak / 2**30:.2f}"
    except RuntimeError as failure:
        if "signal 9" not in str(failure):
            raise
        cell = "killed, as when memory runs out"
    return [*rows, [case.name, str(ranks), "FSDP2", cell, "", "", ""]]


def main() -> None:
    parser = common_arguments(__doc__)
    parser.add_argument("--ranks", type=int, nargs="+", default=[1, 2, 4])
    parser.add_argument("--steps", type=int, default=2, help="ours; FSDP2 needs two to make its Adam state")
    parser.add_argument("--bart", default="facebook/bart-large", help="a model with BART-large's shapes")
    options = parser.parse_args()
    for case in make_cases(options):
        with tempfile.TemporaryDirectory() as output:
            header = [
                "Model",
                "Ranks",
                "Sharding",
                "Peak GiB a rank",
                "Planned",
                "Plan's error",
                "Last loss",
            ]
            print_table(header, measure(case, options, Path(output)))


if __name__ == "__main__":
    main()
