"""Training with device=cuda follows the CPU, on any layout, and repeats itself bit for bit."""

import json

import pytest
from support.csqa import CHOOSERS, both, result, run_study
from support.gpus import gpus, simulated_gpus
from support.jobs import last_tensors
from support.layouts import MODES, STAGES, for_stages, little_work, micro
from support.programs import read_jsonl, run
from support.runs import curve, run_tiny

SCORES = {"transe": "mrr", "planner": "dev_accuracy"}
TEXT_STAGES = ["pretrain", "finetune", "realizer"]
LAYOUTS = {
    **{f"{mode}-{ranks}": (ranks, [f"sharding={mode}"]) for mode in MODES for ranks in (1, 2, 3, 4)},
    **{f"{mode}-groups": (4, [f"sharding={mode}", "shard_group=2"]) for mode in MODES[1:]},
    "recompute": (2, ["sharding=parameters", *for_stages("recompute=true"), *micro(90)]),
}


def assert_follows(runs, ours, reference):
    for stage in runs.TRAINING_STAGES:
        assert len(curve(ours / stage)) == runs.STEPS
        for field in ("loss", "grad_norm", SCORES.get(stage, "dev_loss")):
            expected = curve(reference / stage, field)
            assert expected and curve(ours / stage, field) == pytest.approx(expected, rel=1e-4), (
                stage,
                field,
            )


