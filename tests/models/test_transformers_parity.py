"""Every family against Transformers: logits, gradients, optimizer steps, greedy outputs and weight import."""

import json
import os

import pytest
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file, save_file
from support.models import (
    assert_same_gradients,
    gradients_of,
    probe,
    random_examples,
    real_logits,
    relative_error,
    roughen,
    under,
)
from support.programs import ROOT, read_jsonl, run
from support.tiny_models import LLAMA, LLAMA_3_ROPE, T5, TINY, auto_model, save_tiny
from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer, MT5Config

PUBLISHED = ["google-t5/t5-small", "facebook/bart-base", "HuggingFaceTB/SmolLM2-135M"]


def load_case(name, folder):
    """Transformers' model without dropout, its folder, and examples."""
    if name in TINY:
        # Long enough to reach every one of T5's position buckets.
        return save_tiny(name, folder), folder, random_examples(8, 97, longest=150)
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = auto_model(AutoConfig.from_pretrained(name)).from_pretrained(name, dtype=torch.float32).eval()
    folder = os.path.dirname(hf_hub_download(name, "config.json"))  # Where those two left their files.
    sets = read_jsonl(ROOT / "samples/commongen/commongen.train.jsonl")[:8]
    pairs = [(" ".join(item["concept_set"].split("#")), item["scene"][0]) for item in sets]
    examples = [{"source": tokenizer(a).input_ids, "target": tokenizer(b).input_ids} for a, b in pairs]
    return model, folder, examples


def greedy(model, source, limit):
    """Without a cache, and without the settings for summaries that published models carry."""
    tokens = [model.config.bos_token_id] if model.config.model_type == "bart" else []
    ends = torch.tensor(model.config.eos_token_id).flatten()
    while len(tokens) < limit and (not tokens or tokens[-1] != ends[0]):
        logits, _ = real_logits(model, [{"source": source, "target": [*tokens, 0]}])
        tokens.append(int(logits[-1].argmax()))
    return tokens


@pytest.mark.parametrize(
    ("name", "operators"),
    [(name, "tuned") for name in [*TINY, *PUBLISHED]]
    + [("t5", "plain"), ("bart", "plain"), ("qwen3", "plain")],
)
def test_logits_gradients_greedy_outputs_and_twenty_steps(name, operators, tmp_path):
    model, folder, examples = load_case(name, tmp_path / "model")
    batches = [list(range(8))] + [[step % 8, (3 * step + 1) % 8] for step in range(19)]
    rate = 1e-3 if name in TINY else 1e-4
    # The plain optimizer clips the gradients in place, where the probe would see it.
    clip_norm = 1.0 if operators == "tuned" else 0.0
    ours = probe(
        tmp_path,
        env={"KGTRAIN_OPERATORS": operators},
        model=folder,
        examples=examples,
        batches=batches,
        gradients=True,
        max_tokens=8,
        learning_rate=rate,
        weight_decay=0.1,
        clip_norm=clip_norm,
        label_smoothing=0.1,
    )

    with torch.no_grad():
        assert relative_error(ours["logits"], real_logits(model, examples)[0]) < 1e-4
        for index in range(3):
            assert ours[f"greedy/{index}"].tolist() == greedy(model, examples[index]["source"], 8)

    groups = [
        {"params": [p for p in model.parameters() if (p.dim() > 1) == decays], "weight_decay": 0.1 * decays}
        for decays in (True, False)
    ]
    optimizer = torch.optim.AdamW(groups, lr=rate, fused=True)
    losses = []
    for batch in batches:
        optimizer.zero_grad()
        logits, labels = real_logits(model, [examples[index] for index in batch])
        # PyTorch's fp32 softmax over a real vocabulary puts errors of up to 1e-3 into the gradients.
        loss = torch.nn.functional.cross_entropy(logits.double(), labels, label_smoothing=0.1)
        loss.backward()
        if not losses:
            assert_same_gradients(under("gradients/", ours), gradients_of(model))
        losses.append(loss.item())
        if clip_norm:
            torch.nn.utils.clip_grad_norm_(model.parameters(), clip_norm)
        optimizer.step()
    assert ours["losses"].tolist() == pytest.approx(losses, abs=1e-3)


@pytest.mark.parametrize("config", [MT5Config(**T5), TINY["t5-gated-untied"]()], ids=["mt5", "t5-v1.1"])
def test_an_output_matrix_that_transformers_5_did_not_save_starts_as_the_embedding(config, tmp_path):
    torch.manual_seed(0)
    model = roughen(AutoModelForSeq2SeqLM.from_config(config))
    model.save_pretrained(tmp_path / "model")
    assert "lm_head.weight" not in load_file(tmp_path / "model/model.safetensors")
    examples = random_examples(3, 97, longest=9)
    ours = probe(tmp_path, model=tmp_path / "model", examples=examples)
    assert relative_error(ours["logits"], real_logits(model, examples)[0]) < 1e-4


