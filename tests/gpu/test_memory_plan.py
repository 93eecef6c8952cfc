"""`kgtrain plan` against the simulated GPU's peak, and what else bench/gpu_counts.py counts."""

import importlib
import json
import sys

import pytest
import torch
from support.gpus import gpus, simulated_gpus
from support.programs import ROOT, real_data, run


@pytest.fixture(scope="module")
def counts():
    arguments = ["--json", "--data", real_data(), "--tokens", 1500, 9000, "--steps", 2, "--peer-tokens", 0]
    return json.loads(
        run(
            sys.executable, ROOT / "bench/gpu_counts.py", *arguments, env=simulated_gpus(), timeout=900
        ).stdout
    )


@pytest.mark.parametrize("model", ["t5-large", "kg-bart"])
def test_the_plan_is_never_below_the_peak_and_at_most_a_quarter_above(counts, model):
    rows = [counts[model], *counts[model]["memory"]]
    assert len(rows) >= 3
    for row in rows:
        assert row["peak_bytes"] <= row["planned_bytes"] <= 1.25 * row["peak_bytes"], row


@pytest.mark.parametrize(("model", "parameters"), [("t5-large", 737e6), ("kg-bart", 551e6)])
def test_a_step_never_waits_and_its_products_are_aligned(counts, model, parameters):
    step = counts[model]
    assert step["syncs"] == step["misaligned_products"] == 0
    assert step["launches"] > 1000
    # Known without the simulator: the state is 18 bytes a parameter, and AdamW alone moves 28.
    assert step["peak_bytes"] > 18 * parameters and step["moved_bytes"] > 28 * parameters


@pytest.mark.parametrize(("model", "moved_bytes"), [("t5-large", 60e9), ("kg-bart", 40e9)])
def test_a_step_stays_within_its_launches_and_traffic(counts, model, moved_bytes):
    assert counts[model]["launches"] <= 2800 and counts[model]["moved_bytes"] <= moved_bytes


def test_t5_large_stays_within_its_working_memory_and_a_beam_steps_launches(counts):
    row = counts["t5-large"]["memory"][-1]
    assert row["tokens"] == 9000 and 2**30 < row["working_bytes"] <= 10 * 2**30
    # Each of the 24 layers has six products.
    assert 6 * 24 < counts["t5-large"]["beam_step"]["launches"] <= 600


def test_the_peers_operators_are_counted_by_the_same_rules(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "bench")
    peer_counts = importlib.import_module("peer_counts")
    x, weight = torch.ones(4, 8), torch.ones(16, 8)
    with peer_counts.Counter() as counter:
        (x @ weight.T).relu_().flatten()
    # The product reads both and writes 4 by 16, which ReLU reads and writes. Views are free.
    assert (counter.launches, counter.moved_bytes) == (2, 4 * (32 + 128 + 3 * 64))


def test_a_run_plans_again_with_its_own_examples_lengths(tmp_path):
    short = {"triples": [["A", "b", "C"]], "text": "A b C."}
    long = {
        "triples": [[f"Entity_{index}", "relation", f"Value_{index}"] for index in range(100)],
        "text": "Long.",
    }
    stage = "{model: models/tiny-t5, pretrained: false, order: file, steps: 1, batch_size: 1, train: %s}"
    for name, rows, code in [("short", [short] * 200, 0), ("long", [long, *[short] * 200], 2)]:
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
        config = tmp_path / f"{name}.yaml"
        config.write_text(
            f"output: {tmp_path / name}\nstages:\n  realizer: {stage % (tmp_path / f'{name}.jsonl')}\n"
        )
        # Plain attention pads, so its memory depends most on the lengths.
        env = {**gpus(), "KGTRAIN_OPERATORS": "plain"}
        log = run("kgtrain", "run", config, "device=cuda", "memory_gib=2", expect=code, env=env).stderr
    assert "a smaller micro_batch_tokens" in log
