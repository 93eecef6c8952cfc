"""Batches of one model, and the times that each contender took to train on them."""

import argparse
import statistics
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from contenders import run_job
from workloads import Batch


@dataclass(frozen=True)
class Contender:
    side: str
    setting: str
    ranks: int
    threads: int
    pieces: int = 0  # Of a batch, in exact mode.

    def __str__(self) -> str:
        exact = f", exact in {self.pieces} pieces" if self.pieces else ""
        return f"{self.side} {self.setting}{exact}, {self.ranks} x {self.threads} cores"


@dataclass
class Work:
    name: str
    model: str
    batches: list[Batch]
    contenders: list[Contender]
    lora: dict[str, int] | None = None
    runs: dict[Contender, list[dict[str, Any]]] = field(default_factory=lambda: defaultdict(list))

    def measure(self, contender: Contender, options: argparse.Namespace) -> None:
        # torch.compile meets each batch's shapes once before it is timed.
        batches = self.batches + self.batches[1:] if contender.setting.endswith("+compile") else self.batches
        job: dict[str, Any] = {"model": self.model, "batches": batches, "setting": contender.setting}
        job |= {"device": options.device, "precision": options.precision, "pieces": contender.pieces}
        if contender.side == "peer" and options.peer_precision:
            job["precision"] = options.peer_precision
        if self.lora:
            job["lora"] = self.lora
        self.runs[contender].append(run_job(contender.side, job, contender.ranks, contender.threads))
        print(f"{self.name}: {contender}: {self.rates(contender)[-1]:.1f} examples/s", file=sys.stderr)

    def rates(self, contender: Contender) -> list[float]:
        """Examples a second in each round. The first step warms up, and torch.compile's first pass too."""
        timed = self.batches[1:]
        return [sum(map(len, timed)) / sum(run["seconds"][-len(timed) :]) for run in self.runs[contender]]

    def rate(self, contender: Contender) -> float:
        return statistics.median(self.rates(contender))

    def flop_rate(self, contender: Contender) -> float:
        ours = next(runs[0] for who, runs in self.runs.items() if who.side == "kgtrain")
        return float(self.rate(contender) * sum(ours["flops"][1:]) / sum(map(len, self.batches[1:])))

    def peak(self, contender: Contender) -> float:
        return float(statistics.median(run["peak_bytes"] for run in self.runs[contender]))

    def fastest_peer(self) -> Contender:
        return max((who for who in self.runs if who.side == "peer"), key=self.rate)
