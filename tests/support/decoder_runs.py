"""Runs of configs/tiny.yaml whose text stages have no graph, for models and settings that it lacks."""

from support.runs import run_tiny
from support.tiny_models import save_decoder_for_samples

TEXT_STAGES = ["finetune", "realizer"]
LORA = "lora={rank: 4, alpha: 8}"


def both(*settings):
    return [f"stages.{stage}.{setting}" for stage in TEXT_STAGES for setting in settings]


class DecoderRuns:
    """`finetune` and `realizer` on one tiny decoder, each run made once."""

    def __init__(self, folder):
        self.folder = folder
        self.model = save_decoder_for_samples(folder / "model")
        self.done = {}
        self.common = [
            f"stages.{stage}=null" for stage in ("graph", "ground", "transe", "pretrain", "planner")
        ]
        self.common += [
            "stages.finetune.graph={encoder: false, decoder: false}",
            "stages.realizer.order=file",
        ]
        self.common += [
            *both(f"model={self.model}", "pretrained=true"),
            "precision=fp32",
            "monitor.samples=0",
        ]

    def run(self, output, *settings, **options):
        return run_tiny(output, *self.common, *settings, **options)

    def __call__(self, *settings, ranks=1, env=None):
        key = (settings, ranks)
        if key not in self.done:
            output = self.folder / f"run-{len(self.done)}"
            self.run(output, *settings, ranks=ranks, env=env)
            self.done[key] = output
        return self.done[key]
