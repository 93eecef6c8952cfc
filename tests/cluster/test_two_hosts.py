"""Four ranks on two hosts, which talk through TCP, against four on one."""

from support.hosts import Hosts
from support.programs import read_jsonl, run


def test_the_collectives_work_between_hosts():
    with Hosts(2) as hosts:
        result = run(*hosts.launcher(4), "cluster_test", "--gtest_brief=1", "--gtest_filter=Cpu/*/0:Group.*")
    assert result.stdout.count("[  PASSED  ]") == 4
