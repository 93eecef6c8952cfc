"""Settings for comparing runs of configs/tiny.yaml across layouts and devices."""

import shutil

from support.models import probe
from support.programs import ROOT

STAGES = ["pretrain", "finetune", "planner", "realizer"]
MODES = ["none", "optimizer", "gradients", "parameters"]


def for_stages(setting, stages=STAGES):
    return [f"stages.{stage}.{setting}" for stage in stages]


def micro(tokens):
    return for_stages(f"micro_batch_tokens={tokens}")


def little_work(folder):
    """Small batches and dev sets, for runs that many layouts repeat. It writes the sets to `folder`."""
    samples = ROOT / "samples"
    webnlg = shutil.copytree(samples / "webnlg/release", folder / "webnlg")
    for file in webnlg.glob("dev/[234]triples.xml"):
        file.unlink()
    sets = (samples / "commongen/commongen.dev.jsonl").read_text().splitlines(keepends=True)
    (folder / "dev.jsonl").write_text("".join(sets[:5]))
    return [
        f"stages.realizer.webnlg={webnlg}",
        f"stages.finetune.dev={folder / 'dev.jsonl'}",
        "stages.pretrain.dev_sets=4",
        *for_stages("batch_size=5", ["pretrain", "finetune", "realizer"]),
    ]


def comparable_settings(folder):
    """Those under which every gradient counts and rounding decides nothing. It writes weights to `folder`."""
    # `graft` starts at zero, which would hide most of the graph layers' gradients.
    graph = {"encoder": True, "decoder": True}
    model = ROOT / "samples/models/tiny-bart"
    probe(folder, model=model, pretrained=False, graph=graph, random_graph=True, weights=True)
    start = for_stages(f"init_from={folder / 'probe.h5'}", ["pretrain", "finetune"])
    # Rounding can tip one of the planner's ties, so the realizer reads the triples in file order.
    return [*start, "stages.realizer.order=file", *for_stages("learning_rate=1e-3")]
