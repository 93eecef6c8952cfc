"""Folders that Transformers 5's save_pretrained wrote, which have tokenizer.json alone."""

import json
import shutil

import pytest
import torch
from huggingface_hub import snapshot_download
from support.programs import ROOT, run
from support.runs import ONLY_REALIZER, curve, generate_json, run_tiny
from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer, MT5Config

SOURCE = "Graph to Text: <H> Old Mill <R> location <T> Eastmere"
TEXT = "The Old Mill stands in Eastmere."
MARKERS = ["<H>", "<R>", "<T>"]


def train(folder, model, steps, *flags, **options):
    data = folder / "train.jsonl"
    data.write_text(json.dumps({"triples": [["Old_Mill", "location", "Eastmere"]], "text": TEXT}))
    stage = f"{{model: {model}, pretrained: true, order: file, webnlg: null, train: {data}, steps: {steps}}}"
    settings = [*ONLY_REALIZER, f"stages.realizer={stage}", "stages.realizer.dropout=0", "precision=fp32"]
    return run_tiny(folder / "run", *settings, *flags, **options).stderr


def loss_of(folder):
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=torch.float32).eval()
    with torch.no_grad():
        return model(**tokenizer(SOURCE, text_target=TEXT, return_tensors="pt")).loss.item()


def test_t5_small_trains_with_the_published_models_loss(tmp_path):
    name, saved = "google-t5/t5-small", tmp_path / "saved"
    folder = snapshot_download(name, allow_patterns=["*.json", "*.txt", "spiece.model", "model.safetensors"])
    AutoModelForSeq2SeqLM.from_pretrained(folder).save_pretrained(saved)
    AutoTokenizer.from_pretrained(folder).save_pretrained(saved)
    assert not (saved / "spiece.model").exists()
    train(tmp_path, saved, 1)
    assert curve(tmp_path / "run/realizer") == pytest.approx([loss_of(folder)], rel=1e-4)
    shutil.rmtree(tmp_path)  # A gigabyte.


@pytest.mark.parametrize("family", ["mt5", "bart"])
def test_a_model_with_added_tokens_trains_resumes_generates_and_exports(family, tmp_path):
    sample, saved = (
        ROOT / "samples/models" / ("tiny-bart" if family == "bart" else "tiny-t5"),
        tmp_path / "saved",
    )
    tokenizer = AutoTokenizer.from_pretrained(sample)
    tokenizer.add_tokens(MARKERS, special_tokens=family == "bart")
    tokenizer.save_pretrained(saved)
    config = MT5Config(d_model=24, d_kv=8, d_ff=40, num_heads=3, num_layers=2, initializer_factor=0.5)
    config = AutoConfig.from_pretrained(sample) if family == "bart" else config
    config.vocab_size = len(tokenizer)
    torch.manual_seed(0)
    AutoModelForSeq2SeqLM.from_config(config).save_pretrained(saved)

    train(tmp_path, saved, 60, "--stop-at", "realizer:2", expect=75)
    assert "continuing at step 3" in train(tmp_path, saved, 60)
    stage = tmp_path / "run/realizer"
    assert curve(stage)[0] == pytest.approx(loss_of(saved), rel=1e-4)

    (line,) = generate_json(stage, tmp_path / "train.jsonl", "--max-tokens", 20)
    run("kgtrain", "export", stage, "--output", tmp_path / "export")
    model = AutoModelForSeq2SeqLM.from_pretrained(tmp_path / "export")
    source = AutoTokenizer.from_pretrained(tmp_path / "export")(line["source"], return_tensors="pt")
    assert set(tokenizer.convert_tokens_to_ids(MARKERS)) < set(source.input_ids[0].tolist())
    assert model.generate(**source, max_new_tokens=20)[0, 1:].tolist() == line["candidates"][0]["tokens"]
    assert loss_of(tmp_path / "export") < curve(stage)[0]
