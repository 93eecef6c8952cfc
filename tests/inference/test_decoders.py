"""What a decoder alone writes, against Transformers and PEFT on the folders that `kgtrain export` writes."""

import collections

import peft
import pytest
import torch
from support.decoder_runs import LORA, both
from support.programs import ROOT, run
from support.runs import generate, generate_json
from transformers import (
    AutoModelForCausalLM,
    PreTrainedTokenizerFast,
    TemperatureLogitsWarper,
    TopPLogitsWarper,
)

LONG = both("steps=300", "learning_rate=1e-2")
INPUTS = {
    "realizer": [ROOT / "samples/webnlg/release", "--split", "train"],
    "finetune": [ROOT / "samples/commongen/commongen.train.jsonl"],
}
CONCEPTS = ROOT / "samples/demo/concepts.txt"


def load_export(stage, folder, *flags):
    run("kgtrain", "export", stage, "--output", folder, *flags)
    if (folder / "adapter_config.json").exists():
        model = peft.AutoPeftModelForCausalLM.from_pretrained(folder)
        model.get_base_model().generation_config = type(model.generation_config).from_pretrained(folder)
    else:
        model, loading = AutoModelForCausalLM.from_pretrained(folder, output_loading_info=True)
        assert not any(loading.values()), loading
    return model, PreTrainedTokenizerFast.from_pretrained(folder, padding_side="left")


@pytest.mark.parametrize(
    ("stage", "method", "flags"),
    [
        ("realizer", [], []),
        ("finetune", [], []),
        ("realizer", both(LORA), []),
        ("finetune", both(LORA), ["--merged"]),
    ],
    ids=["realizer", "finetune", "adapter", "merged"],
)
def test_beam_search_on_200_inputs(decoder_runs, stage, method, flags, tmp_path):
    folder = decoder_runs(*LONG, *method) / stage
    model, tokenizer = load_export(folder, tmp_path, *flags)
    lines = generate_json(folder, *INPUTS[stage], "--max-tokens", 40, "--batch-size", 33)[:200]
    batch = tokenizer([line["source"] for line in lines], return_tensors="pt", padding=True)
    theirs = model.generate(input_ids=batch.input_ids, attention_mask=batch.attention_mask, max_new_tokens=40)
    ours = [line["candidates"][0]["tokens"] for line in lines]
    assert len(ours) == 200 and len(set(map(tuple, ours))) > 10 and len(set(map(len, ours))) > 2
    written = theirs[:, batch.input_ids.shape[1] :].tolist()
    assert sum(a == b[: len(a)] for a, b in zip(ours, written, strict=True)) >= 198
    exported = generate_json(tmp_path, *INPUTS[stage], "--max-tokens", 40, "--batch-size", 33)[:200]
    assert sum(a == b["candidates"][0]["tokens"] for a, b in zip(ours, exported, strict=True)) >= 198


def test_texts_that_outgrow_the_first_cache(decoder_runs, tmp_path):
    stage = decoder_runs(*both("steps=1")) / "finetune"
    model, tokenizer = load_export(stage, tmp_path)
    for line in generate_json(stage, CONCEPTS, "--max-tokens", 100, "--batch-size", 2):
        prompt = tokenizer(line["source"], return_tensors="pt").input_ids
        theirs = model.generate(prompt, max_new_tokens=100, return_dict_in_generate=True, output_scores=True)
        best = line["candidates"][0]
        assert len(best["tokens"]) == 100 and best["score"] == pytest.approx(
            theirs.sequences_scores[0], rel=1e-4
        )


def test_a_constrained_text_has_every_concept(decoder_runs):
    stage = decoder_runs(*LONG) / "finetune"
    assert any(line["candidates"][0]["missing"] for line in generate_json(stage, CONCEPTS))
    assert not any(
        line["candidates"][0]["missing"] for line in generate_json(stage, CONCEPTS, "--constrained")
    )


@pytest.mark.parametrize(
    "flags", [[], ["--temperature", 1.2, "--top-p", 0.9, "--n-best", 3]], ids=["beams", "sampling"]
)
def test_the_texts_do_not_depend_on_the_layout(decoder_runs, flags):
    arguments = [
        decoder_runs(*LONG, *both(LORA)) / "realizer",
        ROOT / "samples/demo/triples.txt",
        "--max-tokens",
        30,
        *flags,
    ]
    alone = generate(*arguments).stdout
    assert generate(*arguments, "--sharding", "parameters", "--batch-size", 1, ranks=3).stdout == alone
    assert (generate(*arguments, "--seed", 2).stdout != alone) == bool(flags)


def test_draws_follow_the_distribution_that_transformers_samples_from(decoder_runs, tmp_path):
    stage = decoder_runs(*LONG) / "finetune"
    model, tokenizer = load_export(stage, tmp_path)
    flags = ["--temperature", 2, "--top-p", 0.7, "--n-best", 1000, "--max-tokens", 2]
    line = generate_json(stage, CONCEPTS, *flags)[0]
    drawn = [candidate["tokens"] for candidate in line["candidates"]]
    prompt = tokenizer(line["source"]).input_ids
    commonest = collections.Counter(tokens[0] for tokens in drawn).most_common(1)[0][0]
    for start in ([], [commonest]):
        with torch.no_grad():
            logits = model(torch.tensor([prompt + start])).logits[:, -1]
        chances = TopPLogitsWarper(0.7)(None, TemperatureLogitsWarper(2.0)(None, logits)).softmax(1)[0]
        following = torch.tensor([tokens[len(start)] for tokens in drawn if tokens[: len(start)] == start])
        counts, expected = following.bincount(minlength=len(chances)), chances * len(following)
        assert (chances > 0).sum() > 2 and counts[chances == 0].sum() == 0
        assert ((counts - expected).abs() <= 4 * expected.sqrt() + 1).all()


@pytest.mark.parametrize(
    ("flags", "remedy"),
    [
        (["--temperature", 0], "raise --temperature"),
        (["--top-p", 1.5], "change --top-p"),
        (["--top-p", 0.5, "--beams", 2], "leave out --beams"),
        (["--top-p", 0.5, "--constrained"], "leave out --constrained"),
        (["--base", "samples"], "leave out --base"),
    ],
)
def test_flags_that_cannot_be_served(decoder_runs, flags, remedy):
    assert remedy in generate(decoder_runs(*LONG) / "finetune", CONCEPTS, *flags, expect=2).stderr


def test_int8_with_adapters_is_near_fp32(decoder_runs):
    stage = decoder_runs(*LONG, *both(LORA)) / "finetune"
    exact, ours = (
        {
            (line["input"], *candidate["tokens"]): candidate["score"]
            for line in generate_json(stage, CONCEPTS, "--n-best", 5, precision=precision)
            for candidate in line["candidates"]
        }
        for precision in ("fp32", "int8")
    )
    # A near tie can send the search to another text, whose score says nothing of the rounding.
    shared = exact.keys() & ours.keys()
    assert len(shared) > len(exact) / 2
    assert 0 < max(abs(ours[text] - exact[text]) for text in shared) < 0.1
