"""Downloading models, from a mock hub on loopback."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from pathlib import Path

import pytest
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import save
from support.mock_hub import COMMIT, MockHub
from support.programs import run

WEIGHTS = save({"w": torch.arange(50_000.0)})


@pytest.fixture
def hub():
    server = MockHub(
        {"config.json": b"{}", "vocab.json": b"{ }", "merges.txt": b"", "model.safetensors": WEIGHTS}
    )
    yield server
    server.close()


@pytest.fixture
def fetch(hub, tmp_path):
    def call(name="owner/model", files="all", expect=0, **variables):
        env = {"HF_ENDPOINT": hub.url() + "/", "HF_HOME": str(tmp_path), "no_proxy": "127.0.0.1"}
        env |= {"HF_HUB_CACHE": "", "HF_TOKEN": "", "HF_HUB_OFFLINE": "", "HF_TOKEN_PATH": ""} | variables
        result = run("weights_probe", name, files, expect=expect, env=env)
        return result.stderr if expect else Path(json.loads(result.stdout)["folder"])

    return call


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_downloads_once_and_then_needs_no_network(hub, fetch, tmp_path):
    assert "model.safetensors" not in contents(fetch(files="description"))
    folder = fetch()
    assert folder == tmp_path / "hub/models--owner--model/snapshots" / COMMIT
    assert contents(folder) == hub.files
    hub.requests.clear()
    assert fetch() == fetch(HF_HUB_OFFLINE="1") == fetch(f"owner/model@{COMMIT}") == folder
    assert hub.requests == []


def test_shares_its_cache_with_hugging_faces_client(hub, fetch, tmp_path):
    options = {"cache_dir": tmp_path / "both", "endpoint": hub.url(), "token": False}
    theirs = hf_hub_download("owner/model", "model.safetensors", **options)
    folder = fetch(HF_HUB_CACHE=str(tmp_path / "both"))
    assert folder == Path(theirs).parent
    assert len(hub.downloads()) == 1
    assert hf_hub_download("owner/model", "config.json", local_files_only=True, **options) == str(
        folder / "config.json"
    )


@pytest.mark.parametrize(
    ("faults", "ranges"),
    [
        (["cut"] * 7, [None, *(f"bytes={n}000-" for n in range(1, 8))]),
        (["cut", "no-range"], [None, "bytes=1000-"]),
        (["cut", "damage"], [None, "bytes=1000-", None]),
        (["busy", "stall"], [None, None, None]),
    ],
)
def test_recovers_from_faults(hub, fetch, faults, ranges):
    hub.faults = list(faults)
    assert contents(fetch(HF_HUB_DOWNLOAD_TIMEOUT="2")) == hub.files
    assert [headers["Range"] for headers in hub.downloads()] == ranges


def test_a_later_run_resumes(hub, fetch):
    hub.faults = ["cut", *["busy"] * 5]
    assert "the server answered 503" in fetch(expect=1)
    assert contents(fetch()) == hub.files
    assert hub.downloads()[-1]["Range"] == "bytes=1000-"


def test_a_damaged_file_never_enters_the_cache(hub, fetch):
    hub.faults = ["damage"] * 2
    assert "wrong size or checksum" in fetch(expect=1)
    assert "is not cached" in fetch(expect=2, HF_HUB_OFFLINE="1")


def test_the_token_goes_to_the_hub_alone(hub, fetch):
    hub.token = "made-up"
    assert "set HF_TOKEN" in fetch(expect=2)
    assert contents(fetch(HF_TOKEN="made-up")) == hub.files
    assert {headers["Authorization"] for server, _, _, headers in hub.requests if server == "store"} == {None}


def test_two_jobs_download_once(hub, fetch):
    hub.faults = ["slow"]
    with ThreadPoolExecutor() as pool:
        folders = list(pool.map(lambda _: fetch(), range(3)))
    assert [contents(folder) for folder in folders] == [hub.files] * 3
    assert len(hub.downloads()) == 1


def test_prefers_safetensors_shards_to_pytorchs_file(hub, fetch, tmp_path):
    torch.save({"w": torch.ones(2)}, tmp_path / "saved")
    hub.files["pytorch_model.bin"] = (tmp_path / "saved").read_bytes()
    del hub.files["model.safetensors"]
    assert contents(fetch(HF_HOME=str(tmp_path / "first"))) == hub.files
    index = json.dumps({"weight_map": {"w": "one.safetensors"}}).encode()
    hub.files |= {"model.safetensors.index.json": index, "one.safetensors": WEIGHTS}
    assert hub.files.keys() - contents(fetch()).keys() == {"pytorch_model.bin"}


def test_prefers_tokenizer_json_but_a_cached_tokenizer_needs_no_network(hub, fetch, tmp_path):
    hub.files["added_tokens.json"] = b"{\n}"
    assert contents(fetch()) == hub.files
    hub.files["tokenizer.json"] = b"{  }"
    hub.requests.clear()
    assert "tokenizer.json" not in contents(fetch()) and hub.requests == []
    fresh = contents(fetch(HF_HOME=str(tmp_path / "fresh")))
    assert hub.files.keys() - fresh.keys() == {"vocab.json", "merges.txt"}


def test_bad_names(hub, fetch):
    for name in ("./absent", "/absent", "a/b/c", "owner/..", ""):
        assert "there is no such folder" in fetch(name, expect=2)
    assert "HF_HUB_OFFLINE is set" in fetch(expect=2, HF_HUB_OFFLINE="true")
    assert hub.requests == []
    assert "the model hub has no config.json" in fetch("owner/absent", expect=2)


def test_the_token_of_hf_auth_login(hub, fetch, tmp_path):
    hub.token = "made-up"
    (tmp_path / "token").write_text("made-up\n")
    assert "hf auth login" in fetch(expect=2, HF_HUB_DISABLE_IMPLICIT_TOKEN="1")
    assert "hf auth login" in fetch(expect=2, HF_TOKEN="another")
    assert contents(fetch()) == hub.files
    (tmp_path / "token").rename(tmp_path / "elsewhere")
    fetch(HF_HOME=str(tmp_path / "empty"), HF_TOKEN_PATH=str(tmp_path / "elsewhere"))


def test_transformers_offline(hub, fetch):
    assert "TRANSFORMERS_OFFLINE is set" in fetch(expect=2, TRANSFORMERS_OFFLINE="1")
    assert hub.requests == []


def test_a_pull_requests_revision_is_asked_for_and_cached_as_hugging_faces_client_does(hub, fetch, tmp_path):
    folder = fetch("owner/model@refs/pr/1")
    ours = hub.paths[0]
    options = {"revision": "refs/pr/1", "endpoint": hub.url(), "token": False}
    cached = hf_hub_download(
        "owner/model", "config.json", cache_dir=tmp_path / "hub", local_files_only=True, **options
    )
    assert cached == str(folder / "config.json")
    hub.paths.clear()
    hf_hub_download("owner/model", "config.json", cache_dir=tmp_path / "theirs", **options)
    assert ours in hub.paths
    assert "there is no such folder" in fetch("owner/model@refs/../../x", expect=2)


@pytest.mark.parametrize(
    "limit",
    [
        lambda: {"Retry-After": "2"},
        lambda: {"Retry-After": formatdate(time.time() + 5, usegmt=True)},
        lambda: {"RateLimit": '"api";r=40;t=250, "resolvers";r=0;t=2', "Retry-After": "1"},
    ],
    ids=["seconds", "date", "RateLimit"],
)
def test_a_rate_limit_is_waited_out(hub, fetch, limit):
    hub.limits = [limit()]
    started = time.monotonic()
    assert contents(fetch()) == hub.files
    assert time.monotonic() - started > 2


def test_a_wait_of_hours_is_refused(hub, fetch):
    hub.limits = [{"Retry-After": "7200"}]
    assert "asks to wait for 7200 s" in fetch(expect=1)
