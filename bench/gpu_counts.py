"""What a step of the papers' configurations asks of a GPU, and `kgtrain plan` beside its peak memory.

The steps are dry runs of the real stages on the simulated GPU, in bf16, on the real data. Transformers is
counted by the same rules, with BART-large for KG-BART, which it lacks.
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

import peer_counts
from contenders import ROOT, mpirun, print_table, run_until
from huggingface_hub import hf_hub_download
from workloads import commongen_pairs, make_batches, webnlg_pairs

Row = dict[str, Any]
# BART-large differs from BART-base in these alone, and a dry run needs no weights.
BART_LARGE = {
    "d_model": 1024,
    **{f"{stack}_layers": 12 for stack in ("encoder", "decoder")},
    **{f"{stack}_attention_heads": 16 for stack in ("encoder", "decoder")},
    **{f"{stack}_ffn_dim": 4096 for stack in ("encoder", "decoder")},
}

# Inputs, beams and steps.
SEARCH = (4, 5, 4)


def summary(steps: list[Row]) -> Row:
    """Median counts, and the largest memory. Working memory is the peak less the training state."""
    fields = ("examples", "tokens", "launches", "syncs", "moved_bytes", "misaligned_products")
    return {
        **{
            field: statistics.median_high(step[field] for step in steps)
            for field in fields
            if field in steps[0]
        },
        "peak_bytes": max(step["peak_bytes"] for step in steps),
        "working_bytes": max(step["peak_bytes"] - step["state_bytes"] for step in steps),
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
        return {"stage": self.name, **summary(self.count()), "planned_bytes": self.planned_bytes()}

    def memory(self, tokens: int, tokens_per_example: float, ranks: int, settings: list[str]) -> Row:
        """With micro-batches of `tokens`, and batches that fill about one on each rank."""
        examples = round(ranks * tokens / tokens_per_example)
        sizes = [
            f"stages.{self.name}.{size}"
            for size in (f"micro_batch_tokens={tokens}", f"batch_size={examples}")
        ]
        counted = summary(self.count(*sizes, *settings, ranks=ranks))
        planned = self.planned_bytes(*sizes, *settings, ranks=ranks)
        return {**counted, "stage": self.name, "tokens": tokens, "planned_bytes": planned}


def describe_bart_large(folder: Path) -> Path:
    folder.mkdir()
    for name in ("config.json", "vocab.json", "merges.txt"):
        shutil.copyfile(hf_hub_download("facebook/bart-base", name), folder / name)
    config = folder / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | BART_LARGE))
    return folder


def describe_narrow_t5_large(folder: Path) -> Path:
    """As deep as T5-large, which is all that a beam step's counts depend on."""
    config = shutil.copytree(ROOT / "samples/models/tiny-t5", folder) / "config.json"
    config.write_text(
        json.dumps(json.loads(config.read_text()) | {"num_layers": 24, "num_decoder_layers": 24})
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


def count_peer(model: str, pairs: list[tuple[str, str]], ours: Row, options: argparse.Namespace) -> Row:
    """On batches of the same data and sizes as ours."""

    def count(examples: int) -> Row:
        batches = make_batches(pairs, model, examples, options.steps, grouped=False)
        return {"examples": examples, **summary(peer_counts.count_training(model, batches))}

    examples = round(options.peer_tokens * ours["examples"] / ours["tokens"])
    return {**count(ours["examples"]), "memory": [{**count(examples), "tokens": options.peer_tokens}]}


def count_all(options: argparse.Namespace, folder: Path) -> dict[str, Row]:
    results = {model: measure(stages, options) for model, stages in prepare(options, folder).items()}
    t5, bart = results["t5-large"], results["kg-bart"]
    narrow = str(describe_narrow_t5_large(folder / "narrow-t5"))
    t5["beam_step"] = json.loads(mpirun(["count_beam_steps", narrow, *map(str, SEARCH)], 1, 1))
    if options.peer_tokens:
        t5["transformers"] = count_peer("google-t5/t5-large", webnlg_pairs(options.data), t5, options)
        t5["transformers"]["beam_step"] = peer_counts.count_beam_step(narrow, *SEARCH)
        bart["transformers"] = count_peer(
            str(folder / "bart-large"), commongen_pairs(options.data), bart, options
        )
    return results


def memory_cells(row: Row) -> list[str]:
    cells = [f"{row[field] / 2**30:.2f}" for field in ("working_bytes", "peak_bytes")]
    if planned := row.get("planned_bytes"):
        return [*cells, f"{planned / 2**30:.2f}", f"{planned / row['peak_bytes'] - 1:+.0%}"]
    return [*cells, "", ""]


def print_tables(ours: dict[str, Row]) -> None:
    results = {}
    for model, row in ours.items():
        results[model] = row
        if "transformers" in row:
            results[f"{model}, Transformers"] = row["transformers"]
    memory_header = ["Working GiB", "Peak GiB", "Planned", "Plan over peak"]
    fields = ("examples", "tokens", "launches", "syncs")
    print_table(
        ["Model", *(field.capitalize() for field in fields), "Moved GB", *memory_header],
        [
            [
                model,
                *(f"{row[field]:,}" if field in row else "" for field in fields),
                f"{row['moved_bytes'] / 1e9:.1f}",
                *memory_cells(row),
            ]
            for model, row in results.items()
        ],
    )
    print_table(
        ["A beam step", "Launches", "Syncs"],
        [
            [model, f"{step['launches']:,}", str(step["syncs"])]
            for model, row in results.items()
            if (step := row.get("beam_step"))
        ],
    )
    print_table(
        ["Model", "Stage", "Tokens a rank", *memory_header],
        [
            [model, row.get("stage", ""), f"{row['tokens']:,}", *memory_cells(row)]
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
    parser.add_argument(
        "--peer-tokens", type=int, default=9000, help="for Transformers' memory; 0 leaves it out"
    )
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        results = count_all(options, Path(folder))
    if options.json:
        print(json.dumps(results, indent=2))
    else:
        print_tables(results)


if __name__ == "__main__":
    main()
