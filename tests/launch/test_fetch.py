"""`kgtrain fetch`, against a mirror on loopback, and the runs that follow it."""

import gzip
import json
import os
import re
import shlex
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml
from support import mock_sources as sources
from support.jobs import the_error
from support.mock_sources import COMMONGEN, CONCEPTNET, GLOVE, SAMPLES, WEBNLG, WORDNET, MockSources
from support.programs import ROOT, real_data, run
from support.runs import run_tiny

CONFIGS = {path.stem: yaml.safe_load(path.read_text()) for path in ROOT.glob("configs/*.yaml")}
ON_REAL_DATA = sorted(name for name, config in CONFIGS.items() if config["data"] != "samples")
NEURAL = {"steps": 2, "batch_size": 4}
BRIEF = {
    "transe": {"dimensions": 32, "steps": 2, "batch_size": 32, "negative_groups": 4},
    "pretrain": NEURAL | {"sets": 16, "dev_sets": 4},
    **dict.fromkeys(("finetune", "planner", "realizer", "multiple_choice"), NEURAL),
    "context": {"steps": 2, "beams": 1, "max_tokens": 4},
}
GRAPH_ONLY = [f"stages.{stage}=null" for stage in CONFIGS["kg-bart-small"]["stages"] if stage != "graph"]
NO_MODELS = [setting for setting in GRAPH_ONLY if "ground" not in setting]


def brief(name):
    """Settings that make a shipped configuration short, and leave its inputs alone."""
    return [
        f"stages.{stage}.{key}={value}"
        for stage, keys in CONFIGS[name]["stages"].items()
        for key, value in BRIEF.get(keys.get("task", stage), {}).items()
    ]


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    return sources.data_sets() | sources.models(tmp_path_factory.mktemp("models"))


@pytest.fixture
def server(content):
    mock = MockSources(dict(content))
    yield mock
    mock.close()


@pytest.fixture
def data(tmp_path):
    return tmp_path / "it's my data"


@pytest.fixture
def kgtrain(server, data, tmp_path):
    def call(command, name, *settings, expect=0, ranks=1, **variables):
        env = server.environment(tmp_path / "cache") | variables
        arguments = [command, name, f"data={data}", f"output={tmp_path / 'run'}", *settings]
        return run("kgtrain", *arguments, expect=expect, ranks=ranks, env=env).stderr

    return call


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


@pytest.mark.parametrize("name", sorted(CONFIGS))
def test_a_shipped_configuration_runs_offline_after_fetch(name, server, kgtrain, tmp_path):
    settings = [*brief(name), *([] if name in ON_REAL_DATA else [f"data={SAMPLES}"])]
    if "context" in CONFIGS[name]["stages"]:
        run_tiny(tmp_path / "first", *brief("tiny"), "--until", "finetune")
        settings.append(f"stages.context.generator={tmp_path}/first/finetune")
    kgtrain("fetch", name, *settings)
    server.requests.clear()
    kgtrain("fetch", name, *settings)
    assert "every stage is complete" in kgtrain("run", name, *settings)
    assert server.requests == []


@pytest.mark.parametrize("name", ON_REAL_DATA)
def test_the_files_that_a_configuration_names_need_no_download(name, kgtrain):
    log = kgtrain("fetch", name, f"data={real_data()}", KGTRAIN_DATA_MIRROR=os.environ["KGTRAIN_DATA_MIRROR"])
    assert "is not there" not in log


