"""The peak memory of real steps of `kgtrain run`, against `kgtrain plan`."""

import json
from pathlib import Path

from .commands import Commands
from .launchers import Launcher
from .models import Model
from .tiny_runs import STOPPED, read_metrics
from .verdicts import Failed

# The plan over the peak. A GPU's plan must never be too low, since `sharding: auto` trusts it.
PLAN_BOUNDS = {"cuda": (1.0, 1.25), "cpu": (0.85, 1.15)}


def judge_plan(planned: int, peak: int, device: str) -> str:
    least, most = PLAN_BOUNDS[device]
    figures = (
        f"peak {peak / 2**30:.2f} GiB, plan {planned / 2**30:.2f} GiB: {planned / peak - 1:+.0%}, "
        f"where {least - 1:+.0%} to {most - 1:+.0%} is allowed"
    )
    if not least <= planned / peak <= most:
        raise Failed(figures)
    return figures


def plan_and_peak(launch: Launcher, folder: Path, tokens: int, commands: Commands) -> tuple[int, int]:
    """For the stage of tiny.yaml that trains such a model, with micro-batches of so many tokens."""
    config = json.loads((folder / "config.json").read_text())
    if config["model_type"] == "t5":
        stage, unused = "realizer", ["graph", "ground", "transe", "pretrain", "finetune", "planner"]
        settings = ["stages.realizer.order=file", f"stages.realizer.batch_size={tokens // 32}"]
    else:
        stage, unused = "pretrain", ["finetune", "planner", "realizer"]
        settings = [
            f"stages.transe.dimensions={config['d_model']}",
            f"stages.pretrain.batch_size={tokens // 8}",
        ]
    # Those batches fill several micro-batches, since a plan is for full ones.
    settings += [f"stages.{stage}.micro_batch_tokens={tokens}", f"stages.{stage}.model={folder}"]
    settings += [f"stages.{name}=null" for name in unused]
    output = commands.folder / f"run-{folder.name}"
    tiny = ["tiny", f"device={launch.device}", f"output={output}", "sharding=none", "log_every=1", *settings]

    plan = json.loads(commands.run(launch("kgtrain", "plan", *tiny, "--ranks", "1", "--json")))
    if stage == "pretrain":
        commands.run(launch("kgtrain", "run", *tiny, "--until", "transe"))
    commands.run(
        launch("kgtrain", "run", *tiny, "checkpoint.enabled=false", "--stop-at", f"{stage}:2"), STOPPED
    )
    return plan["stages"][0]["modes"]["none"]["peak_bytes"], read_metrics(output / stage)[-1][
        "peak_memory_bytes"
    ]


def stays_within_its_plan(launch: Launcher, model: Model, tokens: int, commands: Commands) -> str:
    launch.require_device(commands)
    planned, peak = plan_and_peak(launch, model.write(commands.folder), tokens, commands)
    if launch.device == "cpu":
        # A CPU's peak is resident memory, with CUDA's libraries in it. A tiny model shows how much they take.
        tiny_planned, tiny_peak = plan_and_peak(launch, model.sample_folder, tokens, commands)
        peak -= tiny_peak - tiny_planned
    return f"{tokens} tokens a micro-batch: {judge_plan(planned, peak, launch.device)}"
