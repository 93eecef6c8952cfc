"""One job at a time may use a run's folder."""

import fcntl
import signal
import time

from support.jobs import checkpoint_steps, curve, the_error


def test_a_second_job_is_refused_but_a_dead_one_is_not_in_the_way(toy):
    with toy.start() as job:
        toy.wait_for_checkpoint(job)
        assert f"another job is using this folder (process {job.process.pid} " in toy.run(expect=2)
        job.signal_rank(0, signal.SIGKILL)
        job.finish(-signal.SIGKILL)
    step = checkpoint_steps(toy.fit)[-1]
    toy.run(f"stages.fit.steps={step + 2}")
    assert curve(toy.fit, ("step",)) == [(number,) for number in range(1, step + 3)]


def test_a_holder_on_another_host_is_noticed_without_kernel_locks(toy):
    toy.output.mkdir()
    (toy.output / ".lock").write_text("process 7 on elsewhere\n0\n")
    with toy.start() as job:
        job.wait_until(lambda: "still alive" in job.log(), "it looked at the lock")
        with (toy.output / ".lock").open("r+") as lock:
            lock.write(f"process 7 on elsewhere\n{time.time()}\n")
        assert "process 7 on elsewhere" in job.finish(2)


def test_a_dead_hosts_kernel_lock_is_taken_over(toy):
    toy.output.mkdir()
    (toy.output / ".lock").write_text("process 7 on elsewhere\n0\n")
    with (toy.output / ".lock").open("r+") as kept_by_the_server:
        fcntl.flock(kept_by_the_server, fcntl.LOCK_EX)
        assert "(process 7 on elsewhere) has stopped renewing" in toy.run()
        assert "taking over" not in toy.run()


def test_a_holder_that_has_lost_its_lock_ends(toy):
    with toy.start() as job:
        toy.wait_for_checkpoint(job)
        (toy.output / "new").write_text("process 7 on elsewhere\n0\n")
        (toy.output / "new").rename(toy.output / ".lock")
        assert "has lost its lock" in the_error(job.finish(2))
    assert (toy.output / ".lock").read_text() == "process 7 on elsewhere\n0\n"
