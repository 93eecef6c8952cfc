"""Requests to stop, and ranks that fail, hang or die."""

import contextlib
import json
import os
import random
import re
import signal
import socket
import time

import pytest
from support.hosts import Hosts
from support.jobs import (
    checkpoint,
    checkpoint_steps,
    curve,
    has_ended,
    process_status,
    tensors,
    the_error,
    wait_until,
)
from support.web import get

HOST = socket.gethostname()
# Far below the minute for which the toy's faults last, and above what a busy machine may stall.
HANG_TIMEOUT_S = 3
IMPATIENT = f"monitor.hang_timeout_s={HANG_TIMEOUT_S}"
BEYOND_THE_TIMEOUT_S = HANG_TIMEOUT_S + 0.5


def served_status(job):
    return json.loads(get(job.url().rstrip("/") + "/status"))


def written_status(toy):
    return json.loads((toy.output / "status.json").read_text())


def wait_for_heartbeats(job, read_status):
    """Waits for two heartbeats of every rank in `fit`, the second from a later step and after this call.

    The coordinator answers each heartbeat with rank 0's last, so the other ranks then know where that is too.
    """
    called = time.time()

    def steps_beyond(earlier):
        now = read_status()
        steps = [rank["step"] if rank["stage"] == "fit" else 0 for rank in now["ranks"]]
        return now["updated"] > called and min(steps) > max(earlier) and steps

    first = job.wait_until(lambda: steps_beyond([0]), "a heartbeat of every rank", poll=0.05)
    job.wait_until(lambda: steps_beyond(first), "a second heartbeat of every rank", poll=0.05)


def assert_saved_where_it_stopped(toy, log):
    step = int(re.search(r"stopped fit at step (\d+)", log)[1])
    assert checkpoint_steps(toy.fit)[-1] == curve(toy.fit)[-1][0] == step
    assert "kgtrain: error" not in log


@pytest.mark.parametrize(
    ("number", "ranks"), [(signal.SIGUSR1, 3), (signal.SIGUSR2, 2), (signal.SIGTERM, 2), (signal.SIGINT, 1)]
)
def test_a_signal_to_one_rank_saves_and_stops_all(toy, number, ranks):
    with toy.start(ranks=ranks) as job:
        toy.wait_for_checkpoint(job)
        job.signal_rank(ranks - 1, number)
        assert_saved_where_it_stopped(toy, job.finish(75))


def test_max_minutes(toy):
    toy.run("--until", "count")
    with toy.start("max_minutes=0.01", ranks=2) as job:
        assert "max_minutes" in job.finish(75)
        assert_saved_where_it_stopped(toy, job.log())


def test_slurms_end_time_lets_each_job_do_some_work(toy):
    end = {"SLURM_JOB_END_TIME": str(int(time.time()))}
    assert "stopped before fit, because SLURM's time limit" in toy.run(env=end, expect=75)
    assert_saved_where_it_stopped(toy, toy.run(env=end, expect=75))
    toy.run(env={"SLURM_JOB_END_TIME": str(int(time.time()) + 3600)})


def test_an_exception_on_one_rank(toy):
    log = toy.run("checkpoint.background=false", ranks=3, env={"TOY_FAULT": "throw:1:7"}, expect=1)
    assert the_error(log).endswith(f"on rank 1 ({HOST}): the toy broke")
    assert checkpoint_steps(toy.fit) == [5]


def test_a_step_that_is_not_finite_is_logged_and_counted(toy):
    settings = ["checkpoint.every_steps=1", "checkpoint.keep=20"]
    log = toy.run(*settings, "--stop-at", "fit:9", ranks=2, env={"TOY_FAULT": "nan:1:7:2"}, expect=75)
    assert "skipped step 7" in log and "skipped step 8" in log
    assert tensors(checkpoint(toy.fit, 8)) == tensors(checkpoint(toy.fit, 6))
    toy.run(*settings)
    lines = curve(toy.fit, ("loss", "skipped_steps"))
    assert lines[6:8] == [(None, 1), (None, 2)] and lines[-1][1] == 2


def test_several_such_steps_in_a_row_stop_the_run(toy):
    log = toy.run(
        "log_every=100", "max_non_finite_steps=3", ranks=2, env={"TOY_FAULT": "nan:1:6:9"}, expect=1
    )
    assert "3 steps in a row, up to step 8" in the_error(log)
    assert checkpoint_steps(toy.fit) == [5]


@pytest.mark.parametrize("rank", [0, 2])
@pytest.mark.parametrize(
    ("number", "what"), [(signal.SIGSTOP, "no heartbeat for 3 s"), (signal.SIGKILL, "has died")]
)
def test_a_stopped_or_killed_rank_ends_the_job(toy, rank, number, what):
    with toy.start(IMPATIENT, ranks=3) as job:
        toy.wait_for_checkpoint(job)
        wait_for_heartbeats(job, lambda: served_status(job))
        job.signal_rank(rank, number)
        error = the_error(job.finish())
    assert re.search(rf"rank {rank} \({HOST}\) .*{what}, in stage fit at step \d+", error)
    if number == signal.SIGSTOP:
        assert re.search(r"; rank \d waits in '(all-[a-z-]+|reduce-scatter|creating .*)' at step", error)


