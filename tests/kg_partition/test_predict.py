"""`kgtrain predict` against NumPy on the exported vectors, and against the stage's own scores."""

import json
import random

import numpy as np
import pytest
from support.jobs import the_error
from support.programs import run

ENTITIES = [f"node_{index:02}" for index in range(30)]
FACTS = [(a, "next", b) for a, b in zip(ENTITIES, ENTITIES[1:], strict=False)]
FACTS += [(a, "near", b) for i, a in enumerate(ENTITIES) for b in ENTITIES[i + 1 : i + 5]]
random.Random(0).shuffle(FACTS)
SPLITS = {"valid": FACTS[:4], "test": FACTS[4:8], "graph": FACTS[8:]}


@pytest.fixture(scope="module", params=["l2", "l1"])
def stage(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("predict")
    for name, facts in SPLITS.items():
        (folder / f"{name}.tsv").write_text("".join("\t".join(fact) + "\n" for fact in facts))
    stages = {
        "graph": {"file": "graph.tsv", "valid": "valid.tsv", "test": "test.tsv"},
        "transe": {"triples": "all", "dimensions": 8, "steps": 60, "batch_size": 64, "norm": request.param},
    }
    (folder / "run.yaml").write_text(
        json.dumps({"data": str(folder), "output": str(folder / "run"), "stages": stages})
    )
    run("kgtrain", "run", folder / "run.yaml", ranks=2)
    run("kgtrain", "export", folder / "run/transe", "--output", folder / "export")
    vectors = {}
    for table in ("entities", "relations"):
        for name, *numbers in map(str.split, (folder / f"export/{table}.txt").read_text().splitlines()[1:]):
            vectors[name] = np.array(numbers, dtype=float)
    return folder / "run/transe", vectors, int(request.param[1])


def predict(stage, *flags, **options):
    lines = run("kgtrain", "predict", stage[0], "--json", *flags, **options).stdout.splitlines()
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize(
    ("flag", "sign", "ranks"), [("--head", 1, 1), ("--tail", -1, 3), ("--similar", 0, 2)]
)
def test_the_ranks_equal_a_brute_force_computation(stage, flag, sign, ranks):
    _, vectors, norm = stage
    point = vectors["node_07"] + sign * vectors["near"]
    others = [name for name in ENTITIES if sign or name != "node_07"]
    expected = sorted((np.linalg.norm(vectors[name] - point, norm), name) for name in others)[:12]
    lines = predict(
        stage, flag, "Node 07", *(["--relation", "near"] if sign else []), "--top", 12, ranks=ranks
    )
    assert [(line["rank"], line["entity"]) for line in lines] == [
        (i + 1, name) for i, (_, name) in enumerate(expected)
    ]
    assert [line["distance"] for line in lines] == pytest.approx([each for each, _ in expected], rel=1e-5)
    if sign:
        known = [("node_07", "near", line["entity"])[::sign] in FACTS for line in lines]
        assert [line["known"] for line in lines] == known and set(known) == {True, False}


def test_filtered_ranks_give_the_stages_own_mrr(stage):
    reciprocals = []
    for head, relation, tail in SPLITS["test"]:
        for flag, given, answer in (("--head", head, tail), ("--tail", tail, head)):
            lines = predict(stage, flag, given, "--relation", relation, "--top", 1000)
            [line] = [line for line in lines if line["entity"] == answer]
            assert line["known_from"] == "test"
            reciprocals.append(1 / line["filtered_rank"])
    assert np.mean(reciprocals) == pytest.approx(
        json.loads((stage[0] / "result.json").read_text())["test_mrr"]
    )


def test_the_table_and_wrong_questions(stage):
    def refusal(*flags, folder=stage[0]):
        return the_error(run("kgtrain", "predict", folder, *flags, expect=2).stderr)

    rows = run("kgtrain", "predict", stage[0], "--head", "node_07", "--relation", "near").stdout.splitlines()
    assert len(rows) == 10 and rows[0].startswith("1\tnode_") and any(row.endswith("\tknown") for row in rows)
    assert "did you mean 'node_07'" in refusal("--similar", "nod_07")
    assert "did you mean 'near'" in refusal("--head", "node_07", "--relation", "Near")
    assert "--head or --tail" in refusal("--relation", "near")
    assert "complete `transe` stage" in refusal("--similar", "node_07", folder=stage[0].parent / "graph")
