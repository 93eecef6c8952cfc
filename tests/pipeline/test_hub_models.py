"""Runs whose model is on a hub, which is a mock on loopback."""

import json
import zlib

import h5py
import numpy as np
import pytest
from support.jobs import checkpoint, the_error
from support.mock_hub import COMMIT, MockHub
from support.programs import ROOT
from support.runs import run_tiny

REALIZER = [
    f"stages.{stage}=null" for stage in ("graph", "ground", "transe", "pretrain", "finetune", "planner")
]
REALIZER += ["stages.realizer={model: owner/model, order: file, steps: 2}"]
STOP = ["--stop-at", "realizer:1"]
LATER_COMMIT = "d1" * 20


@pytest.fixture
def hub():
    server = MockHub({path.name: path.read_bytes() for path in (ROOT / "samples/models/tiny-t5").iterdir()})
    yield server
    server.close()


@pytest.fixture
def train(hub, tmp_path):
    def call(*settings, expect=0):
        env = {"HF_ENDPOINT": hub.url(), "HF_HUB_CACHE": str(tmp_path / "cache"), "HF_HUB_OFFLINE": ""}
        return run_tiny(
            tmp_path / "run", *REALIZER, *settings, env={**env, "no_proxy": "127.0.0.1"}, expect=expect
        ).stderr

    return call


def move_main(hub, folder):
    """As Transformers does to the shared cache when the model has a new commit."""
    hub.commit = LATER_COMMIT
    (folder / "cache/models--owner--model/refs/main").write_text(LATER_COMMIT)


def test_a_run_keeps_to_the_commit_that_it_began_with(hub, train, tmp_path):
    train(*STOP, expect=75)
    move_main(hub, tmp_path)
    error = the_error(train(expect=2))
    pinned = f"stages.realizer.model=owner/model@{COMMIT}"
    assert LATER_COMMIT in error and pinned in error
    assert "continuing at step 2" in train(pinned)
    result = json.loads((tmp_path / "run/realizer/result.json").read_text())
    assert result["provenance"]["commits"] == {"owner/model": COMMIT}
    assert "already complete" in train() and "already complete" in train(pinned)


def test_a_run_that_recorded_no_commit_resumes(hub, train, tmp_path):
    train(*STOP, expect=75)
    with h5py.File(checkpoint(tmp_path / "run/realizer", 1), "r+") as file:
        provenance = json.loads(file.attrs["provenance"])
        del provenance["commits"]
        file.attrs["provenance"] = np.bytes_(json.dumps(provenance))
        texts = {name: value for name, value in sorted(file.attrs.items()) if isinstance(value, bytes)}
        file.attrs["attributes_crc32"] = zlib.crc32(
            b"".join(b"%s\0%s\0" % (name.encode(), texts[name]) for name in texts)
        )
    move_main(hub, tmp_path)
    assert "continuing at step 2" in train()


def test_waiting_out_a_rate_limit_is_no_hang(hub, train):
    hub.limits = [{"Retry-After": "5"}]
    assert "trying again in 5 s" in train("monitor.hang_timeout_s=3")
