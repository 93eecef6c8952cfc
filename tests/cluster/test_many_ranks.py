"""A whole run on more ranks than its batches have examples."""

import pytest
from support.hosts import Hosts
from support.layouts import STAGES, comparable_settings, for_stages
from support.programs import run
from support.runs import curve, run_tiny


def test_32_ranks_on_4_hosts_give_the_one_rank_losses(tmp_path):
    settings = [*comparable_settings(tmp_path), "precision=fp32", "log_every=1"]
    settings += [*for_stages("steps=6", ["transe", *STAGES]), "monitor.samples=0"]
    run_tiny(tmp_path / "one", *settings)
    with Hosts(4) as hosts:
        # MPI takes each host's cores to be its own, so waiting ranks would spin.
        launcher = [*hosts.launcher(32), "--mca", "mpi_yield_when_idle", "1"]
        command = ["kgtrain", "run", "configs/tiny.yaml", f"output={tmp_path / 'many'}", *settings]
        assert "32 ranks" in run(*launcher, *command, timeout=1500).stderr
    for stage in ["transe", *STAGES]:
        assert curve(tmp_path / "many" / stage) == pytest.approx(curve(tmp_path / "one" / stage), rel=1e-4), (
            stage
        )
