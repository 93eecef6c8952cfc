"""Kills a real run at random moments, by killing a rank or by cutting the power, and restarts it each time.

The long version: KGTRAIN_SOAK_KILLS=1000 KGTRAIN_SOAK_SEED=7 ./run test tests/pipeline/test_soak.py -s
"""

import contextlib
import os
import random
import re
import signal
import time
from collections import Counter

from support.jobs import Job, checkpoint_steps, curve, has_ended, last_tensors, wait_until
from support.power_cut import Disk
from support.programs import command_line, run

KILLS = int(os.environ.get("KGTRAIN_SOAK_KILLS", "9"))
SEED = int(os.environ.get("KGTRAIN_SOAK_SEED", "1"))
RANKS = 2
STAGES = ["transe", "pretrain"]
STEPS = 2 * KILLS + 4  # Of each stage; a life is cut short at twice its fair share of them.
# mpirun would wait for a second before it kills the other ranks.
HASTY = {"PRTE_MCA_odls_base_sigkill_timeout": "0"}


def arguments(output, *more):
    steps = [f"stages.{stage}.steps={STEPS}" for stage in STAGES]
    settings = ["log_every=1", "sharding=parameters", "stages.pretrain.evaluate_every=5", *steps, *more]
    return ["run", "configs/tiny.yaml", f"output={output}", *settings, "--until", STAGES[-1]]


def steps_saved(output):
    return sum(max(checkpoint_steps(output / stage), default=0) for stage in STAGES)


def saves_under_way(output):
    return set(output.glob("*/checkpoints/*.h5.tmp"))


def kill_at_a_random_moment(job, output, share, chance, victims):
    """Lets the job save up to about twice `share` steps, and returns where the kill found it."""
    stale = saves_under_way(output)
    target = steps_saved(output) + chance.randint(0, 2 * share)
    job.wait_until(job.started, "its ranks started")
    ranks = [rank["pid"] for rank in job.directory()["ranks"]]
    job.wait_until(lambda: steps_saved(output) >= target, f"it saved {target} steps", poll=0.002)
    if chance.random() < 0.5:
        job.wait_until(lambda: saves_under_way(output) - stale, "a save began", poll=0.001)
    time.sleep(chance.uniform(0, 0.01))
    for pid in chance.sample(ranks, victims):
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    job.finish()
    wait_until(lambda: all(map(has_ended, ranks)), "the ranks to end")
    return "inside a save" if saves_under_way(output) - stale else "elsewhere"


def assert_no_save_is_lost(log, output):
    assert "skipping" not in log, "a kill damaged a checkpoint"
    for stage, step in re.findall(r"saved .*/(\w+)/checkpoints/step-(\d+)\.h5", log):
        assert max(checkpoint_steps(output / stage), default=0) >= int(step), log


def test_kills_and_power_cuts_do_not_change_the_result(tmp_path):
    disk = Disk(tmp_path)
    unbroken, output = tmp_path / "unbroken", disk.root / "killed"
    run("kgtrain", *arguments(unbroken), ranks=RANKS, timeout=300 + KILLS)

    chance = random.Random(SEED)
    moments = Counter()
    for kill in range(KILLS):
        # The other rank's save may outlive the kill, so some steps are held back to the end.
        share = max(0, len(STAGES) * STEPS - 6 - steps_saved(output)) // (KILLS - kill + 1)
        saving = ["checkpoint.every_steps=1", f"checkpoint.background={chance.choice(['true', 'false'])}"]
        command = command_line("kgtrain", *arguments(output, *saving), ranks=RANKS)
        power_cut = kill % 3 == 1
        with Job(command, output, {**disk.env, **HASTY}) as job:
            moment = kill_at_a_random_moment(job, output, share, chance, RANKS if power_cut else 1)
            if power_cut:
                disk.cut_power(keep_names=kill % 2 == 0)
            assert_no_save_is_lost(job.log(), output)
        moments["power cut" if power_cut else "kill", moment] += 1
    print(f"\n{KILLS} kills over {steps_saved(output)} steps: {dict(moments)}")
    run("kgtrain", *arguments(output), ranks=RANKS, env=disk.env)
    disk.cut_power(keep_names=False)

    assert run("kgtrain", *arguments(output)).stderr.count("already complete") == 4
    for stage in STAGES:
        assert last_tensors(output / stage) == last_tensors(unbroken / stage), stage
        assert curve(output / stage) == curve(unbroken / stage), stage
    assert not saves_under_way(output)
