"""Real stages, stopped and resumed."""

import shutil

import pytest
from support.jobs import curve, last_tensors
from support.runs import run_tiny

STEPS = 14
# With 100 sets in batches of 16, step 10 is in the middle of pretraining's second epoch.
STOPS = {"transe": 10, "pretrain": 10, "planner": 10, "realizer": 10}
COMMON = [
    "precision=fp32",
    "stages.finetune=null",
    "stages.pretrain.sets=100",
    "stages.realizer.order=file",  # Rounding can tip one of the planner's ties.
    *(f"stages.{stage}.{setting}" for stage in STOPS for setting in (f"steps={STEPS}", "evaluate_every=4")),
]


@pytest.mark.parametrize("precision", ["fp32", "bf16"])
def test_a_resume_on_the_same_layout_is_bit_identical(tmp_path, precision):
    settings = [*COMMON, f"precision={precision}", "sharding=gradients"]
    run_tiny(tmp_path / "unbroken", *settings, ranks=2)
    for stage, step in STOPS.items():
        run_tiny(tmp_path / "resumed", *settings, "--stop-at", f"{stage}:{step}", ranks=2, expect=75)
    assert "continuing at step 11" in run_tiny(tmp_path / "resumed", *settings, ranks=2).stderr
    for stage in STOPS:
        assert curve(tmp_path / "resumed" / stage) == curve(tmp_path / "unbroken" / stage), stage
        assert last_tensors(tmp_path / "resumed" / stage) == last_tensors(tmp_path / "unbroken" / stage), (
            stage
        )


@pytest.mark.parametrize("stage", ["transe", "pretrain"])
def test_saved_on_four_ranks_and_resumed_on_others(tmp_path, stage):
    saved, until = tmp_path / "saved", ["--until", stage]
    run_tiny(tmp_path / "unbroken", *COMMON, *until)
    run_tiny(saved, *COMMON, "sharding=parameters", "--stop-at", f"{stage}:10", ranks=4, expect=75)
    for ranks, layout in [
        (1, ["sharding=none"]),
        (3, ["sharding=optimizer", "stages.pretrain.micro_batch_tokens=90"]),
    ]:
        resumed = shutil.copytree(saved, tmp_path / f"on-{ranks}")
        assert "continuing at step 11" in run_tiny(resumed, *COMMON, *layout, *until, ranks=ranks).stderr
        ours, expected = curve(resumed / stage), curve(tmp_path / "unbroken" / stage)
        assert len(ours) == STEPS
        for line, expected_line in zip(ours, expected, strict=True):
            assert line == pytest.approx(expected_line, rel=1e-4)
