"""A decoder alone, in full and with LoRA, on any layout and after a resume; and LoRA for the other models."""

import json
import shutil

import h5py
import pytest
from support.decoder_runs import LORA, TEXT_STAGES, both
from support.jobs import last_tensors
from support.layouts import MODES, for_stages
from support.programs import ROOT, run
from support.runs import curve, generate, read_tensors, run_tiny
from support.tiny_models import save_decoder_for_samples
from transformers import LlamaConfig

SHORT = both("steps=8", "evaluate_every=4", "dropout=0.1")
METHODS = {"full": [], "lora": both(LORA)}
LAYOUTS = {
    **{mode: (3, [f"sharding={mode}", *both("micro_batch_tokens=200")]) for mode in MODES},
    "groups": (4, ["sharding=parameters", "shard_group=2", *both("recompute=true")]),
}
CONCEPTS = ROOT / "samples/demo/concepts.txt"


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("method", METHODS)
def test_every_layout_follows_one_rank(decoder_runs, method, layout):
    ranks, settings = LAYOUTS[layout]
    ours, alone = (
        decoder_runs(*SHORT, *METHODS[method], *settings, ranks=ranks),
        decoder_runs(*SHORT, *METHODS[method]),
    )
    for stage in TEXT_STAGES:
        assert curve(alone / stage, "dev_loss")[1] < curve(alone / stage, "dev_loss")[0]
        for field in ("loss", "grad_norm", "dev_loss"):
            assert curve(ours / stage, field) == pytest.approx(curve(alone / stage, field), rel=1e-4), (
                stage,
                field,
            )


@pytest.mark.parametrize("method", METHODS)
def test_a_resume_is_bit_identical_and_a_rank_may_lack_examples(decoder_runs, method, tmp_path):
    settings = [*SHORT, *METHODS[method], *both("batch_size=2"), "sharding=parameters", "precision=bf16"]
    for stage in TEXT_STAGES:
        decoder_runs.run(tmp_path, *settings, "--stop-at", f"{stage}:3", ranks=3, expect=75)
    decoder_runs.run(tmp_path, *settings, ranks=3)
    unbroken = decoder_runs(*settings, ranks=3)
    for stage in TEXT_STAGES:
        assert curve(tmp_path / stage) == curve(unbroken / stage)
        assert last_tensors(tmp_path / stage) == last_tensors(unbroken / stage)


def test_a_checkpoint_has_the_adapters_and_names_their_base(decoder_runs):
    stage = decoder_runs(*SHORT, *both(LORA)) / "realizer"
    result = json.loads((stage / "result.json").read_text())
    assert all(".lora_" in name for name in read_tensors(stage / result["checkpoint"], "model"))
    assert result["parameters"] < result["frozen_parameters"]
    with h5py.File(stage / result["checkpoint"]) as file:
        assert str(decoder_runs.model) in [
            given["path"] for given in json.loads(file.attrs["provenance"])["inputs"]
        ]


def test_another_base_is_refused_and_a_moved_one_can_be_named(decoder_runs, tmp_path):
    base = shutil.copytree(decoder_runs.model, tmp_path / "base")
    settings = [*SHORT, *both(LORA, f"model={base}")]
    decoder_runs.run(tmp_path / "run", *settings, "--stop-at", "realizer:2", expect=75)
    arguments = [tmp_path / "run/finetune", CONCEPTS, "--max-tokens", 8, "--json"]
    texts = generate(*arguments).stdout

    moved = base.rename(tmp_path / "moved")
    assert "give its folder with --base" in generate(*arguments, expect=2).stderr
    assert generate(*arguments, "--base", moved).stdout == texts
    save_decoder_for_samples(base, seed=1)
    assert "not the weights that the adapters were trained on" in generate(*arguments, expect=2).stderr
    assert str(base) in decoder_runs.run(tmp_path / "run", *settings, expect=2).stderr


def test_kg_bart_trains_its_graph_layers_beside_adapters_and_t5_its_adapters(tmp_path):
    stages = ["pretrain", "finetune", "realizer"]
    settings = [
        *for_stages(LORA, stages),
        *for_stages("steps=6"),
        "precision=fp32",
        "stages.realizer.order=file",
    ]
    run_tiny(tmp_path / "one", *settings)
    run_tiny(tmp_path / "three", *settings, "sharding=parameters", ranks=3)
    for stage in stages:
        assert curve(tmp_path / "three" / stage) == pytest.approx(curve(tmp_path / "one" / stage), rel=1e-4)
    run("kgtrain", "export", tmp_path / "one/finetune", "--output", tmp_path / "export")
    names = read_tensors(tmp_path / "export/weights.h5", "model")
    assert {".lora_" in name for name in names} == {True, False} and "shared.weight" not in names
    assert (
        generate(tmp_path / "export", CONCEPTS).stdout == generate(tmp_path / "one/finetune", CONCEPTS).stdout
    )

    error = run("kgtrain", "export", tmp_path / "one/realizer", "--output", tmp_path / "t5", expect=2).stderr
    assert "export it with --merged" in error
    other = ["stages.finetune.lora={rank: 4, alpha: 4}", "--redo", "finetune"]
    assert "no such adapters" in run_tiny(tmp_path / "one", *settings, *other, expect=2).stderr


def test_the_plan_of_an_8b_model_on_8_gpus(decoder_runs, tmp_path):
    shapes = {"hidden_size": 4096, "intermediate_size": 14336, "num_key_value_heads": 8, "vocab_size": 128256}
    LlamaConfig(**shapes).save_pretrained(tmp_path)
    shutil.copy(decoder_runs.model / "tokenizer.json", tmp_path)

    def plan(*settings):
        arguments = [
            *decoder_runs.common,
            *both(f"model={tmp_path}"),
            "device=cuda",
            "precision=bf16",
            *settings,
        ]
        output = run("kgtrain", "plan", "configs/tiny.yaml", *arguments, "--ranks", 8, "--json").stdout
        return json.loads(output)["stages"][-1]

    # The counts are those of Llama 3.1 8B's card and of PEFT at rank 16.
    full, lora = plan(), plan(*both("lora={rank: 16}"))
    assert (full["parameters"], lora["frozen_parameters"], lora["parameters"]) == (
        8030261248,
        8030261248,
        41943040,
    )
    assert full["modes"]["parameters"]["state_bytes"] == 16 * 8030261248 // 8
    assert lora["modes"]["parameters"]["state_bytes"] == 2 * 8030261248 // 8 + (2 + 16 // 8) * 41943040