def test_licences_and_substitutions_are_stated(kgtrain, data, tmp_path):
    log = kgtrain("fetch", "kg-bart-small")
    for name, licence in [("ConceptNet", "CC BY-SA 4.0"), ("CommonGen", "MIT"), ("GloVe", "PDDL")]:
        assert re.search(f"{name}.*licence: {licence}", log[: log.index("downloading")])
    assert "facebook/bart-base; licence: apache-2.0\n" in log
    assert "commas removed before a line's closing brace: 20" in log
    assert {name for name in files_in(data) if "glove" in name} == {"glove/glove.6B.50d.txt"}

    kgtrain("run", "kg-bart-small", *brief("kg-bart-small"), ranks=2)
    log = (tmp_path / "run/job.log").read_text()
    for named, read in [
        ("conceptnet/merged-en.tsv.gz", "conceptnet/conceptnet-assertions-5.7.0.csv.gz"),
        ("commongen/commongen.train.src.txt.gz", "commongen/commongen.train.jsonl"),
        ("commongen/commongen.dev.jsonl.gz", "commongen/commongen.dev.jsonl"),
        ("glove/glove.6B.50d.top10k.txt.gz", "glove/glove.6B.50d.txt"),
    ]:
        assert log.count(f"{data / named} is not there, so the run reads {data / read},") == 1
    finetune = yaml.safe_load((tmp_path / "run/config.yaml").read_text())["stages"]["finetune"]
    assert finetune["train"] == "commongen/commongen.train.jsonl" and "train_sentences" not in finetune
    sentences = sum(len(json.loads(line)["scene"]) for line in (SAMPLES / finetune["train"]).open())
    assert json.loads((tmp_path / "run/finetune/result.json").read_text())["train_examples"] == sentences


def test_a_named_file_wins_and_its_arrival_is_noticed(kgtrain, data):
    kgtrain("fetch", "kg-bart-small", *GRAPH_ONLY)
    kgtrain("run", "kg-bart-small", *GRAPH_ONLY)
    (data / "conceptnet/merged-en.tsv.gz").write_text("dog\tIsA\tanimal\n")
    log = kgtrain("run", "kg-bart-small", *GRAPH_ONLY, expect=2)
    assert "merged-en.tsv.gz differs from" in the_error(log) and "is not there" not in log


def test_one_of_two_aligned_files_is_not_read(kgtrain, data):
    (data / "commongen").mkdir(parents=True)
    (data / "commongen/commongen.train.src.txt.gz").write_text("dog ball\n")
    assert "commongen.train.tgt.txt.gz is not there, so the run reads" in kgtrain("fetch", "kg-bart-small")
    kgtrain("run", "kg-bart-small", *brief("kg-bart-small"))


@pytest.mark.parametrize("ranks", [1, 2])
def test_a_missing_input_gives_the_command_that_mends_it(server, kgtrain, tmp_path, ranks):
    def follow(log):
        command = shlex.split(the_error(log).split("`")[-2])
        assert command[:3] == ["kgtrain", "fetch", "p2-small"]
        run(*command, env=server.environment(tmp_path / "cache"))

    arguments = ["run", "p2-small", *brief("p2-small")]
    follow(kgtrain(*arguments, expect=2, ranks=ranks))
    shutil.rmtree(tmp_path / "cache")
    assert "kgtrain fetch" in the_error(kgtrain(*arguments, expect=1, HF_ENDPOINT="no-hub://tests"))
    follow(kgtrain(*arguments, expect=2, ranks=ranks, HF_HUB_OFFLINE="1"))
    kgtrain(*arguments, ranks=ranks, HF_HUB_OFFLINE="1")


@pytest.mark.parametrize(
    ("faults", "ranges"),
    [
        (["cut"] * 6, [None, *(f"bytes={n}000-" for n in range(1, 7))]),
        (["cut", "no-range"], [None, "bytes=1000-"]),
        (["cut", "damage"], [None, "bytes=1000-", None]),
        (["busy", "stall"], [None, None, None]),
    ],
)
def test_recovers_from_faults(server, kgtrain, data, faults, ranges):
    server.faults = list(faults)
    kgtrain("fetch", "kg-bart-small", *GRAPH_ONLY, KGTRAIN_FETCH_TIMEOUT="2")
    assert (data / "conceptnet" / CONCEPTNET.rsplit("/")[-1]).read_bytes() == server.files[CONCEPTNET]
    assert [headers["Range"] for headers in server.downloads()] == ranges


def test_a_later_fetch_resumes_an_archive(server, kgtrain, data):
    settings = [*NO_MODELS, f"stages.graph.file={SAMPLES}/conceptnet/assertions.csv"]
    server.faults = ["cut", *["busy"] * 5]
    assert "the server answered 503" in the_error(kgtrain("fetch", "kg-bart-small", *settings, expect=1))
    assert not (data / "commongen").exists()
    server.requests.clear()
    kgtrain("fetch", "kg-bart-small", *settings)
    assert server.downloads()[0]["Range"] == "bytes=1000-"
    name = "commongen/commongen.train.jsonl"
    assert (data / name).read_bytes() == (SAMPLES / name).read_bytes()


