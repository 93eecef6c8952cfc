"""Any name and any text comes back from a model's tokens as it went in."""

import html
import random
import re
import shutil

import pytest
from huggingface_hub import hf_hub_download
from support.programs import ROOT
from support.text_probe import AWKWARD, probe, random_texts, real_entries
from tokenizers import Tokenizer

T5, BART, SMOL = "google-t5/t5-small", "facebook/bart-base", "HuggingFaceTB/SmolLM2-135M"
# Words that fold alike, and what they fold to.
ALIKE = [
    " Måla ",
    " Māla ",
    " Mala ",
    " Mala2 ",
    "青山",
    "青衫",
    " qing shan ",
    "qīng",
    "−5",
    "-5",
    "≤5",
    " Tō ",
]


def folder_of(model, folder):
    if model == "spiece.model":
        return ROOT / "samples/models/tiny-t5"
    shutil.copy(hf_hub_download(model, "tokenizer.json"), folder)
    return folder


def spell(folder, examples):
    """For pairs of names and a text."""
    inputs = [
        [[{"subject": subject, "predicate": "is", "object": name} for subject, name in pairs], text]
        for pairs, text in examples
    ]
    return probe("spell", folder, inputs=inputs)


def one_line(text):
    return re.sub(r"[ \t\r\n]+", " ", text).strip(" ")


def words(name):
    """A name is its words, whatever separates them. Python alone counts U+001C to U+001F as white space."""
    return " ".join(re.findall(r"(?:[^\s_]|[\x1c-\x1f])+", name))


def assert_all_come_back(folder, examples, same=one_line):
    for (pairs, text), back in zip(examples, spell(folder, examples), strict=True):
        assert same(back["text"]) == same(text), back
        assert back["names"] == [words(name) for pair in pairs for name in pair], back


@pytest.mark.parametrize("model", [T5, BART, SMOL, "spiece.model"])
def test_any_text_survives_the_round_trip(model, tmp_path):
    generator = random.Random(1)
    names = [text for text in random_texts(2000, seed=2, pieces=ALIKE * 3) if words(text)]
    examples = []
    for text in AWKWARD + random_texts(1500, seed=3, pieces=ALIKE):
        chosen = generator.sample(names, 4)
        examples.append(([chosen[:2], chosen[2:]], " ".join([*chosen[: generator.randrange(3)], text])))
    assert_all_come_back(folder_of(model, tmp_path), examples, same=str if model == BART else one_line)


def test_webnlgs_examples_with_accents_and_signs_survive_t5(tmp_path):
    examples = {
        (tuple((triple["subject"], triple["object"]) for triple in entry["triples"]), text["text"])
        for entry in real_entries()
        for text in entry["texts"]
    }
    awkward = [example for example in sorted(examples) if re.search(r"[^ -;=-\[\]_a-z]", str(example))]
    assert len(awkward) > 5000
    assert_all_come_back(folder_of(T5, tmp_path), awkward)


def test_what_t5_sees(tmp_path):
    cases = [
        (("Åsgrund", "Montréval"), "Åsgrund is near Montréval.", "Asgrund <R> is <T> Montréval"),
        (("Måla", "Mäla"), "Måla, Mäla", "Mala <R> is <T> Mäla"),
        (("Måla", "Mala"), "Måla, Mala", "Mala2 <R> is <T> Mala"),
        (("青山塔", "青衫塔"), "青衫塔", "qing shan ta <R> is <T> qing shan ta2"),
        (("Москва", "−12 °C"), "Москва: −12 °C", "Moskva <R> is <T> -12 °C"),
        # Neither the text's own "Mala" nor the model's own "To" may gain an accent.
        (("Måla", "Tō"), "Mala", "M&#229;la <R> is <T> T&#333;"),
        (("≤5", "C:\\data"), "< 7, ~64, £4200 &#60;", "&#8804;5 <R> is <T> C:&#92;data"),
    ]
    seen = spell(folder_of(T5, tmp_path), [([pair], text) for pair, text, _ in cases])
    assert [line["source"] for line in seen] == [f"Graph to Text: <H> {source}" for *_, source in cases]
    assert seen[0]["target"] == "Asgrund is near Montréval."
    assert html.unescape(seen[-1]["target"]) == cases[-1][1]
    theirs = Tokenizer.from_file(str(tmp_path / "tokenizer.json"))
    assert all("<unk>" not in map(theirs.id_to_token, theirs.encode(line["target"]).ids) for line in seen)


def test_a_byte_level_model_sees_the_text_itself(tmp_path):
    text = "Måla  ≤5 青山塔 🙂"
    (seen,) = spell(folder_of(BART, tmp_path), [([("Måla", "≤5")], text)])
    assert (seen["source"], seen["target"]) == ("Graph to Text: <H> Måla <R> is <T> ≤5", text)
