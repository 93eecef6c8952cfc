"""`kgtrain export` on vectors, and `kgtrain inspect` on a concept set."""

import json
import shutil

import pytest
import torch
from support.programs import run
from support.runs import read_tensors

TRIPLES = """\
/c/en/dog/n\tHasProperty\t/c/en/loyal/a
dog\tAtLocation\tthe "park" & <lawn>
/c/en/run/v\tAtLocation\tthe "park" & <lawn>
cat\tIsA\tloyal
"""
PARK = 'the_"park"_&_<lawn>'


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graph")
    (folder / "triples.tsv").write_text(TRIPLES)
    (folder / "sets.txt").write_text("dog run\n")
    stages = {
        "graph": {"file": "triples.tsv"},
        "ground": {"concept_sets": ["sets.txt"]},
        "transe": {"triples": "all", "dimensions": 6, "batch_size": 4, "steps": 3},
    }
    (folder / "config.yaml").write_text(json.dumps({"data": str(folder), "device": "cpu", "stages": stages}))
    run("kgtrain", "run", folder / "config.yaml", f"output={folder / 'run'}")
    return folder / "run"


def read_word2vec(path):
    header, *lines = (line.split(" ") for line in path.read_text().splitlines())
    assert header == [str(len(lines)), str(len(lines[0]) - 1)]
    return {name: torch.tensor([float(value) for value in values]) for name, *values in lines}


@pytest.mark.parametrize("ranks", [1, 3])
def test_both_exported_forms_hold_the_trained_vectors_by_name(output, tmp_path, ranks):
    run("kgtrain", "export", output / "transe", "--output", tmp_path, ranks=ranks)
    stored = read_tensors(output / "transe/vectors.h5")
    entities = stored["entities/vectors"][stored["entities/nodes"].argsort()]
    expected = {
        "entities": dict(zip(["cat", "dog", "loyal", "run", PARK], entities, strict=True)),
        "relations": dict(
            zip(["AtLocation", "HasProperty", "IsA"], stored["relations/vectors"], strict=True)
        ),
    }
    for table, vectors in expected.items():
        torch.testing.assert_close(read_word2vec(tmp_path / f"{table}.txt"), vectors, rtol=0, atol=0)
        binary = read_tensors(tmp_path / "embeddings.h5", table)
        names = bytes(binary["names"].tolist()).decode().splitlines()
        torch.testing.assert_close(dict(zip(names, binary["vectors"], strict=True)), vectors, rtol=0, atol=0)


def test_inspect_lists_neighbours_and_paths(output):
    listing = run("kgtrain", "inspect", output / "ground", "--concepts", "dogs run unicorn", ranks=2).stdout
    assert listing.splitlines() == [
        "Neighbours, best first:",
        "  dog -HasProperty-> loyal",
        "  run: none",
        "  unicorn: not in the graph",
        "Paths, best first for each pair:",
        f"  dog -AtLocation-> {PARK} <-AtLocation- run",
    ]


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not on PATH")
def test_names_stay_text_in_graphviz(output):
    drawing = run("kgtrain", "inspect", output / "ground", "--concepts", "dog run", "--dot").stdout
    drawn = json.loads(run("dot", "-Tjson", stdin=drawing).stdout)

    def text(item):
        return next(step["text"] for step in item["_ldraw_"] if step["op"] == "T")

    names = [text(node) for node in drawn["objects"]]
    assert {(names[edge["tail"]], text(edge), names[edge["head"]]) for edge in drawn["edges"]} == {
        ("dog", "HasProperty", "loyal"),
        ("dog", "AtLocation", PARK),
        ("run", "AtLocation", PARK),
    }
