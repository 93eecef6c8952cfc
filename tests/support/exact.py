"""Runs of configs/tiny.yaml in exact mode, with a Llama and LoRA as a further stage."""

import json
import os

from support.layouts import STAGES, comparable_settings, for_stages, little_work
from support.programs import read_jsonl, run
from support.runs import run_tiny
from support.tiny_models import save_decoder_for_samples

TRAINING_STAGES = ["transe", *STAGES, "llama"]
STEPS = int(os.environ.get("KGTRAIN_EXACT_STEPS", "4"))


def digest(stage):
    return json.loads(run("kgtrain", "inspect", stage, "--json").stdout)["weights_digest"]


def outcome(output, stages=TRAINING_STAGES):
    """Each stage's weights, and every figure of its log that is no time or size."""
    fields = ("step", "loss", "grad_norm", "dev_loss", "dev_accuracy", "mrr", "recovered")
    return {
        stage: (
            digest(output / stage),
            [[line.get(field) for field in fields] for line in read_jsonl(output / stage / "metrics.jsonl")],
        )
        for stage in stages
    }


class ExactRuns:
    """Each run is made once. 6 pieces divide among neither 4 ranks nor 5."""

    def __init__(self, folder, *settings, steps=STEPS):
        self.folder = folder
        self.done = {}
        llama = {
            "task": "realizer",
            "model": str(save_decoder_for_samples(folder / "llama", family="llama")),
            "webnlg": str(folder / "webnlg"),
            "order": "file",
            "lora": {"rank": 4},
            "dropout": 0.1,
            "learning_rate": 1e-3,
        }
        self.common = [
            *comparable_settings(folder),
            *little_work(folder),
            f"stages.llama={json.dumps(llama)}",
        ]
        self.common += [
            *for_stages("batch_size=8", [*STAGES, "llama"]),
            *for_stages(f"steps={steps}", TRAINING_STAGES),
        ]
        self.common += ["exact=true", "pieces=6", "precision=bf16", "monitor.samples=0", *settings]

    def run(self, output, *settings, threads=1, env=None, **options):
        env = {"OMP_NUM_THREADS": str(threads), **(env or {})}
        return run_tiny(output, *self.common, *settings, env=env, timeout=300 + STEPS, **options)

    def __call__(self, *settings, ranks=1, threads=1, env=None):
        key = (settings, ranks, threads)
        if key not in self.done:
            output = self.folder / f"run-{len(self.done)}"
            self.run(output, *settings, ranks=ranks, threads=threads, env=env)
            self.done[key] = output
        return self.done[key]
