"""Both sides of the speed benchmark, on the same batches of random tokens and from random weights."""

import importlib.metadata
import importlib.util
import json
import math
import random
import statistics
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .commands import Commands
from .launchers import Launcher
from .models import SHIPPED, Model
from .verdicts import Failed, Skipped

# For each batch size. The first is not timed.
STEPS = {"cuda": 8, "cpu": 3}
FIRST_ORDINARY_TOKEN = 4


@dataclass
class Speed:
    launch: Launcher
    model: Model
    batch_sizes: list[int]
    # The least that Transformers' best time may be, over ours, at the last batch size.
    bar: float | None = None
    our_seconds: list[float] = field(default_factory=list)
    peer_seconds: dict[str, float] = field(default_factory=dict)  # At the last batch size, by setting.

    def batches(self) -> list[list[dict[str, list[int]]]]:
        draw = random.Random(1)
        vocabulary = range(FIRST_ORDINARY_TOKEN, self.model.shape["vocab_size"])

        def tokens(lengths: tuple[int, int]) -> list[int]:
            return draw.choices(vocabulary, k=draw.randint(*lengths))

        return [
            [
                {"source": tokens(self.model.source_tokens), "target": tokens(self.model.target_tokens)}
                for _ in range(size)
            ]
            for size in self.batch_sizes
            for _ in range(STEPS[self.launch.device])
        ]

    def train(self, commands: Commands, setting: str, *program: str | Path) -> dict[str, Any]:
        self.launch.require_device(commands)
        job = {
            "model": str(self.model.write(commands.folder)),
            "pretrained": False,
            "batches": self.batches(),
            "micro_batch_tokens": 2**20,  # The whole batch at once, as in Transformers.
            "setting": setting,
            "device": self.launch.device,
            "precision": "bf16" if self.launch.device == "cuda" else "fp32",
        }
        file = commands.folder / "job.json"
        file.write_text(json.dumps(job))
        result: dict[str, Any] = json.loads(commands.run(self.launch(*program, file)).splitlines()[-1])
        if not all(loss is not None and 0 < loss < math.inf for loss in result["losses"]):
            raise Failed(f"a loss is not a positive number: {result['losses']}")
        return result

    def medians(self, values: list[float]) -> list[float]:
        """One for each batch size."""
        steps = STEPS[self.launch.device]
        return [
            statistics.median(values[first + 1 : first + steps]) for first in range(0, len(values), steps)
        ]

    def ours(self, commands: Commands) -> str:
        result = self.train(commands, "none", "train_steps")
        self.our_seconds = self.medians(result["seconds"])
        rates = self.medians(
            [flops / took for flops, took in zip(result["flops"], result["seconds"], strict=True)]
        )
        best = result["matrix_rate"]
        parts = [
            f"batch {size}: {seconds * 1000:.0f} ms a step, {rate / 1e12:.3g} TFLOP/s, "
            f"{rate / best:.0%} of the matrix rate"
            for size, seconds, rate in zip(self.batch_sizes, self.our_seconds, rates, strict=True)
        ]
        rate = f"matrix rate {best / 1e12:.3g} TFLOP/s"
        return "; ".join([*parts, rate, f"peak {result['peak_bytes'] / 2**30:.1f} GiB"])

    def peer(self, setting: str, commands: Commands) -> str:
        if importlib.util.find_spec("transformers") is None:
            raise Skipped("this Python has no Transformers")
        result = self.train(
            commands, setting, "GLOO_SOCKET_IFNAME=lo", sys.executable, SHIPPED / "bench/peer.py"
        )
        medians = self.medians(result["seconds"])
        self.peer_seconds[setting] = medians[-1]
        parts = []
        for index, seconds in enumerate(medians):
            ratio = f", {seconds / self.our_seconds[index]:.2f} times kgtrain's" if self.our_seconds else ""
            parts.append(f"batch {self.batch_sizes[index]}: {seconds * 1000:.0f} ms a step{ratio}")
        version = f"Transformers {importlib.metadata.version('transformers')}"
        return "; ".join([*parts, f"peak {result['peak_bytes'] / 2**30:.1f} GiB", version])

    def against_the_bar(self, _: Commands) -> str:
        if self.bar is None:
            raise Skipped("the bar is for a GPU")
        if not self.our_seconds or not self.peer_seconds:
            raise Skipped("needs the times of both sides")
        setting, seconds = min(self.peer_seconds.items(), key=lambda item: item[1])
        ratio = seconds / self.our_seconds[-1]
        figures = (
            f"batch {self.batch_sizes[-1]}: {ratio:.2f} times Transformers' best ({setting}, "
            f"of {' and '.join(self.peer_seconds)}), where the bar is {self.bar:g}"
        )
        if ratio < self.bar:
            raise Failed(figures)
        return figures
