"""The graph, ground and transe stages through `kgtrain run`."""

import json

import pytest
import torch
from support.programs import real_data, run
from support.runs import curve, read_tensors, run_tiny


def run_transe(output, *settings, **options):
    return run_tiny(output, "device=cpu", *settings, "--until", "transe", **options)


def result_of(stage_folder):
    return json.loads((stage_folder / "result.json").read_text())


def vectors_by_node(output):
    entities = read_tensors(output / "transe/vectors.h5", "entities")
    return entities["vectors"][entities["nodes"].argsort()]


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    output = tmp_path_factory.mktemp("alone")
    run_transe(output)
    return output


def test_results_depend_on_neither_ranks_nor_partitioner(alone, tmp_path):
    run_transe(tmp_path, "stages.graph.partitioner=hash", ranks=3)
    assert result_of(tmp_path / "graph")["cut"] > result_of(alone / "graph")["cut"]
    for count in ("concepts", "neighbours", "paths", "triples", "entities", "pretraining_entities"):
        assert result_of(tmp_path / "ground")[count] == result_of(alone / "ground")[count] > 0
    assert curve(tmp_path / "transe") == pytest.approx(curve(alone / "transe"), rel=1e-4)
    torch.testing.assert_close(vectors_by_node(tmp_path), vectors_by_node(alone), atol=1e-2, rtol=0)


def test_pretraining_draws_from_the_entities_that_are_asked_for(alone, tmp_path):
    drawn = {}
    for entities in ("concepts", "selected"):
        setting = f"stages.ground.pretraining_entities={entities}"
        run_tiny(tmp_path / entities, "device=cpu", setting, "--until", "ground")
        drawn[entities] = result_of(tmp_path / entities / "ground")["pretraining_entities"]
    chosen = result_of(alone / "ground")
    assert drawn == {"concepts": chosen["concepts"], "selected": chosen["entities"]}
    assert drawn["concepts"] < chosen["pretraining_entities"] <= drawn["selected"]


def test_resumes_on_other_ranks_after_a_move(alone, tmp_path):
    run_transe(tmp_path / "first", "--stop-at", "transe:11", ranks=2, expect=75)
    run_transe((tmp_path / "first").rename(tmp_path / "moved"), ranks=3)
    assert curve(tmp_path / "moved/transe") == pytest.approx(curve(alone / "transe"), rel=1e-4)


def test_starts_from_another_run(alone, tmp_path):
    run_transe(tmp_path, f"stages.transe.init_from={alone / 'transe'}", "stages.transe.steps=1")
    assert curve(tmp_path / "transe")[0] < 0.8 * curve(alone / "transe")[0]


def test_predicts_held_out_edges_far_above_chance(tmp_path):
    """A grid, whose relations are steps. Chance gives a Hits@10 of 0.04."""
    steps = [(1, 0), (0, 1), (1, 1), (1, -1)]
    cells = [(x, y) for x in range(16) for y in range(16)]
    lines = [
        f"{x}:{y},step{a}{b},{x + a}:{y + b}\n" for x, y in cells for a, b in steps if (x + a, y + b) in cells
    ]
    (tmp_path / "grid.csv").write_text("".join(lines))
    transe = {"triples": "all", "dimensions": 32, "batch_size": 256, "steps": 300}
    config = {"data": str(tmp_path), "stages": {"graph": {"file": "grid.csv"}, "transe": transe}}
    (tmp_path / "grid.yaml").write_text(json.dumps(config))
    run("kgtrain", "run", tmp_path / "grid.yaml", f"output={tmp_path / 'run'}", "device=cpu")
    assert result_of(tmp_path / "run/transe")["hits@10"] > 0.3


def test_the_official_sample_keeps_its_english_lines(tmp_path):
    sample = real_data() / "conceptnet/assertions-sample.csv.gz"
    run_tiny(tmp_path, "device=cpu", f"stages.graph.file={sample}", "--until", "graph")
    result = result_of(tmp_path / "graph")
    assert result["lines"] == 764
    assert result["edges"] + sum(result["dropped"].get(why, 0) for why in ("self_loop", "duplicate")) == 96


def test_a_benchmarks_own_splits_are_scored(tmp_path):
    settings = [f"data={real_data()}", f"output={tmp_path}", "stages.transe.dimensions=16"]
    run("kgtrain", "run", "configs/transe-wn18rr.yaml", *settings, "stages.transe.steps=200", ranks=2)
    result = result_of(tmp_path / "transe")
    assert (result["triples"], result["held_out"], result["entities"]) == (86835, 3034, 40943)
    assert 0 < result["test_mrr"] != result["mrr"]
    assert (result["untrained_held_out"], result["untrained_test"]) == (210, 210)  # As is known of WN18RR.


def test_the_share_of_concepts_with_a_word_vector_is_told(tmp_path):
    (tmp_path / "graph.tsv").write_text("bee\tAtLocation\thive\nbee\tDesires\tflower\n")
    (tmp_path / "sets.txt").write_text("bee hive flower\nbee wax\n")
    stages = {
        "graph": {"file": "graph.tsv"},
        "ground": {"concept_sets": ["sets.txt"], "word_vectors": "v.txt"},
    }
    (tmp_path / "run.yaml").write_text(json.dumps({"data": str(tmp_path), "device": "cpu", "stages": stages}))
    (tmp_path / "v.txt").write_text("/c/fr/flower 1 0\n/c/en/bee 1 0\n/c/en/hive 0 1\n/c/en/wax 1 1\n")
    log = run("kgtrain", "run", tmp_path / "run.yaml", f"output={tmp_path / 'some'}", ranks=2).stderr
    assert "3 of 4 concepts have a word vector (75.0%)" in log
    (tmp_path / "v.txt").write_text("abeille 1 0\nruche 0 1\n")
    log = run(
        "kgtrain", "run", tmp_path / "run.yaml", f"output={tmp_path / 'none'}", ranks=2, expect=2
    ).stderr
    assert "v.txt: it has a vector for none of the 4 concepts" in log


def test_a_bad_line_in_any_ranks_turn_is_named(tmp_path):
    lines = [f"n{number}\tR\tn{number + 1}\n" for number in range(3000)]
    lines[1500] = "short\tline\n"
    (tmp_path / "bad.tsv").write_text("".join(lines))
    log = run_transe(tmp_path / "run", f"stages.graph.file={tmp_path / 'bad.tsv'}", ranks=2, expect=2).stderr
    assert log.count("bad.tsv:1501: a line needs 3 fields") == 1
