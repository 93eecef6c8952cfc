"""Whole runs of configs/tiny.yaml, and what they leave behind."""

import json

import h5py
import torch

from support.programs import read_jsonl, run

ONLY_REALIZER = [
    f"stages.{stage}=null" for stage in ("graph", "ground", "transe", "pretrain", "finetune", "planner")
]


def run_tiny(output, *settings, **options):
    arguments = ["configs/tiny.yaml", f"output={output}", "log_every=1", *settings]
    return run("kgtrain", "run", *arguments, **options)


def generate(stage, file, *flags, precision="fp32", **options):
    return run("kgtrain", "generate", stage, "--input", file, "--precision", precision, *flags, **options)


def generate_json(*arguments, **options):
    return [json.loads(line) for line in generate(*arguments, "--json", **options).stdout.splitlines()]


def curve(stage_folder, field="loss"):
    return [line[field] for line in read_jsonl(stage_folder / "metrics.jsonl") if field in line]


def read_tensors(path, group=""):
    """The data sets below a group of an HDF5 file, by their names within it."""
    tensors = {}

    def keep(name, item):
        if isinstance(item, h5py.Dataset):
            tensors[name] = torch.from_numpy(item[()])

    with h5py.File(path) as file:
        (file[group] if group else file).visititems(keep)
    return tensors
