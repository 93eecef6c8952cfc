"""What `kgtrain generate` and `kgtrain export` offer for concept sets: constraints, heat maps, one folder."""

import json
import re
import shutil
from xml.etree import ElementTree

import pytest
import torch
from support.csqa import run_study
from support.programs import ROOT, run
from support.runs import generate, generate_json, read_tensors
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

DEV = ROOT / "samples/commongen/commongen.dev.jsonl"
# Each set with the forms that count, written out so that the product's rules are not their own judge.
FORMS = {
    "dog": "dogs?|dogged|dogging",
    "catch": "catch|catches|caught|catching",
    "zzyzx": "zzyzx|zzyzxes|zzyzxed|zzyzxing",
    "child": "child|children",
    "ice cream": "ic(e|es|ed|ing) cream|ice cream(s|ed|ing)",
    "eat": "eats?|ate|eaten|eating",
}
SETS = ["dog,catch", "zzyzx,child,dog", "ice cream,child,eat,catch"]
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def sets(tmp_path):
    (tmp_path / "sets.txt").write_text("\n".join(SETS))
    return tmp_path / "sets.txt"


def lacking(concepts, text):
    return [word for word in concepts.split(",") if not re.search(rf"\b({FORMS[word]})\b", text.lower())]


@pytest.mark.parametrize("stage", ["finetune", "plain"])
def test_constraints_bring_in_the_concepts_that_plain_search_leaves_out(trained, stage, sets):
    free = generate(trained / stage, sets, "--show-missing")
    rows = [line.split("\t") for line in free.stdout.splitlines()]
    assert [missing for _, missing in rows] == [
        " | ".join(lacking(concepts, text)) for concepts, (text, _) in zip(SETS, rows, strict=True)
    ]
    assert "zzyzx" in rows[1][1] and "texts that leave out a concept" in free.stderr

    bound = generate(trained / stage, sets, "--constrained", "--n-best", 3).stdout.splitlines()
    for concepts, line in zip(SETS, bound, strict=True):
        assert [lacking(concepts, text) for text in line.split("\t")] == [[], [], []]
    flags = ["--constrained", "--n-best", 3, "--sharding", "parameters", "--batch-size", 1]
    assert generate(trained / stage, sets, *flags, ranks=2).stdout.splitlines() == bound


def test_a_constrained_text_has_the_score_that_transformers_gives_it(trained, sets, tmp_path):
    run("kgtrain", "export", trained / "plain", "--output", tmp_path / "model")
    model = AutoModelForSeq2SeqLM.from_pretrained(tmp_path / "model")
    tokenizer = AutoTokenizer.from_pretrained(tmp_path / "model")
    for line in generate_json(trained / "plain", sets, "--constrained", "--n-best", 2):
        for candidate in line["candidates"]:
            labels = torch.tensor([candidate["tokens"]])
            logits = model(**tokenizer(line["source"], return_tensors="pt"), labels=labels).logits[0]
            # The first token is forced.
            total = logits.log_softmax(1).gather(1, labels.T)[1:].sum().item()
            assert candidate["score"] == pytest.approx(total / labels.numel() ** 0.6, rel=1e-3)


def test_constraints_that_cannot_be_met_are_refused(trained, sets):
    error = generate(trained / "finetune", sets, "--constrained", "--max-tokens", 8, expect=2).stderr
    assert "sets.txt:2:" in error and "raise --max-tokens" in error


def test_a_line_for_each_reference_gives_a_text_for_each_as_the_leaderboard_asks(trained):
    once = generate(trained / "finetune", "-", stdin="catch dog\nchild eat\n").stdout.splitlines()
    repeated = generate(trained / "finetune", "-", stdin="catch dog\n" * 3 + "child eat\n" * 2).stdout
    assert once[0] != once[1] and repeated.splitlines() == once[:1] * 3 + once[1:] * 2


def heat_maps(file):
    """The labels and the square of weights in each map."""
    maps = []
    for group in ElementTree.parse(file).iter(f"{SVG}g"):
        labels = [text.text for text in group.iter(f"{SVG}text") if "transform" in text.attrib]
        cells = torch.tensor([float(cell.get("fill-opacity")) for cell in group.iter(f"{SVG}rect")])
        maps.append((labels, cells.view(len(labels), len(labels))))
    return maps


def test_the_heat_map_has_each_sets_own_attention_and_its_words_as_text(trained, tmp_path):
    hostile = "<b>&amp;]]>"
    lines = ["dog catch ball", f"child,{hostile}", "eat apple child table"]
    (tmp_path / "sets.txt").write_text(
        "\n".join(json.dumps({"concepts": re.split("[ ,]", s)}) for s in lines)
    )
    generate(trained / "finetune", tmp_path / "sets.txt", "--attention", tmp_path / "all.svg", ranks=2)
    maps = heat_maps(tmp_path / "all.svg")
    assert [labels for labels, _ in maps] == [re.split("[ ,]", line) for line in lines]
    for _, weights in maps:
        assert weights.sum(1).tolist() == pytest.approx([1] * len(weights), abs=1e-4)
    generate(trained / "finetune", "-", "--attention", tmp_path / "one.svg", stdin=lines[2])
    assert torch.allclose(heat_maps(tmp_path / "one.svg")[0][1], maps[2][1], atol=1e-4)
    assert maps[2][1].std() > 1e-3

    forbidden = json.dumps({"concepts": ["a\ufffe", "b\uffff", "c\x01"]})
    generate(trained / "finetune", "-", "--attention", tmp_path / "odd.svg", stdin=forbidden)
    assert heat_maps(tmp_path / "odd.svg")[0][0] == [r"a\ufffe", r"b\uffff", r"c\x01"]

    error = generate(trained / "plain", DEV, "--attention", tmp_path / "none.svg", expect=2).stderr
    assert "no graph layers" in error


def test_an_exported_kg_bart_works_when_moved_and_the_run_is_gone(trained, tmp_path):
    expected = generate_json(trained / "finetune", DEV)
    copy = shutil.copytree(trained, tmp_path / "run")
    (copy / "graph").symlink_to((copy / "graph").rename(copy / "graph-of-several-runs"))
    run("kgtrain", "export", copy / "finetune", "--output", tmp_path / "exported", ranks=2)
    again = run("kgtrain", "export", copy / "finetune", "--output", tmp_path / "exported", expect=2)
    assert "exists already" in again.stderr
    shutil.rmtree(copy)
    (tmp_path / "elsewhere").mkdir()
    moved = (tmp_path / "exported").rename(tmp_path / "elsewhere/model")
    assert generate_json(moved, DEV) == expected
    assert not [path for path in moved.rglob("*") if path.is_symlink()]
    assert not [name for name in read_tensors(moved / "weights.h5") if name.startswith("optimizer/")]


def test_a_context_stage_notices_that_an_exported_generator_was_replaced(trained, tmp_path):
    settings = [f"stages.context={{generator: {tmp_path / 'model'}, steps: 1, max_tokens: 2}}"]
    for stage, code in (("finetune", 0), ("pretrain", 2)):
        shutil.rmtree(tmp_path / "model", ignore_errors=True)
        run("kgtrain", "export", trained / stage, "--output", tmp_path / "model")
        log = run_study(tmp_path / "run", *settings, "--until", "context", expect=code).stderr
    assert "result.json has changed" in log
