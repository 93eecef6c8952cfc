"""A model learns to write what its tokenizer lacks, and one that version 0.1 began keeps its folding."""

import json

import pytest
from support.runs import ONLY_REALIZER, curve, generate, generate_json, run_tiny

EXAMPLES = [
    ([["Old_Mill", "owner", "Måla"], ["Old_Mill", "maker", "Mäla"]], "Måla, Mäla"),
    ([["Pond", "depth", "≤5"]], "≤5, < 7 °C"),
    ([["Share", "place", "C:\\a"]], "C:\\a ~£4"),
    ([["Mill", "town", "Eastmere"]], "Жук"),
]
STOP = ["--stop-at", "realizer:1"]


def write_examples(folder):
    lines = [json.dumps({"triples": triples, "text": text}) + "\n" for triples, text in EXAMPLES]
    (folder / "train.jsonl").write_text("".join(lines))
    return folder / "train.jsonl"


def train(output, data, steps, *flags, **options):
    stage = f"{{order: file, webnlg: null, train: {data}, steps: {steps}, dropout: 0, batch_size: 4}}"
    return run_tiny(output, *ONLY_REALIZER, f"stages.realizer={stage}", *flags, **options).stderr


def test_signs_alike_names_and_cyrillic_are_learnt_and_written(tmp_path):
    data = write_examples(tmp_path)
    assert "characters that the tokenizer lacks" in train(tmp_path / "run", data, 300)
    lines = generate_json(tmp_path / "run/realizer", data)
    assert [line["candidates"][0]["text"] for line in lines] == [text for _, text in EXAMPLES]
    assert [line["candidates"][0]["missing"] for line in lines[:3]] == [["Old_Mill"], ["Pond"], ["Share"]]


def test_so_are_concepts_and_their_sentences(tmp_path):
    data = tmp_path / "sets.jsonl"
    data.write_text(json.dumps({"concepts": ["žaba", "pond"], "sentence": "A žaba ~ pond."}))
    plain = "model: models/tiny-t5, graph: {encoder: false, decoder: false}, dropout: 0"
    stage = f"stages.finetune={{{plain}, train: {data}, dev: null, steps: 150}}"
    others = [setting for setting in ONLY_REALIZER if "finetune" not in setting]
    run_tiny(tmp_path / "run", *others, "stages.realizer=null", stage)
    (line,) = generate_json(tmp_path / "run/finetune", data, "--no-repeat-ngram", 0)
    assert line["source"] == " &#382;aba pond"
    assert (line["candidates"][0]["text"], line["candidates"][0]["missing"]) == ("A žaba ~ pond.", [])


def test_a_stage_of_the_first_release_goes_on_folding_and_warns(tmp_path):
    data = write_examples(tmp_path)
    still = "stages.realizer.learning_rate=1e-12"
    train(tmp_path / "run", data, 2, still, *STOP, expect=75)
    stage = tmp_path / "run/realizer"
    manifest = stage / "model/kgtrain.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format_version": 1}))
    log = train(tmp_path / "run", data, 2, still)
    assert "continuing at step 2" in log and "train.jsonl:1: 'Mäla' can only come back as 'Måla'" in log
    assert json.loads(manifest.read_text())["format_version"] == 1

    # Its loss is that of the texts as that release folded them.
    folded = tmp_path / "folded.jsonl"
    text = "".join(json.dumps(json.loads(line), ensure_ascii=False) + "\n" for line in data.open())
    for old, new in {"å": "a", "ä": "a", "≤": "", "°": "deg", "~": "-", "£": "PS", "Жук": "Zuk"}.items():
        text = text.replace(old, new)
    folded.write_text(text)
    train(tmp_path / "folded", folded, 2, still, *STOP, expect=75)
    (tmp_path / "folded/realizer/model/kgtrain.json").write_text(manifest.read_text())
    train(tmp_path / "folded", folded, 2, still)
    assert curve(stage)[1] == pytest.approx(curve(tmp_path / "folded/realizer")[1], rel=1e-5)
    assert curve(stage)[1] != pytest.approx(curve(stage)[0], rel=1e-3)

    result = generate(stage, data, "--json", "--max-tokens", 5)
    assert json.loads(result.stdout.splitlines()[1])["source"].endswith("<R> depth <T> 5")
    # Mäla and C:\a are lost. The 5 is respelled as ≤5, and the references are not read.
    assert "names and texts that lose something: 2" in result.stderr
