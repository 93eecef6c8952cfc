"""TransE on FB15k-237 beside plain PyTorch, PyKEEN and PyTorch-BigGraph, in fp32 on the same cores."""

import argparse
import gzip
import itertools
import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import torch
from contenders import CORES, print_table, train_stage
from transe_peers import BATCH, MARGIN, PEERS, Progress, Shape

CONFIG = "configs/transe-fb15k237.yaml"
SPEED_SHAPES = [Shape(1024, 1, 64), Shape(1024, 2, 64)]
QUALITY_SHAPE = Shape(256, 2, 64)
TARGET_MRR = 0.25
TIMED_SECONDS = 4


class Dataset:
    def __init__(self, folder: Path) -> None:
        self.train, self.valid, test = (
            self.read(folder / f"{name}2id.txt.gz") for name in ("train", "valid", "test")
        )
        known = torch.cat([self.train, self.valid, test])
        self.entity_count = int(known[:, [0, 2]].max()) + 1
        self.answers: dict[tuple[int, int, bool], list[int]] = defaultdict(list)
        for head, relation, tail in known.tolist():
            self.answers[head, relation, True].append(tail)
            self.answers[tail, relation, False].append(head)

    @staticmethod
    def read(file: Path) -> torch.Tensor:
        numbers = gzip.decompress(file.read_bytes()).split()[1:]
        return torch.tensor(list(map(int, numbers))).view(-1, 3)[:, [0, 2, 1]]

    def mrr(self, model: Progress, norm: int) -> float:
        """Filtered, of the validation triples' heads and tails, with ties counted against."""
        ranks = []
        for chunk, forward in itertools.product(self.valid.split(1024), (True, False)):
            kept, relation, answer = (chunk if forward else chunk.flip(1)).T
            points = model.entities[kept] + (model.to_tail if forward else model.to_head)[relation]
            distances = torch.cdist(points, model.entities, p=norm)
            own = distances.gather(1, answer[:, None])
            for row, question in zip(
                distances, zip(kept.tolist(), relation.tolist(), strict=True), strict=True
            ):
                row[self.answers[*question, forward]] = torch.inf
            ranks.append(1 + (distances <= own).sum(1))
        return float(torch.cat(ranks).reciprocal().mean())


def our_settings(data: Path, shape: Shape) -> list[str]:
    stage = {"dimensions": shape.dimensions, "norm": f"l{shape.norm}", "negatives": shape.negatives}
    stage |= {"margin": MARGIN[shape.norm], "batch_size": BATCH, "negative_groups": 4, "decay": "none"}
    stage["learning_rate"] = 8
    return [f"data={data}", *(f"stages.transe.{key}={value}" for key, value in stage.items())]


def our_rate(data: Path, shape: Shape) -> float:
    with tempfile.TemporaryDirectory() as output:
        steps = train_stage(CONFIG, "transe", 300, Path(output), our_settings(data, shape), CORES, 1)[1:]
    return float(BATCH * len(steps) / sum(step["seconds"] for step in steps))


def peer_rate(training: Iterator[Progress]) -> float:
    next(training)
    positives, seconds = 0, 0.0
    while seconds < TIMED_SECONDS:
        progress = next(training)
        positives, seconds = positives + progress.positives, seconds + progress.seconds
    return positives / seconds


def compare_speed(data: Path, dataset: Dataset, rounds: int) -> None:
    rows = []
    for shape in SPEED_SHAPES:
        rates = defaultdict(list)
        for _ in range(rounds):
            rates["kgtrain"].append(our_rate(data, shape))
            for name, peer in PEERS.items():
                if shape.norm == 2 or name != "PyTorch-BigGraph":
                    rates[name].append(peer_rate(peer(dataset.train, shape, dataset.entity_count)))
            print(shape, dict(rates), file=sys.stderr)
        medians = {name: statistics.median(values) for name, values in rates.items()}
        rows += [
            [str(shape), name, f"{rate:,.0f}", f"{medians['kgtrain'] / rate:.1f}"]
            for name, rate in medians.items()
        ]
    print_table(["Work", "Trainer", "Positives a second", "kgtrain's times that"], rows)


def our_scores(data: Path) -> Iterator[tuple[float, float]]:
    """Seconds of training, without those of scoring, and the MRR by then."""
    settings = [*our_settings(data, QUALITY_SHAPE), "stages.transe.evaluate_every=250"]
    with tempfile.TemporaryDirectory() as output:
        lines = train_stage(CONFIG, "transe", 2001, Path(output), settings, CORES, 1)
    seconds = 0.0
    for line in lines:
        seconds += line["seconds"]
        if "mrr" in line:
            yield seconds, line["mrr"]


def peer_scores(training: Iterator[Progress], dataset: Dataset) -> Iterator[tuple[float, float]]:
    """Scored whenever the time has grown by half."""
    seconds, due = 0.0, 2.0
    for progress in training:
        seconds += progress.seconds
        if seconds >= due:
            due = 1.5 * seconds
            yield seconds, dataset.mrr(progress, QUALITY_SHAPE.norm)


def compare_quality(data: Path, dataset: Dataset, limit: float) -> None:
    contenders = {"kgtrain": our_scores(data)}
    for name, peer in PEERS.items():
        contenders[name] = peer_scores(peer(dataset.train, QUALITY_SHAPE, dataset.entity_count), dataset)
    rows = []
    for name, scores in contenders.items():
        cells = ["", ""]
        for seconds, mrr in scores:
            cells[mrr >= TARGET_MRR] = f"{seconds:.1f} s ({mrr:.3f})"
            print(name, f"{seconds:.1f} s, MRR {mrr:.3f}", file=sys.stderr)
            if mrr >= TARGET_MRR or seconds > limit:
                break
        rows.append([name, *cells])
    print_table([str(QUALITY_SHAPE), f"Last below MRR {TARGET_MRR}", "First at or above"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of real data sets")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--limit", type=float, default=120, help="seconds that a peer gets to reach the MRR")
    options = parser.parse_args()
    data = options.data.resolve()
    dataset = Dataset(data / "fb15k-237")
    torch.manual_seed(1)
    compare_speed(data, dataset, options.rounds)
    compare_quality(data, dataset, options.limit)


if __name__ == "__main__":
    main()
