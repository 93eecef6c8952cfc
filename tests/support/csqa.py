"""Runs of configs/csqa.yaml on the samples, with a tiny random RoBERTa."""

import json

from support.programs import ROOT, run

SAMPLES = ROOT / "samples"
DEV = SAMPLES / "commonsenseqa/dev.jsonl"
CHOOSERS = ["without_context", "with_context"]


def both(setting):
    return [f"stages.{stage}.{setting}" for stage in CHOOSERS]


def arguments(output, *settings):
    questions = "train: commonsenseqa/train.jsonl, dev: commonsenseqa/dev.jsonl"
    model = "model: models/tiny-roberta, pretrained: false"
    training = "batch_size: 4, learning_rate: 1e-3, evaluate_every: 3"
    return [
        *("run", "configs/csqa.yaml", "data=samples", f"output={output}", "log_every=1", "precision=fp32"),
        f"stages.context={{{questions}, steps: 5, batch_size: 16, max_tokens: 24}}",
        *(f"stages.{stage}={{{questions}, {model}, {training}}}" for stage in CHOOSERS),
        *settings,
    ]


def run_study(output, *settings, **options):
    return run("kgtrain", *arguments(output, *settings), **options)


def result(stage):
    return json.loads((stage / "result.json").read_text())
