"""Kills a random rank of a real run at random moments and restarts it each time.

The long version: KGTRAIN_SOAK_KILLS=200 KGTRAIN_SOAK_SEED=7 ./run test tests/pipeline/test_soak.py -s
"""

import contextlib
import os
import random
import signal
import time
from collections import Counter

from support.jobs import Job, checkpoint_steps, curve, last_tensors
from support.programs import command_line, run

KILLS = int(os.environ.get("KGTRAIN_SOAK_KILLS", "6"))
SEED = int(os.environ.get("KGTRAIN_SOAK_SEED", "1"))
RANKS = 2
STAGES = ["transe", "pretrain"]
STEPS = 2 * KILLS + 4  # Of each stage; a life is cut short at twice its fair share of them.


def arguments(output, *more):
    steps = [f"stages.{stage}.steps={STEPS}" for stage in STAGES]
    settings = ["log_every=1", "sharding=parameters", "stages.pretrain.evaluate_every=5", *steps, *more]
    return ["run", "configs/tiny.yaml", f"output={output}", *settings, "--until", STAGES[-1]]


def steps_saved(output):
    return sum(max(checkpoint_steps(output / stage), default=0) for stage in STAGES)


def saves_under_way(output):
    return set(output.glob("*/checkpoints/*.h5.tmp"))


def kill_at_a_random_moment(job, output, share, chance):
    """Lets the job save up to about twice `share` steps, and returns where the kill found it."""
    stale = saves_under_way(output)
    target = steps_saved(output) + chance.randint(0, 2 * share)
    job.wait_until(job.started, "its ranks started")
    job.wait_until(lambda: steps_saved(output) >= target, f"it saved {target} steps", poll=0.002)
    if chance.random() < 0.5:
        job.wait_until(lambda: saves_under_way(output) - stale, "a save began", poll=0.001)
    time.sleep(chance.uniform(0, 0.01))
    with contextlib.suppress(ProcessLookupError):
        job.signal_rank(chance.randrange(RANKS), signal.SIGKILL)
    job.finish()
    return "inside a save" if saves_under_way(output) - stale else "elsewhere"


def test_kills_do_not_change_the_result(tmp_path):
    unbroken, output = tmp_path / "unbroken", tmp_path / "killed"
    run("kgtrain", *arguments(unbroken), ranks=RANKS)

    chance = random.Random(SEED)
    moments = Counter()
    for kill in range(KILLS):
        # The other rank's save may outlive the kill, so some steps are held back to the end.
        share = max(0, len(STAGES) * STEPS - 6 - steps_saved(output)) // (KILLS - kill + 1)
        saving = ["checkpoint.every_steps=1", f"checkpoint.background={chance.choice(['true', 'false'])}"]
        with Job(command_line("kgtrain", *arguments(output, *saving), ranks=RANKS), output) as job:
            moments[kill_at_a_random_moment(job, output, share, chance)] += 1
            assert "skipping" not in job.log(), "a kill damaged a checkpoint"
    print(f"\n{KILLS} kills over {steps_saved(output)} steps: {dict(moments)}")
    run("kgtrain", *arguments(output), ranks=RANKS)

    for stage in STAGES:
        assert last_tensors(output / stage) == last_tensors(unbroken / stage), stage
        assert curve(output / stage) == curve(unbroken / stage), stage
    assert not saves_under_way(output)
