"""`kgtrain status`, which has only a run's files to go by."""

import json
import signal
import subprocess

import pytest
from support.jobs import wait_until
from support.programs import run


def status(toy):
    return json.loads(run("kgtrain", "status", toy.output, "--json").stdout)


def text(toy):
    return run("kgtrain", "status", toy.output).stdout


def progress(found):
    return [(stage["name"], stage["state"], stage["step"]) for stage in found["stages"]]


def test_done_and_stopped(toy):
    toy.run("--until", "count")
    assert status(toy)["state"] == "done" and "as --until asked" in text(toy)
    assert progress(status(toy)) == [("count", "complete", 0), ("fit", "pending", 0)]
    toy.run("--stop-at", "fit:7", ranks=2, expect=75)
    assert progress(status(toy)) == [("count", "complete", 0), ("fit", "unfinished", 7)]
    assert text(toy).startswith("out: stopped") and "step 7 of 20" in text(toy)
    for _ in range(2):  # The second job finds it all complete.
        toy.run()
        assert text(toy).startswith("out: done") and "step 20 of 20" in text(toy)
        assert status(toy)["stages"][1]["scores"] == toy.result()["scores"]


@pytest.mark.parametrize(
    ("fault", "reason"), [("throw:1:7", "the toy broke"), ("hang:1:7", "no progress for 3 s")]
)
def test_a_failure_has_its_reason_until_the_next_job(toy, fault, reason):
    toy.run("monitor.hang_timeout_s=3", ranks=2, env={"TOY_FAULT": fault}, expect=1)
    assert status(toy)["state"] == "failed" and reason in text(toy) and "rank 1" in status(toy)["reason"]
    with toy.start() as job:
        job.wait_until(job.started, "its start")
        assert (status(toy)["state"], status(toy)["reason"]) == ("running", "")


def test_a_job_that_was_killed_has_failed(toy):
    with toy.start() as job:
        toy.wait_for_checkpoint(job)
        job.signal_rank(0, signal.SIGKILL)
        job.finish()
    assert status(toy)["state"] == "failed" and "without a word" in text(toy)

    # From another host, only the silence tells.
    file = toy.output / "status.json"
    written = json.loads(file.read_text())
    written["ranks"][0]["host"] = "elsewhere"
    for age, state in [(30, "running"), (120, "failed")]:
        file.write_text(json.dumps({**written, "updated": written["updated"] - age}))
        assert status(toy)["state"] == state


def test_watching_a_job_until_it_stops(toy):
    with toy.start(ranks=2, env={"TOY_STEP_MS": "60", "TOY_FAULT": "slow_step:1:1:100000"}) as job:
        job.wait_until(job.started, "its start")
        command = ["kgtrain", "status", toy.output, "--watch", "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as watcher:
            wait_until(lambda: "SLOW" in text(toy), "the straggler", poll=0.5)
            running = status(toy)
            job.signal_rank(0, signal.SIGUSR1)
            job.finish(75)
            seen = [json.loads(line) for line in watcher.communicate(timeout=30)[0].splitlines()]
    assert watcher.returncode == 0
    assert [found["state"] for found in seen] == ["running"] * (len(seen) - 1) + ["stopped"]
    assert seen[0]["stages"][1]["step"] < seen[-1]["stages"][1]["step"]
    fit = running["stages"][1]
    assert fit["seconds_left"] >= 0.09 * (fit["steps"] - fit["step"])
    assert ["slowdown" in rank for rank in running["ranks"]] == [False, True]


def test_a_folder_without_a_run_or_with_a_broken_status(tmp_path):
    assert "no job has left a status.json" in run("kgtrain", "status", tmp_path, expect=2).stderr
    (tmp_path / "status.json").write_text('{"mine": 1}')
    assert "not a job's status" in run("kgtrain", "report", tmp_path, expect=2).stderr
