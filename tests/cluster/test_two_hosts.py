"""Four ranks on two hosts, which talk through TCP, against four on one."""

from support.hosts import Hosts
from support.programs import run
from support.runs import curve

TRAINING_STAGES = ["transe", "pretrain", "finetune", "planner", "realizer"]


def test_the_collectives_work_between_hosts():
    with Hosts(2) as hosts:
        result = run(*hosts.launcher(4), "cluster_test", "--gtest_brief=1", "--gtest_filter=Cpu/*/0:Group.*")
    assert result.stdout.count("[  PASSED  ]") == 4


def test_a_run_over_two_hosts_equals_the_local_one(tmp_path):
    arguments = ["kgtrain", "run", "configs/tiny.yaml", "device=cpu", "log_every=1", "sharding=parameters"]
    arguments += [f"stages.{stage}.steps=4" for stage in TRAINING_STAGES]
    threads = {"OMP_NUM_THREADS": "1"}  # Each host takes all the machine's cores for its own.
    with Hosts(2) as hosts:
        spread = run(*hosts.launcher(4), *arguments, f"output={tmp_path / 'spread'}", env=threads)
    run(*arguments, f"output={tmp_path / 'local'}", ranks=4, env=threads)
    assert "4 ranks on 2 hosts" in spread.stderr
    for stage in TRAINING_STAGES:
        assert len(curve(tmp_path / "spread" / stage)) == 4
        assert curve(tmp_path / "spread" / stage) == curve(tmp_path / "local" / stage)
