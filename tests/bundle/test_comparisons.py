"""The bundle's comparisons fail when they should."""

import json

import pytest
from checks.launchers import Launcher
from checks.memory import judge_plan
from checks.models import T5_LARGE
from checks.speed import Speed
from checks.tiny_runs import STAGES, STEPS, compare_checkpoints, compare_losses
from checks.verdicts import Failed, Skipped


def write_run(folder, last_losses=(4.0, 2.0), last_checkpoint=b"weights"):
    """Only the last stage differs between runs."""
    for stage in STAGES:
        losses, saved = (last_losses, last_checkpoint) if stage == STAGES[-1] else ((4.0, 2.0), b"weights")
        (folder / stage / "checkpoints").mkdir(parents=True)
        (folder / stage / "checkpoints" / f"step-{STEPS:08}.h5").write_bytes(saved)
        (folder / stage / "metrics.jsonl").write_text("".join(json.dumps({"loss": x}) + "\n" for x in losses))
    return folder


def test_close_losses_give_their_largest_difference(tmp_path):
    run, reference = write_run(tmp_path / "run", (4.0002, 2.00002)), write_run(tmp_path / "reference")
    assert compare_losses(run, reference, 1e-4) == pytest.approx(5e-5)
    with pytest.raises(Failed, match="step 1"):
        compare_losses(run, reference, 0)


@pytest.mark.parametrize(
    ("losses", "reason"),
    [
        ((4.0, 1.999), "step 2 is 1.999"),
        ((4.0, None), "step 2 is None"),
        ((4.0,), "1 steps"),
        ((), "0 steps"),
    ],
)
def test_a_wrong_or_missing_loss_fails(tmp_path, losses, reason):
    with pytest.raises(Failed, match=f"realizer.*{reason}"):
        compare_losses(write_run(tmp_path / "run", losses), write_run(tmp_path / "reference"), 1e-4)


def test_one_changed_byte_of_a_checkpoint_fails(tmp_path):
    reference = write_run(tmp_path / "reference")
    compare_checkpoints(write_run(tmp_path / "same"), reference)
    with pytest.raises(Failed, match="realizer"):
        compare_checkpoints(write_run(tmp_path / "other", last_checkpoint=b"weighty"), reference)


def test_a_gpus_plan_may_be_neither_low_nor_far_too_high():
    assert "+10%" in judge_plan(110, 100, "cuda")
    for planned in (99, 126):
        with pytest.raises(Failed):
            judge_plan(planned, 100, "cuda")


def test_speed_is_judged_against_the_peers_best_setting():
    speed = Speed(Launcher("cuda"), T5_LARGE, [16, 120], bar=2, our_seconds=[0.02, 0.1])
    with pytest.raises(Skipped):
        speed.against_the_bar(None)
    speed.peer_seconds["single"] = 0.3
    assert "3.00 times" in speed.against_the_bar(None)
    speed.peer_seconds["single+compile"] = 0.19
    with pytest.raises(Failed, match=r"1\.90 times Transformers' best \(single\+compile"):
        speed.against_the_bar(None)
