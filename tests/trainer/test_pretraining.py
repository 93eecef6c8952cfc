"""Pretraining's check that the graph's side carries information."""

import json

from support.runs import run_tiny


def recovery(output, *settings):
    longer = [f"stages.pretrain.{key}" for key in ("steps=500", "sets=32000", "batch_size=64", "set_size=1")]
    run_tiny(
        output, "precision=fp32", *longer, "stages.pretrain.dev_sets=300", *settings, "--until", "pretrain"
    )
    result = json.loads((output / "pretrain/result.json").read_text())
    return result["recovered"], result["recovered_permuted"]


def test_masked_concepts_are_recovered_from_their_own_vectors_only(tmp_path):
    own, permuted = recovery(tmp_path / "graph")
    assert own > 0.1 and permuted < own / 5
    own, permuted = recovery(tmp_path / "blind", "stages.pretrain.graph={encoder: false, decoder: false}")
    assert own == permuted < 0.1