@pytest.mark.parametrize("operators", ["tuned", "plain"])
def test_a_softmax_over_the_targets_tokens_leaves_out_the_other_logits(tmp_path, operators):
    model = save_tiny("bart", tmp_path / "model")
    examples = random_examples(6, 97, longest=9)
    job = {"batches": [[0, 1, 2]], "gradients": True, "label_smoothing": 0.1, "softmax_over_targets": True}
    env = {"KGTRAIN_OPERATORS": operators}
    ours = probe(tmp_path, env=env, model=tmp_path / "model", examples=examples, **job)

    # Those of all examples, not only of the batch.
    tokens = sorted({token for example in examples for token in example["target"]})
    logits, labels = real_logits(model, examples[:3])
    places = torch.tensor([tokens.index(label) for label in labels.tolist()])
    loss = torch.nn.functional.cross_entropy(logits[:, tokens].double(), places, label_smoothing=0.1)
    loss.backward()
    assert ours["losses"].tolist() == pytest.approx([loss.item()], abs=1e-4)
    assert_same_gradients(under("gradients/", ours), gradients_of(model))


def test_evenly_spaced_layers_and_an_appended_embedding_row(tmp_path):
    model = save_tiny("bart", tmp_path / "model")
    examples = random_examples(3, 97, longest=9)
    ours = probe(tmp_path, model=tmp_path / "model", examples=examples, layers=3, vocabulary=98)
    for stack in (model.model.encoder, model.model.decoder):
        stack.layers = stack.layers[::2]
    assert ours["logits"].shape[1] == 98
    assert relative_error(ours["logits"][:, :97], real_logits(model, examples)[0]) < 1e-4


def test_a_decoder_with_fewer_layers_and_rope_settings_as_transformers_4_wrote_them(tmp_path):
    model = save_tiny("llama-3", tmp_path / "model")
    config = json.loads((tmp_path / "model/config.json").read_text())
    rope = config.pop("rope_parameters")
    config |= {"rope_theta": rope.pop("rope_theta"), "rope_scaling": rope}
    (tmp_path / "model/config.json").write_text(json.dumps(config))
    examples = random_examples(3, 97, longest=90)
    ours = probe(tmp_path, model=tmp_path / "model", examples=examples, decoder_layers=2)
    model.model.layers = model.model.layers[::2]
    assert relative_error(ours["logits"], real_logits(model, examples)[0]) < 1e-4


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rope_scaling": {"type": "yarn", "factor": 4}}, "the rope type 'yarn' is not supported"),
        ({"rope_parameters": LLAMA_3_ROPE | {"high_freq_factor": 1}}, "rope scaling are impossible"),
        ({"partial_rotary_factor": 0.5}, "on a part of each head"),
        ({"use_sliding_window": True}, "sliding-window attention"),
        ({"num_key_value_heads": 4}, "does not divide"),
    ],
)
def test_what_a_decoder_cannot_do_is_refused_by_name(change, message, tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "qwen2", **LLAMA, **change}))
    assert message in probe(tmp_path, model=tmp_path, pretrained=False, expect=2)


CROSS_BIAS = "decoder.block.0.layer.1.EncDecAttention.relative_attention_bias.weight"
NORM = "encoder.final_layer_norm.weight"


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("t5", {CROSS_BIAS: torch.ones(32, 3)}, None),
        ("t5", {NORM: None}, f"the tensor {NORM} is missing"),
        ("t5", {"adapter.weight": torch.ones(2)}, "no place for the tensor adapter.weight"),
        ("t5", {"encoder.block.2.layer.0.layer_norm.weight": torch.ones(24)}, "no place for the tensor"),
        ("t5", {NORM: torch.ones(25)}, "has the shape [25], not [24]"),
        ("t5", {"lm_head.weight": torch.ones(97, 24)}, "differ, but the model ties them"),
        ("bart", {"final_logits_bias": torch.ones(1, 97)}, "final_logits_bias is not zero"),
    ],
)
def test_only_known_leftovers_are_let_through(name, change, message, tmp_path):
    save_tiny(name, tmp_path / "model")
    file = tmp_path / "model/model.safetensors"
    save_file({key: value for key, value in (load_file(file) | change).items() if value is not None}, file)
    if message is None:
        assert NORM in under("model/", probe(tmp_path, model=file.parent, weights=True))
    else:
        error = probe(tmp_path, model=file.parent, expect=2)
        assert message in error and str(file) in error


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"d_model": None}, "'d_model' is missing"),
        ({"num_heads": "three"}, "'num_heads' has the wrong kind of value"),
        ({"d_ff": 40.5}, "'d_ff' is 40.5, which is not a whole number"),
        ({"notes": json.loads("[" * 100 + "]" * 100)}, "nested more than 64 deep"),
    ],
)
def test_a_bad_config_json_is_named(change, message, tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "t5", **T5, **change}))
    error = probe(tmp_path, model=tmp_path, pretrained=False, expect=2)
    assert message in error and "config.json" in error


@pytest.mark.parametrize("model_type", ["gpt2", "mistral", "roberta"])
def test_a_model_that_cannot_write_our_texts_is_refused_by_its_type(model_type, tmp_path):
    AutoConfig.for_model(model_type).save_pretrained(tmp_path)
    error = run("kgtrain", "plan", "configs/tiny.yaml", f"stages.realizer.model={tmp_path}", expect=2).stderr
    assert f"config.json: the model type '{model_type}' is not supported" in error
    assert "use a model of type bart, t5, mt5, llama, qwen2, qwen3" in error
