"""A run is the same on any number of ranks, in any sharding mode and with any micro-batch size."""

import json
import shutil

import pytest
import torch
from support.layouts import MODES, STAGES, comparable_settings, for_stages, little_work, micro
from support.models import assert_same_gradients
from support.programs import run
from support.runs import curve, read_tensors, run_tiny


class Runs:
    """Trains the four neural stages, with dropout, on copies of one graph and one set of vectors."""

    def __init__(self, folder):
        self.folder = folder
        self.done = {}
        run_tiny(folder / "start", "--until", "transe")
        self.common = [*comparable_settings(folder), *little_work(folder), *for_stages("batch_size=8")]

    def __call__(self, *settings, ranks=1, precision="fp32", operators="tuned", again=False):
        key = (settings, ranks, precision, operators, again)
        if key not in self.done:
            output = self.folder / f"run-{len(self.done)}"
            shutil.copytree(self.folder / "start", output, dirs_exist_ok=True)
            env = {"KGTRAIN_OPERATORS": operators, "OMP_NUM_THREADS": "2" if ranks == 1 else "1"}
            run_tiny(output, *self.common, *settings, f"precision={precision}", ranks=ranks, env=env)
            self.done[key] = output
        return self.done[key]


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    return Runs(tmp_path_factory.mktemp("layouts"))


def assert_same_run(ours, reference, tolerance=1e-4):
    for stage in STAGES:
        for field in ("loss", "grad_norm", "dev_loss"):
            expected = curve(reference / stage, field)
            assert curve(ours / stage, field) == pytest.approx(expected, rel=tolerance), (stage, field)
        assert len(curve(ours / stage)) == 30
        assert curve(ours / stage, "tokens") == curve(reference / stage, "tokens")


def test_a_softmax_over_the_targets_is_the_same_on_any_layout(runs):
    stages = ["pretrain", "finetune", "realizer"]
    narrow = for_stages("softmax_over=targets", stages)
    assert_same_run(runs(*narrow, "sharding=parameters", *micro(90), ranks=3), runs(*narrow))
    for stage in stages:
        assert curve(runs(*narrow) / stage)[0] < curve(runs() / stage)[0]
        assert json.loads((runs(*narrow) / stage / "result.json").read_text())["softmax_tokens"] > 0


