"""Settings for comparing runs of configs/tiny.yaml across layouts and devices."""

from support.models import probe
from support.programs import ROOT

STAGES = ["pretrain", "finetune", "planner", "realizer"]
MODES = ["none", "optimizer", "gradients", "parameters"]


def for_stages(setting, stages=STAGES):
    return [f"stages.{stage}.{setting}" for stage in stages]


def micro(tokens):
    return for_stages(f"micro_batch_tokens={tokens}")


def comparable_settings(folder):
    """Those under which every gradient counts and rounding decides nothing. It writes weights to `folder`."""
    # `graft` starts at zero, which would hide most of the graph layers' gradients.
    graph = {"encoder": True, "decoder": True}
    model = ROOT / "samples/models/tiny-bart"
    probe(folder, model=model, pretrained=False, graph=graph, random_graph=True, weights=True)
    start = for_stages(f"init_from={folder / 'probe.h5'}", ["pretrain", "finetune"])
    # Rounding can tip one of the planner's ties, so the realizer reads the triples in file order.
    return [*start, "stages.realizer.order=file", *for_stages("learning_rate=1e-3")]
