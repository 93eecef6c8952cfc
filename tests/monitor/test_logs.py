"""The job's logs, TensorBoard's files and the naming of stragglers."""

import math
import re
import signal
import socket
import time

import pytest
from support.programs import read_jsonl
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from tensorboard.backend.event_processing.event_file_loader import LegacyEventFileLoader

HOST = socket.gethostname()


def events(toy, name=None):
    return [line for line in read_jsonl(toy.output / "events.jsonl") if name in (None, line["event"])]


def test_the_logs_tell_the_story_of_two_jobs(toy):
    toy.run("--stop-at", "fit:8", ranks=2, env={"TOY_FAULT": "nan:1:3"}, expect=75)
    toy.run(ranks=3, env={"TOY_FAULT": "throw:2:12"}, expect=1)

    quiet = {"message", "server", "save", "straggler", "caught_up"}
    story = [
        (line["event"], line["stage"], line["rank"]) for line in events(toy) if line["event"] not in quiet
    ]
    assert story == [
        *[("start", "", 0), ("layout", "", 0), ("stage_start", "count", 0), ("stage_complete", "count", 0)],
        *[("stage_start", "fit", 0), ("skipped_step", "fit", 0), ("stop", "fit", 0)],
        *[("start", "", 0), ("layout", "", 0), ("stage_start", "fit", 0), ("resume", "fit", 0)],
        ("failure", "fit", 2),
    ]
    assert [line["ranks"] for line in events(toy, "layout")] == [2, 3]
    assert [line["step"] for line in events(toy, "save")][:2] == [5, 8]
    assert [(line["level"], line["step"]) for line in events(toy, "skipped_step")] == [("warning", 3)]
    assert all(line["host"] == HOST and abs(line["time"] - time.time()) < 300 for line in events(toy))

    job_log = (toy.output / "job.log").read_text().splitlines()
    assert len(job_log) == len(events(toy))
    assert re.fullmatch(rf"[\d-]+T[\d:.]+Z rank 2 \({HOST}\) \[fit\] error: the toy broke", job_log[-1])
    own = [(toy.output / f"ranks/rank-0000{rank}.log").read_text() for rank in range(3)]
    assert ["the toy broke" in log for log in own] == [False, False, True]
    assert [len(re.findall(r"step \d+: peak memory .* compute", log)) for log in own] == [11, 11, 3]


def test_logs_are_valid_again_after_a_kill_in_the_middle_of_a_line(toy):
    with toy.start(ranks=2) as job:
        toy.wait_for_checkpoint(job)
        job.signal_rank(0, signal.SIGKILL)
        job.finish()
    logs = ["events.jsonl", "job.log", "ranks/rank-00001.log", "fit/metrics.jsonl"]
    before = events(toy)
    for log in logs:
        with (toy.output / log).open("a") as file:
            file.write('{"cut sho')
    toy.run("stages.fit.steps=1000", ranks=2)
    assert not any("cut sho" in (toy.output / log).read_text() for log in logs)
    assert events(toy)[: len(before)] == before and len(events(toy, "start")) == 2


def test_a_refused_job_adds_nothing_to_the_logs(toy):
    toy.run()
    before = [(toy.output / name).read_text() for name in ("events.jsonl", "job.log", "status.json")]
    toy.run("seed=2", expect=2)
    assert [(toy.output / name).read_text() for name in ("events.jsonl", "job.log", "status.json")] == before


def test_a_log_that_cannot_be_written_does_not_stop_the_training(toy):
    (toy.output / "ranks").mkdir(parents=True)
    (toy.output / "ranks/rank-00000.log").symlink_to("/dev/full")
    assert toy.run().count("rank-00000.log: cannot write") == 1


def test_tensorboard_reads_the_metrics_with_no_step_doubled_by_a_resume(toy):
    toy.run("checkpoint.background=false", env={"TOY_FAULT": "throw:0:9"}, expect=1)
    watching = EventAccumulator(str(toy.fit / "tensorboard"), size_guidance={"scalars": 0}).Reload()
    assert [scalar.step for scalar in watching.Scalars("loss")] == list(range(1, 9))
    toy.run(ranks=2, env={"TOY_FAULT": "nan:0:7"})

    lines = read_jsonl(toy.fit / "metrics.jsonl")
    assert [line["step"] for line in lines] == list(range(1, 21))
    # Without the accumulator, which would hide doubled steps.
    (file,) = (toy.fit / "tensorboard").iterdir()
    written = [event for event in LegacyEventFileLoader(str(file)).Load() if event.HasField("summary")]
    for event, line in zip(written, lines, strict=True):
        found = {value.tag: value.simple_value for value in event.summary.value}
        assert (event.step, event.wall_time) == (line.pop("step"), line.pop("time"))
        expected = {name: math.nan if value is None else value for name, value in line.items()}
        assert found == pytest.approx(expected, rel=1e-6, nan_ok=True)
    assert "dev_loss" in found


@pytest.mark.parametrize(("ranks", "slow"), [(2, 0), (4, 3)])
def test_a_rank_that_takes_half_as_long_again_is_named_within_20_steps(toy, ranks, slow):
    env = {"TOY_STEP_MS": "100", "TOY_FAULT": f"slow_step:{slow}:6:100"}
    log = toy.run("stages.fit.steps=25", ranks=ranks, env=env)
    (named,) = events(toy, "straggler")
    assert (named["slow_rank"], named["slow_host"]) == (slow, HOST) and 6 < named["step"] <= 25
    assert named["slowdown"] == pytest.approx(1.5, abs=0.2)
    assert f"warning: rank {slow} ({HOST}) takes {named['slowdown']:.2f} times as long" in log


def test_an_even_run_names_no_rank(toy):
    toy.run("stages.fit.steps=40", ranks=4, env={"TOY_STEP_MS": "100"})
    assert len(events(toy, "done")) == 1 and not events(toy, "straggler")