def test_a_download_that_was_copied_by_hand_is_used(server, kgtrain, data):
    body = server.files.pop(GLOVE)
    error = the_error(kgtrain("fetch", "kg-bart-small", *NO_MODELS, expect=1))
    assert "the server answered 404" in error
    (data / error.split("copy the download to ")[1]).write_bytes(body)
    kgtrain("fetch", "kg-bart-small", *NO_MODELS)


@pytest.mark.parametrize("address", [CONCEPTNET, COMMONGEN, WEBNLG])
@pytest.mark.parametrize("fault", ["page", "short"])
def test_a_bad_download_is_not_kept(server, kgtrain, data, address, fault):
    server.files[address] = (
        b"\n<!DOCTYPE html>Please sign in" if fault == "page" else server.files[address][:-99]
    )
    log = kgtrain("fetch", "p2-small" if address == WEBNLG else "kg-bart-small", expect=1)
    assert f"{address} arrived twice damaged" in the_error(log)
    assert not any(address.rsplit("/")[-1] in name for name in files_in(data))


def test_an_archive_cannot_write_outside_its_folder(server, kgtrain, data, tmp_path):
    (tmp_path / "outside").mkdir()
    wordnet = sources.wordnet_members()
    hostile = {
        "../../escaped": b"x",
        f"{tmp_path}/outside/absolute": b"x",
        "link": f"{tmp_path}/outside",
        "link/through": b"x",
        "index.verb": f"{tmp_path}/outside/target",
        "../../../outside/index.noun": wordnet.pop("WordNet-3.0/dict/index.noun"),
    }
    server.files[WORDNET] = sources.tarred(hostile | wordnet)
    kgtrain("fetch", "kg-bart-small", *NO_MODELS)
    assert all(name.startswith(data.name) for name in files_in(tmp_path))
    assert len(files_in(data / "wordnet")) == 8 and not any(path.is_symlink() for path in data.rglob("*"))
    for index in (SAMPLES / "wordnet").iterdir():
        assert (data / "wordnet" / index.name).read_bytes() == index.read_bytes()


def test_an_archive_that_lacks_a_file_leaves_no_half_folder(server, kgtrain, data):
    server.files[WORDNET] = sources.tarred({"dict/index.noun": b"dog n\n"})
    assert "it holds no" in the_error(kgtrain("fetch", "kg-bart-small", *NO_MODELS, expect=2))
    assert not (data / "wordnet").exists()


def test_the_users_files_are_kept(kgtrain, data):
    (data / "commongen").mkdir(parents=True)
    own = data / "commongen/commongen.dev.jsonl"
    own.write_bytes(gzip.compress(b"dog ball\n"))
    kgtrain("fetch", "kg-bart-small", *NO_MODELS)
    assert gzip.decompress(own.read_bytes()) == b"dog ball\n"


def test_two_fetches_download_once(server, kgtrain):
    server.faults = ["slow"]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: kgtrain("fetch", "kg-bart-small", *NO_MODELS), range(2)))
    assert len(server.downloads()) == 4


def test_what_cannot_be_fetched(server, kgtrain):
    log = kgtrain("fetch", "kg-bart-small", *GRAPH_ONLY, "stages.graph.file=mine.tsv", expect=2)
    assert re.search("no source is known for .*mine.tsv", the_error(log))
    assert "shipped samples" in the_error(kgtrain("fetch", "p2-small", "data=null", expect=2))
    assert server.requests == []


def test_random_weights_need_no_download(server, kgtrain):
    server.files["google-t5/t5-small/README.md"] = b"---\nlicense:\n- mit\n- other\ntags:\n- a\n---\n"
    assert "licence: mit, other\n" in kgtrain("fetch", "p2-small", "stages.realizer.pretrained=false")
    assert not any("safetensors" in file for _, _, file, _ in server.requests)


def test_no_test_reaches_an_official_host_by_default(data):
    log = run("kgtrain", "fetch", "transe-wn18rr", f"data={data}", expect=1).stderr
    assert "cannot download no-mirror://tests/" in the_error(log)
