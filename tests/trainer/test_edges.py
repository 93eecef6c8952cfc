"""Models that read a corpus's edges: what they see, and `generate`, `inspect` and `export` on them."""

import itertools
import json
import re
import shutil

import pytest
from support import corpus
from support.jobs import the_error
from support.programs import ROOT, run
from support.runs import curve, generate_json

LINES = corpus.made_up_sentences(60)
MODEL = {"model": str(ROOT / "samples/models/tiny-bart"), "pretrained": False, "steps": 2, "batch_size": 4}
PLAIN = MODEL | {"graph": {"encoder": False, "decoder": False}}
SETS = [
    *itertools.combinations(["dog", "park", "leaf", "leave", "tennis ball", "moon"], 3),
    ("run",),
    ("ball", "moon"),
]
SETS += [("catch", "tree", "bench", "unknown"), ("dog", "catch", "ball", "park", "bench")]


def train(folder, *settings, lines=LINES, stages=None, **options):
    folder.mkdir(exist_ok=True)
    corpus.write_graph(folder / "graph.tsv")
    (folder / "text.txt").write_text("\n".join(lines))
    (folder / "sets.jsonl").write_text("".join(json.dumps({"concepts": one}) + "\n" for one in SETS))
    stages = {"graph": {"file": "graph.tsv"}, "corpus": {"text": "text.txt"}} | (
        stages or {"pretrain": PLAIN | {"objective": "sentences"}}
    )
    config = {"data": str(folder), "output": str(folder / "run"), "log_every": 1, "stages": stages}
    (folder / "config.yaml").write_text(json.dumps(config))
    return run("kgtrain", "run", folder / "config.yaml", "precision=fp32", *settings, **options)


def generations(stage, folder, **options):
    return generate_json(stage, folder / "sets.jsonl", "--max-tokens", 4, **options)


def chains(lines):
    return [line["source"].split(" : ")[1] for line in lines]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("edges")
    train(folder)
    return folder


@pytest.fixture(scope="module")
def written(trained):
    return generations(trained / "run/pretrain", trained)


def test_each_chain_is_the_best_by_brute_force(written):
    oracle = corpus.Chains(set(map(corpus.words_of, LINES)))
    for concepts, chain in zip(SETS, chains(written), strict=True):
        assert any(re.fullmatch(best, chain + " ") for best in oracle.best_texts(concepts)), (concepts, chain)
    edges = [edge for line in written for edge in line["edges"]]
    assert {"from": "moon", "to": "ball", "relation": "IsA", "weight": 1} in edges
    for line in written:
        for edge in (edge for edge in line["edges"] if "phrase" in edge):
            assert edge["phrase"] in line["source"] and edge["count"] >= 1


def test_ranks_change_neither_chains_nor_training(trained, written, tmp_path):
    train(tmp_path, ranks=3)
    assert curve(tmp_path / "run/pretrain") == pytest.approx(curve(trained / "run/pretrain"), rel=1e-4)
    assert chains(generations(trained / "run/pretrain", trained, ranks=3)) == chains(written)


def test_an_example_never_sees_its_own_sentence(tmp_path):
    """So it trains alike whether or not the corpus has that sentence, which is its best chain."""
    own = "Moons left trees on moons, moons left happy trees."
    stages = {"finetune": PLAIN | {"train": "../train.jsonl", "dev": "../train.jsonl"}}
    (tmp_path / "train.jsonl").write_text(
        json.dumps({"concepts": ["moon", "leave", "tree"], "sentence": own})
    )
    with_it = train(tmp_path / "with", lines=[*LINES, own.upper(), own], stages=stages, ranks=2).stderr
    without = train(tmp_path / "without", stages=stages, ranks=2).stderr
    assert curve(tmp_path / "with/run/finetune") == curve(tmp_path / "without/run/finetune")
    assert "the corpus has 1 of these sentences" in with_it and "the corpus has" not in without

    def chain(name):
        return run(
            "kgtrain", "inspect", tmp_path / name / "run/corpus", "--concepts", "moon leave tree"
        ).stdout

    assert "moons left" in chain("with") and "moons" not in chain("without")


@pytest.mark.parametrize("edges", ["none", "graph", "corpus", "shuffled"])
def test_the_choice_of_edges(edges, written, tmp_path):
    train(tmp_path, f"stages.pretrain.edges={edges}")
    lines = generations(tmp_path / "run/pretrain", tmp_path)
    if edges == "none":
        assert all("edges" not in line and ":" not in line["source"] for line in lines)
    elif edges == "shuffled":
        assert sorted(chains(lines)) == sorted(chains(written)) and chains(lines) != chains(written)
    else:
        assert {"relation" in edge for line in lines for edge in line["edges"]} == {edges == "graph"}


def test_an_export_carries_the_edges_and_the_graph_layers_work_beside_them(written, tmp_path):
    stages = {
        "ground": {"concept_sets": "sets.jsonl"},
        "transe": {"dimensions": 32, "steps": 2, "batch_size": 16, "triples": "all", "hold_out": 0},
        "pretrain": MODEL | {"objective": "sentences"},
    }
    train(tmp_path, stages=stages)
    before = generations(tmp_path / "run/pretrain", tmp_path)
    run("kgtrain", "export", tmp_path / "run/pretrain", "--output", tmp_path / "export")
    shutil.rmtree(tmp_path / "run")
    assert generations(tmp_path / "export", tmp_path) == before
    assert chains(before) == chains(written)
    listing = run("kgtrain", "inspect", tmp_path / "export", "--concepts", "leaf park dog").stdout
    assert listing.startswith(f"Chain: {chains(written)[0]}\n")


def test_a_corpus_that_was_mined_again_is_noticed(trained, tmp_path):
    train(tmp_path / "other", "--until", "corpus", lines=LINES[:40])
    shutil.copytree(trained / "run", tmp_path / "run", ignore=shutil.ignore_patterns("corpus"))
    shutil.copytree(tmp_path / "other/run/corpus", tmp_path / "run/corpus")
    log = run(
        "kgtrain", "generate", tmp_path / "run/pretrain", "--input", trained / "sets.jsonl", expect=2
    ).stderr
    assert "made again after 'pretrain' was trained on it" in the_error(log)


def test_punctuate_gives_the_training_of_a_tidy_file(tmp_path):
    for name, sentence, setting in (("tidy", "A dog runs.", "false"), ("bare", "a dog runs", "true")):
        (tmp_path / f"{name}.tsv").write_text(f"concepts\tsentence\ndog run\t{sentence}\n")
        stages = {"finetune": PLAIN | {"train": f"../{name}.tsv"}}
        train(tmp_path / name, f"stages.finetune.punctuate={setting}", stages=stages)
    assert curve(tmp_path / "bare/run/finetune") == curve(tmp_path / "tidy/run/finetune")