@pytest.mark.parametrize(("ranks", "rank"), [(2, 0), (2, 1), (1, 0)])
def test_a_rank_that_hangs_is_named(toy, ranks, rank):
    error = the_error(
        toy.run(IMPATIENT, ranks=ranks, env={"TOY_FAULT": f"hang:{rank}:8"}, expect=1, timeout=45)
    )
    assert (
        f"rank {rank} ({HOST}) has made no progress for 3 s, in stage fit at step 8, in 'toy block'" in error
    )
    assert ranks == 1 or f"rank {1 - rank} waits in 'all-reduce' at step 8" in error


@pytest.mark.parametrize(
    ("background", "message"),
    [("false", "at step 10, in 'writing a checkpoint'"), ("true", "blocked writing")],
)
def test_a_blocked_write_is_a_hang(toy, background, message):
    settings = [IMPATIENT, "stages.fit.size=100000", f"checkpoint.background={background}"]
    # In the background, training goes on and never waits for the write.
    schedule = (
        "checkpoint.every_steps=5"
        if background == "false"
        else "checkpoint={every_steps: 0, every_minutes: 0.001}"
    )
    fault = "blocked_write:1:10" if background == "false" else "blocked_write:1:1:100000"
    with toy.start(*settings, schedule, ranks=2, env={"TOY_FAULT": fault}) as job:
        error = the_error(job.finish(1))
    assert f"rank 1 ({HOST})" in error and message in error


@pytest.mark.parametrize("fault", ["slow_write:1:20", "slow_evaluation:1:20"])
def test_slow_work_is_no_hang(toy, fault):
    started = time.monotonic()
    toy.run(
        IMPATIENT, "stages.fit.size=2600000", "checkpoint.every_steps=0", ranks=2, env={"TOY_FAULT": fault}
    )
    assert time.monotonic() - started > 4


def test_a_job_that_is_suspended_as_a_whole_carries_on(toy):
    with toy.start(IMPATIENT, "monitor.interface=lo", ranks=2) as job:
        toy.wait_for_checkpoint(job)
        ranks = [rank["pid"] for rank in job.directory()["ranks"]]

        def is_suspended():
            return all(process_status(pid, "State") == "T" for pid in ranks)

        for pid in ranks:
            os.kill(pid, signal.SIGSTOP)
        job.wait_until(is_suspended, "its ranks were suspended")
        # Nothing in the job runs now, so only our own clock can show that the timeout has passed.
        overdue = time.monotonic() + BEYOND_THE_TIMEOUT_S
        job.wait_until(lambda: time.monotonic() > overdue, "the hang timeout had passed", poll=0.05)
        assert is_suspended()
        for pid in ranks:
            os.kill(pid, signal.SIGCONT)
        wait_for_heartbeats(job, lambda: served_status(job))
        job.process.send_signal(signal.SIGUSR1)
        assert_saved_where_it_stopped(toy, job.finish(75))


def test_garbage_at_the_heartbeat_port_changes_nothing(toy):
    impostor = b"0" * 32 + b" 1\n" + json.dumps({"step": 1}).encode() + b"\nended\ngoodbye\n"
    garbage = [
        b"",
        b"\n",
        b"GET / HTTP/1.1\r\n\r\n",
        b"x" * 100000,
        random.Random(1).randbytes(5000),
        impostor,
    ]
    with socket.create_server(("127.0.0.1", 0)) as taken, contextlib.ExitStack() as held:
        job = held.enter_context(
            toy.start(IMPATIENT, f"monitor.heartbeat_port={taken.getsockname()[1]}", ranks=2)
        )
        toy.wait_for_checkpoint(job)
        assert "so it takes a free one" in job.log()
        heartbeats = job.directory()["heartbeats"]
        assert heartbeats["addresses"] == ["127.0.0.1"]
        for message in garbage + [b"unfinished"] * 200:
            connection = held.enter_context(socket.create_connection(("127.0.0.1", heartbeats["port"]), 10))
            with contextlib.suppress(ConnectionError):
                connection.sendall(message)
        overdue = time.time() + BEYOND_THE_TIMEOUT_S
        job.wait_until(
            lambda: served_status(job)["updated"] > overdue, "it had outlived the hang timeout", poll=0.1
        )
        wait_for_heartbeats(job, lambda: served_status(job))
        job.signal_rank(1, signal.SIGUSR1)
        assert_saved_where_it_stopped(toy, job.finish(75))


def test_a_host_cut_off_the_network(toy):
    # MPI takes each host's cores to be its own, so waiting ranks would spin. Even if they yield, four ranks
    # on a busy machine may need seconds to create a file together, which must not be taken for the fault.
    timeout, env = "monitor.hang_timeout_s=8", {"OMPI_MCA_mpi_yield_when_idle": "1"}
    with Hosts(2) as hosts, toy.start(timeout, launcher=hosts.launcher(4), env=env) as job:
        toy.wait_for_checkpoint(job)
        assert job.directory()["heartbeats"]["addresses"] == hosts.addresses[:1]
        ranks = [rank["pid"] for rank in job.directory()["ranks"]]
        far_daemon = int(process_status(ranks[-1], "PPid"))
        # The status server listens inside the first host's namespace.
        wait_for_heartbeats(job, lambda: written_status(toy))
        hosts.cut(1)
        try:
            assert re.search(r"rank [23] \(host1\) has .* 8 s, in stage fit at step \d+", job.finish(1))
            # Nothing can tell the ranks on the other side, so they have to end by themselves.
            wait_until(lambda: all(map(has_ended, ranks)), "all ranks to end", 30)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.kill(far_daemon, signal.SIGKILL)
