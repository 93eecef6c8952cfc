"""The scores of `kgtrain score` that compare a text with its facts."""

import json
import shutil

import pytest
import torch
from support.jobs import the_error
from support.models import roughen
from support.programs import ROOT, read_jsonl, run
from transformers import AutoModelForSequenceClassification, AutoTokenizer, BartConfig

TOWER = [["Falcon_Tower", "location", "Montréval"], ["Falcon_Tower", "floorCount", "31"]]
REFERENCES = [
    "Falcon Tower, in Montréval, has 31 floors.",
    "The Falcon Tower has 31 floors and is in Montréval.",
]
# Precision, recall and F1, by table_text_eval.py of github.com/google-research/language.
PARENT = {
    "Falcon Tower is in Montréval and has 31 floors.": (0.6051723, 0.5957752, 0.6004370),
    "The Falcon Tower has 31 floors and is in Montréval.": (1.0000000, 1.0000000, 1.0000000),
    "Falcon Tower Falcon Tower has 13 floors, says Eva Holm.": (0.3743606, 0.1284424, 0.1912628),
    "Montréval": (0.0001778, 0.0045779, 0.0003424),
    "Nothing here": (0.0000000, 0.0000100, 0.0000000),
}


def score(folder, texts, *flags, triples=TOWER, **options):
    (folder / "hyp.txt").write_text("".join(text + "\n" for text in texts))
    (folder / "ref.jsonl").write_text(
        (json.dumps({"triples": triples, "texts": REFERENCES}) + "\n") * len(texts)
    )
    files = [
        "--hyp",
        folder / "hyp.txt",
        "--ref",
        folder / "ref.jsonl",
        "--verdicts",
        folder / "verdicts.jsonl",
    ]
    result = run("kgtrain", "score", "--task", "webnlg", *files, "--json", *flags, **options)
    return (
        result.stderr
        if result.returncode
        else (json.loads(result.stdout), read_jsonl(folder / "verdicts.jsonl"))
    )


@pytest.mark.parametrize("text", PARENT)
def test_parent_equals_its_authors(text, tmp_path):
    scores, _ = score(tmp_path, [text], "--metrics", "parent")
    assert [scores[f"parent_{kind}"] for kind in ("precision", "recall", "f1")] == pytest.approx(
        PARENT[text], abs=1e-6
    )


def test_the_rates_of_left_out_and_invented_values(tmp_path):
    scores, verdicts = score(tmp_path, list(PARENT)[1:3], "--metrics", "values")
    assert (scores["values_left_out"], scores["values_invented"]) == (2 / 6, 2 / 6)
    assert [(each["missing"], each["invented"]) for each in verdicts] == [
        ([], []),
        (["Montréval", "31"], ["13", "Eva Holm"]),
    ]


def assert_logits_of_transformers(model, verdicts):
    theirs, tokenizer = (
        AutoModelForSequenceClassification.from_pretrained(model),
        AutoTokenizer.from_pretrained(model),
    )
    for verdict in verdicts:
        for check in [*verdict["fact_checks"], verdict["text_check"]]:
            with torch.no_grad():
                [logits] = theirs(
                    **tokenizer(check["premise"], check["hypothesis"], return_tensors="pt")
                ).logits
            assert check["logits"] == pytest.approx(logits.tolist(), abs=1e-4)
            assert check["entailed"] == (
                theirs.config.id2label[logits.argmax().item()].lower() == "entailment"
            )


def test_entailment_on_two_ranks_with_labels_in_another_order(tmp_path):
    model = shutil.copytree(ROOT / "samples/models/tiny-bart", tmp_path / "model")
    assert "no BartForSequenceClassification" in the_error(
        score(tmp_path, ["A."], "--entailment", model, expect=2)
    )
    torch.manual_seed(0)
    config = BartConfig.from_pretrained(model, id2label={0: "ENTAILMENT", 1: "other"}, init_std=0.3)
    roughen(AutoModelForSequenceClassification.from_config(config)).save_pretrained(model)
    scores, verdicts = score(
        tmp_path, list(PARENT), "--entailment", model, "--metrics", "entailment", ranks=2
    )
    assert_logits_of_transformers(model, verdicts)
    facts = [check["entailed"] for verdict in verdicts for check in verdict["fact_checks"]]
    assert scores["entailment_facts"] == sum(facts) / 10
    assert scores["entailment_texts"] == sum(verdict["text_check"]["entailed"] for verdict in verdicts) / 5
    assert "hyp.txt:1: the text and its facts" in score(
        tmp_path, ["qz " * 200], "--entailment", model, expect=2
    )


def test_bart_large_mnli_tells_a_fact_from_its_denial_and_from_another(tmp_path):
    name = "facebook/bart-large-mnli"
    verbs = ["was born in", "was not born in", "died in", "was born in a castle in"]
    texts = [f"Ida Orm {verb} Varrow." for verb in verbs]
    flags = ["--entailment", name, "--metrics", "entailment"]
    _, verdicts = score(tmp_path, texts, *flags, triples=[["Ida_Orm", "birthPlace", "Varrow"]], timeout=900)
    both_ways = [(each["fact_checks"][0]["entailed"], each["text_check"]["entailed"]) for each in verdicts]
    # The model takes a death to imply a birth there, so only the second direction catches that text.
    assert both_ways == [(True, True), (False, False), (True, False), (True, False)]
    assert_logits_of_transformers(name, verdicts[:3])
