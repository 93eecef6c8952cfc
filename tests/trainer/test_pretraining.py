"""Pretraining's check that the graph's side carries information."""

import json

from support.runs import run_tiny

# Few enough entities for the tiny model to learn.
FEW = ["stages.ground.concept_sets=[commongen/commongen.dev.jsonl]", "stages.ground.neighbours=0"]
TRAINING = ["steps=400", "sets=16000", "batch_size=32", "set_size=1", "dev_sets=300", "learning_rate=1e-2"]


def recovery(output, *settings):
    keys = [f"stages.pretrain.{key}" for key in (*TRAINING, *settings)]
    run_tiny(output, "precision=fp32", *FEW, *keys, "--until", "pretrain")
    result = json.loads((output / "pretrain/result.json").read_text())
    return result["recovered"], result["recovered_permuted"]


def test_masked_concepts_are_recovered_from_their_own_vectors_only(tmp_path):
    own, permuted = recovery(tmp_path / "graph")
    assert own > 0.3 and permuted < own / 5
    own, permuted = recovery(tmp_path / "blind", "graph={encoder: false, decoder: false}")
    assert own == permuted < 0.1
