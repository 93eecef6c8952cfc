"""What a step of the papers' configurations asks of a GPU, and `kgtrain plan` beside its peak memory.

The steps are dry runs of the real stages on the simulated GPU, in bf16, on the real data.
Counts are not timings.
"""

import argparse
import json
import os
import shutil
import statistics
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from contenders import ROOT, mpirun, print_table, run_until
from huggingface_hub import snapshot_download

Row = dict[str, Any]
# BART-large differs from BART-base in these alone, and a dry run needs no weights.
BART_LARGE = {
    "d_model": 1024,
    **{f"{stack}_layers": 12 for stack in ("encoder", "decoder")},
    **{f"{stack}_attention_heads": 16 for stack in ("encoder", "decoder")},
    **{f"{stack}_ffn_dim": 4096 for stack in ("encoder", "decoder")},
}


@dataclass
class Stage:
    config: str
    name: str
    settings: list[str]
    steps: int

    def count(self, *more: str, ranks: int = 1) -> list[Row]:
        command = ["count_steps", self.config, self.name, str(self.steps), *self.settings, *more]
        return list(json.loads(mpirun(command, ranks, 1)))

    def planned_bytes(self, *more: str, ranks: int = 1) -> int:
        command = ["kgtrain", "plan", self.config, *self.settings, "device=cuda", "memory_gib=80", *more]
        stages = json.loads(mpirun([*command, "--ranks", str(ranks), "--json"], 1, 1))["stages"]
        stage = next(stage for stage in stages if stage["stage"] == self.name)
        return int(stage["modes"][stage["sharding"]]["peak_bytes"])

    def as_shipped(self) -> Row:
        steps = self.count()
        fields = ("examples", "tokens", "launches", "syncs", "moved_bytes", "misaligned_products")
        row = {field: statistics.median_high(step[field] for step in steps) for field in fields}
        peak = max(step["peak_bytes"] for step in steps)
        return {"stage": self.name, **row, "peak_bytes": peak, "planned_bytes": self.planned_bytes()}

    def memory(self, tokens: int, tokens_per_example: float, ranks: int, settings: list[str]) -> Row:
        """With micro-batches of `tokens`, and batches that fill about one on each rank."""
        examples = round(ranks * tokens / tokens_per_example)
        sizes = [
            f"stages.{self.name}.{size}"
            for size in (f"micro_batch_tokens={tokens}", f"batch_size={examples}")
        ]
        peak = max(step["peak_bytes"] for step in self.count(*sizes, *settings, ranks=ranks))
        planned = self.planned_bytes(*sizes, *settings, ranks=ranks)
        return {"stage": self.name, "tokens": tokens, "peak_bytes": peak, "planned_bytes": planned}


def describe_bart_large(folder: Path) -> Path:
    base = snapshot_download("facebook/bart-base", allow_patterns=["config.json", "vocab.json", "merges.txt"])
    folder.mkdir()
    for name in ("vocab.json", "merges.txt"):
        shutil.copy(Path(base) / name, folder)
    (folder / "config.json").write_text(
        json.dumps(json.loads((Path(base) / "config.json").read_text()) | BART_LARGE)
    )
    return folder


def prepare(options: argparse.Namespace, folder: Path) -> dict[str, list[Stage]]:
    """Each model's stages, the one with the headline figures first."""
    data = f"data={options.data.resolve()}"
    bart = describe_bart_large(folder / "bart-large")
    graph = [data, f"output={folder / 'kg-bart'}", "stages.transe.steps=1", "stages.transe.hold_out=0"]
    graph += [
        f"stages.{stage}.{key}"
        for stage in ("pretrain", "finetune")
        for key in (f"model={bart}", "pretrained=false")
    ]
    run_until("configs/kg-bart.yaml", "transe", folder / "kg-bart", [*graph, "device=cpu"], 1)
    # The planner changes the order of an example's triples, not its length.
    p2 = [data, f"output={folder / 'p2'}", "stages.planner=null", "stages.realizer.order=file"]
    return {
        "t5-large": [Stage("configs/p2.yaml", "realizer", p2, options.steps)],
        "kg-bart": [
            Stage("configs/kg-bart.yaml", name, graph, options.steps) for name in ("finetune", "pretrain")
        ],
    }


def measure(stages: list[Stage], options: argparse.Namespace) -> Row:
    shipped = [stage.as_shipped() for stage in stages]
    memory = [
        stage.memory(tokens, row["tokens"] / row["examples"], options.ranks, options.settings)
        for stage, row in zip(stages, shipped, strict=True)
        for tokens in options.tokens
    ]
    return {**shipped[0], "memory": memory}


def memory_cells(row: Row) -> list[str]:
    peak, planned = row["peak_bytes"], row["planned_bytes"]
    return [f"{peak / 2**30:.2f}", f"{planned / 2**30:.2f}", f"{planned / peak - 1:+.0%}"]


def print_tables(results: dict[str, Row]) -> None:
    memory_header = ["Peak GiB", "Planned", "Plan over peak"]
    fields = ("examples", "tokens", "launches", "syncs")
    print_table(
        ["Model", *(field.capitalize() for field in fields), "Moved GB", *memory_header],
        [
            [
                model,
                *(f"{row[field]:,}" for field in fields),
                f"{row['moved_bytes'] / 1e9:.0f}",
                *memory_cells(row),
            ]
            for model, row in results.items()
        ],
    )
    print_table(
        ["Model", "Stage", "Tokens a rank", *memory_header],
        [
            [model, row["stage"], f"{row['tokens']:,}", *memory_cells(row)]
            for model, result in results.items()
            for row in result["memory"]
        ],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    data = os.environ.get("KGTRAIN_DATA", ROOT.parent / "shared/data")
    parser.add_argument("--data", type=Path, default=data, help="the folder of real data sets")
    parser.add_argument("--steps", type=int, default=5, help="counts are their median, and memory their peak")
    parser.add_argument("--tokens", type=int, nargs="*", default=[1500, 3000, 6000, 9000, 12000])
    parser.add_argument("--ranks", type=int, default=1, help="for the table of memory by tokens")
    parser.add_argument("--settings", nargs="*", default=[], help="likewise, such as sharding=parameters")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        results = {
            model: measure(stages, options) for model, stages in prepare(options, Path(folder)).items()
        }
    if options.json:
        print(json.dumps(results, indent=2))
    else:
        print_tables(results)


if __name__ == "__main__":
    main()