def device_of(output):
    return [event["device"] for event in read_jsonl(output / "events.jsonl") if event["event"] == "layout"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_follows_the_cpu(runs, layout):
    ranks, settings = LAYOUTS[layout]
    ours = runs("cuda", *settings, ranks=ranks)
    assert device_of(ours) == ["cuda"]
    assert_follows(runs, ours, runs("cpu"))


def test_a_narrow_softmax_and_a_rank_without_examples(runs):
    settings = [*for_stages("softmax_over=targets", TEXT_STAGES), *for_stages("batch_size=2")]
    assert_follows(runs, runs("cuda", *settings, "sharding=parameters", ranks=3), runs("cpu", *settings))


def test_no_kernel_races_or_strays_in_a_whole_run(runs, tmp_path):
    settings = [
        *runs.common,
        f"output={tmp_path}",
        "precision=bf16",
        *for_stages("steps=1", runs.TRAINING_STAGES),
    ]
    log = run("checked_kgtrain", "run", "configs/tiny.yaml", *settings, env=simulated_gpus()).stderr
    assert "device: cuda" in log and "every stage is complete" in log


def test_the_plain_operators_follow_the_cpu(runs, tmp_path):
    settings = [*runs.common, "device=cuda", "sharding=optimizer"]
    run_tiny(tmp_path, *settings, ranks=2, env={**gpus(2), "KGTRAIN_OPERATORS": "plain"})
    assert_follows(runs, tmp_path, runs("cpu"))


def test_bf16_stays_near_fp32(runs):
    ours, expected = runs("cuda", "precision=bf16", "sharding=gradients", ranks=3), runs("cpu")
    for stage in TEXT_STAGES:
        assert curve(ours / stage) == pytest.approx(curve(expected / stage), rel=0.01)
        assert curve(ours / stage) != pytest.approx(curve(expected / stage), rel=1e-6)


@pytest.mark.parametrize(("stopped_on", "resumed_on"), [("cuda", "cpu"), ("cpu", "cuda")])
def test_each_stage_resumes_on_the_other_device(runs, tmp_path, stopped_on, resumed_on):
    for stage in runs.TRAINING_STAGES:
        runs.run(tmp_path, stopped_on, "--stop-at", f"{stage}:2", expect=75)
        assert "continuing at step 3" in runs.run(tmp_path, resumed_on, "--until", stage).stderr
    assert device_of(tmp_path) == [stopped_on, resumed_on] * len(runs.TRAINING_STAGES)
    assert_follows(runs, tmp_path, runs("cpu"))


@pytest.mark.parametrize(
    ("precision", "mode", "ranks"), [("fp32", "parameters", 2), ("bf16", "gradients", 3)]
)
def test_a_second_run_and_a_resumed_one_have_the_same_bits(runs, tmp_path, precision, mode, ranks):
    settings = [*([] if precision == "fp32" else ["precision=bf16"]), f"sharding={mode}"]
    runs.run(tmp_path / "again", "cuda", *settings, ranks=ranks)
    for stage in runs.TRAINING_STAGES:
        runs.run(tmp_path / "resumed", "cuda", *settings, "--stop-at", f"{stage}:2", ranks=ranks, expect=75)
    runs.run(tmp_path / "resumed", "cuda", *settings, ranks=ranks)
    first = runs("cuda", *settings, ranks=ranks)
    for output in (tmp_path / "again", tmp_path / "resumed"):
        for stage in runs.TRAINING_STAGES:
            assert curve(output / stage) == curve(first / stage), (output.name, stage)
            assert last_tensors(output / stage) == last_tensors(first / stage), (output.name, stage)


def test_the_commonsenseqa_stages_follow_the_cpu_and_repeat(runs, tmp_path):
    settings = [f"stages.context.generator={runs('cpu') / 'finetune'}", *both("steps=4")]
    settings += [
        "stages.context.max_tokens=6",
        "stages.context.steps=2",
        "stages.with_context.frozen_layers=1",
    ]
    run_study(tmp_path / "cpu", *settings)
    for name in ("first", "second"):
        run_study(tmp_path / name, *settings, "device=cuda", "sharding=parameters", ranks=2, env=gpus(2))
    for stage in CHOOSERS:
        ours, expected = tmp_path / "first" / stage, tmp_path / "cpu" / stage
        assert curve(ours) == pytest.approx(curve(expected), rel=1e-4) and len(curve(ours)) == 4
        assert result(ours)["dev_accuracy"] == result(expected)["dev_accuracy"]
        assert last_tensors(ours) == last_tensors(tmp_path / "second" / stage)


def test_the_shipped_tiny_configuration_with_samples_and_a_trace(tmp_path, tmp_path_factory):
    short = [*for_stages("steps=3", ["transe", *STAGES]), *little_work(tmp_path_factory.mktemp("data"))]
    log = run_tiny(
        tmp_path, *short, "trace.from_step=2", "trace.steps=1", ranks=2, env=simulated_gpus()
    ).stderr
    assert "simulated" in log.splitlines()[0]
    assert "simulated" in (tmp_path / "job.log").read_text().splitlines()[0]
    assert "device: cuda (simulated GPU); precision: bf16" in log
    assert read_jsonl(tmp_path / "realizer/samples.jsonl")

    events = json.loads((tmp_path / "realizer/trace.json").read_text())["traceEvents"]
    gpu_tracks = {event["tid"] for event in events if event.get("args") == {"name": "GPU"}}
    assert len(gpu_tracks) == 2
    for track in gpu_tracks:
        names = {event["name"] for event in events if event["ph"] == "X" and event["tid"] == track}
        assert {"encoder.block.0", "reduce-scatter", "optimizer"} <= names


def test_each_stage_has_its_own_peak_memory(runs):
    large = ["stages.transe.batch_size=20000", "--until", "pretrain"]
    output = runs("cuda", *large)
    transe, pretrain = (curve(output / stage, "peak_memory_bytes")[0] for stage in ("transe", "pretrain"))
    assert 0 < pretrain < transe


def test_transe_with_l1_does_not_hold_every_pairs_difference(runs):
    positives, negatives, width = 1024, 128, 256
    sizes = json.dumps(
        {
            "norm": "l1",
            "steps": 1,
            "hold_out": 0,
            "batch_size": positives,
            "negatives": negatives,
            "dimensions": width,
        }
    )
    ours, expected = (
        runs(device, f"stages.transe={sizes}", "--until", "transe") / "transe" for device in ("cuda", "cpu")
    )
    assert curve(ours, "grad_norm") == pytest.approx(curve(expected, "grad_norm"), rel=1e-4)
    assert curve(ours, "peak_memory_bytes")[0] < positives * negatives * width * 4 / 4


@pytest.mark.parametrize(("layer", "ranks"), [("cluster", 3), ("shards", 2), ("kg_partition", 2)])
def test_the_unit_tests_that_take_a_device(layer, ranks):
    printed = run(f"{layer}_test", "--gtest_brief=1", ranks=ranks, env=gpus(ranks)).stdout
    assert "[  PASSED  ]" in printed and "needs a GPU" not in printed
