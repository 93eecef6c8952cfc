"""`kgtrain plan` against the simulated GPU's peak, and what else bench/gpu_counts.py counts."""

import json
import sys

import pytest
from support.gpus import gpus, simulated_gpus
from support.programs import ROOT, real_data, run


@pytest.fixture(scope="module")
def counts():
    arguments = ["--json", "--data", real_data(), "--tokens", 1500, 12000, "--steps", 2]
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
        log = run("kgtrain", "run", config, "device=cuda", "memory_gib=2", expect=code, env=gpus()).stderr
    assert "a smaller micro_batch_tokens" in log
