"""Beam search against Transformers, on the folders that `kgtrain export` writes."""

import json

import pytest
from support.programs import ROOT, run
from support.runs import generate
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

INPUTS = {
    "realizer": [ROOT / "samples/webnlg/release", "--split", "dev"],
    "plain": [ROOT / "samples/commongen/commongen.dev.jsonl"],
}
# Our flags, and the same for Transformers. Without any, both sides take the stage's usual ones.
SETTINGS = [
    ([], {}),
    (
        ["--beams", 7, "--length-penalty", 2, "--no-repeat-ngram", 2],
        {"num_beams": 7, "length_penalty": 2.0, "no_repeat_ngram_size": 2},
    ),
    (["--max-tokens", 9], {"max_new_tokens": 9}),
]


@pytest.mark.parametrize(("flags", "arguments"), SETTINGS)
@pytest.mark.parametrize("stage", INPUTS)
def test_the_best_three_and_their_scores(trained, stage, flags, arguments, tmp_path):
    run("kgtrain", "export", trained / stage, "--output", tmp_path)
    model, loading = AutoModelForSeq2SeqLM.from_pretrained(tmp_path, output_loading_info=True)
    assert not any(loading.values()), loading
    tokenizer = AutoTokenizer.from_pretrained(tmp_path)

    output = generate(
        trained / stage, *INPUTS[stage], *flags, "--n-best", 3, "--json", "--batch-size", 7
    ).stdout
    lines = [json.loads(line) for line in output.splitlines()][::2]
    batch = tokenizer([line["source"] for line in lines], return_tensors="pt", padding=True)
    theirs = model.generate(
        **batch, **arguments, num_return_sequences=3, return_dict_in_generate=True, output_scores=True
    )
    ours = [candidate for line in lines for candidate in line["candidates"]]
    assert len(lines) >= 8 and len({len(candidate["tokens"]) for candidate in ours}) > (0 if flags else 2)
    for candidate, tokens, score in zip(
        ours, theirs.sequences.tolist(), theirs.sequences_scores, strict=True
    ):
        assert candidate["tokens"] == tokens[1 : 1 + len(candidate["tokens"])]
        assert candidate["score"] == pytest.approx(score.item(), rel=1e-3)


def test_an_export_does_not_replace_the_stages_own_files(trained):
    own = trained / "realizer/model"
    assert "stage's own files" in run("kgtrain", "export", own.parent, "--output", own, expect=2).stderr


def test_a_planner_cannot_be_exported(trained, tmp_path):
    error = run("kgtrain", "export", trained / "planner", "--output", tmp_path, expect=2).stderr
    assert "of one that writes text" in error