RECOMPUTE = for_stages("recompute=true")
# 3 ranks divide no tensor. 90 tokens give the ranks unequal numbers of micro-batches.
LAYOUTS = {
    **{f"{mode}-{ranks}": (ranks, [f"sharding={mode}"]) for mode in MODES for ranks in (2, 3, 4)},
    "parameters-1": (1, ["sharding=parameters"]),
    **{f"{mode}-groups": (4, [f"sharding={mode}", "shard_group=2", *micro(200)]) for mode in MODES[1:]},
    "host-groups": (2, ["sharding=parameters", "shard_group=host"]),
    "recompute": (1, [*RECOMPUTE, *micro(200)]),
    "recompute-parameters": (3, ["sharding=parameters", *RECOMPUTE, *micro(90)]),
    "micro-none": (2, ["sharding=none", *micro(90)]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_thirty_steps_equal_the_one_rank_run(runs, layout):
    ranks, settings = LAYOUTS[layout]
    assert_same_run(runs(*settings, ranks=ranks), runs())


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_gradient_of_the_first_step_equals_the_one_rank_run(runs, layout):
    ranks, settings = LAYOUTS[layout]
    one_step = [*for_stages("steps=1"), *for_stages("clip_norm=0")]
    for stage in STAGES:
        # After one step, Adam's first moment is the gradient times a constant.
        ours, expected = (
            {
                name: value
                for name, value in read_tensors(file, "optimizer").items()
                if name.endswith("exp_avg")
            }
            for output in (runs(*settings, *one_step, ranks=ranks), runs(*one_step))
            for file in [output / stage / "checkpoints/step-00000001.h5"]
        )
        assert_same_gradients(ours, expected)
        if stage == "finetune":
            assert all(
                value.any() for name, value in expected.items() if ".graph." in name and "bias" not in name
            )


def test_the_path_that_cuda_takes_gives_the_same_run(runs):
    assert_same_run(runs("sharding=parameters", ranks=2, operators="plain"), runs())


@pytest.mark.parametrize("mode", MODES)
def test_fewer_examples_than_ranks(runs, mode):
    small = [*for_stages("batch_size=2"), "stages.pretrain.dev_sets=1"]
    assert_same_run(runs(*small, f"sharding={mode}", ranks=3), runs(*small))


def test_a_prime_sized_data_set_over_several_epochs(runs):
    prime = ["stages.pretrain.sets=97", "stages.pretrain.dev_sets=7"]
    ours = runs(*prime, "sharding=parameters", ranks=3)
    assert_same_run(ours, runs(*prime))
    assert curve(ours / "pretrain", "examples")[:14] == [8] * 12 + [1, 8]


@pytest.mark.parametrize("layout", ["optimizer-2", "parameters-groups"])
def test_bf16_losses_agree_within_one_percent(runs, layout):
    ranks, settings = LAYOUTS[layout]
    ours, expected = runs(*settings, ranks=ranks, precision="bf16"), runs(precision="bf16")
    for stage in STAGES:
        assert curve(ours / stage) == pytest.approx(curve(expected / stage), rel=0.01)
    assert curve(expected / "realizer") != curve(runs() / "realizer")


@pytest.mark.parametrize(("layout", "precision"), [("gradients-3", "fp32"), ("parameters-groups", "bf16")])
def test_the_same_layout_twice_is_bit_identical(runs, layout, precision):
    ranks, settings = LAYOUTS[layout]
    outputs = [runs(*settings, ranks=ranks, precision=precision, again=again) for again in (False, True)]
    for stage in STAGES:
        assert curve(outputs[0] / stage) == curve(outputs[1] / stage)
        first, second = (
            read_tensors(output / stage / "checkpoints/step-00000030.h5", "model") for output in outputs
        )
        assert all(torch.equal(first[name], second[name]) for name in first)


def test_dropout_is_on_in_these_runs(runs):
    without = runs(*for_stages("dropout=0", ["pretrain", "finetune", "realizer"]))
    for stage in ("pretrain", "finetune", "realizer"):
        assert curve(without / stage)[0] != pytest.approx(curve(runs() / stage)[0], rel=1e-5)


def plan(*settings, ranks, config="configs/tiny.yaml"):
    return json.loads(run("kgtrain", "plan", config, *settings, "--ranks", ranks, "--json").stdout)


def test_a_plan_counts_the_bytes_of_each_mode(runs):
    stage = plan("precision=bf16", ranks=4)["stages"][-1]
    count = sum(
        value.numel()
        for value in read_tensors(runs() / "realizer/checkpoints/step-00000030.h5", "model").values()
    )
    assert stage["parameters"] == pytest.approx(count, rel=0.01)
    # ZeRO's table, with fp32 gradients: bytes a parameter kept, and sent.
    expected = {"none": (18, 6), "optimizer": (9, 4.5), "gradients": (6, 4.5), "parameters": (4, 6)}
    for mode, (kept, sent) in expected.items():
        assert stage["modes"][mode]["state_bytes"] == pytest.approx(kept * count, rel=0.01)
        assert stage["modes"][mode]["traffic_bytes"] == pytest.approx(sent * count, rel=0.01)


@pytest.mark.parametrize(
    ("gib", "mode"), [(40, "optimizer"), (6.5, "gradients"), (4, "parameters"), (2, None)]
)
def test_auto_takes_the_cheapest_mode_that_fits(gib, mode):
    settings = [f"memory_gib={gib}", "precision=bf16", "stages.realizer.micro_batch_tokens=512"]
    stage = plan(*settings, ranks=4, config="configs/p2.yaml")["stages"][0]
    assert stage.get("sharding") == mode
    assert mode or "ranks with as much memory each" in stage["problem"]


def test_a_run_that_cannot_fit_says_so_before_it_starts(tmp_path):
    huge = ["stages.realizer.micro_batch_tokens=10000000", "memory_gib=4"]
    error = run_tiny(tmp_path / "run", *huge, expect=2, ranks=2).stderr
    assert "realizer" in error and "a smaller micro_batch_tokens" in error
    assert not (tmp_path / "run/graph").exists()


def test_a_shard_group_must_divide_the_ranks(tmp_path):
    assert "does not divide the 3 ranks" in run_tiny(tmp_path, "shard_group=2", ranks=3, expect=2).stderr
