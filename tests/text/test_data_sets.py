"""The readers on archives, the samples, and the real data sets with their published counts."""

import gzip
import json
import re
import shutil
import tarfile
import unicodedata
from xml.etree import ElementTree

import pytest
from support.programs import ROOT, real_data, run
from support.text_probe import ENRICHED, RELEASE, probe, real_concept_sets, real_entries, real_split

SAMPLES = ROOT / "samples"


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_an_archive_reads_as_its_folder_unless_cut(kind, tmp_path):
    archive = tmp_path / "no-extension"
    shutil.move(shutil.make_archive(str(tmp_path / "a"), kind, SAMPLES / "webnlg", "enriched"), archive)
    assert probe("split", archive, "train") == probe("split", SAMPLES / "webnlg/enriched", "train")
    archive.write_bytes(archive.read_bytes()[:5000])
    assert "cannot read the archive" in run("text_probe", "split", archive, "train", expect=2).stderr


@pytest.mark.parametrize(
    ("sample", "wanted", "others"),
    [
        ("release", "release_v3.0/en", ["release_v3.0/ru", "release_v2.1/xml", "webnlg_challenge_2017"]),
        ("enriched", "data/v1.5/en", ["data/v1.5/de", "data/v1.6/en", "data/v2.0/en"]),
    ],
)
def test_an_archive_of_a_whole_official_repository(sample, wanted, others, tmp_path):
    repository = tmp_path / "webnlg-master"
    shutil.copytree(SAMPLES / "webnlg" / sample, repository / wanted)
    for other in others:
        shutil.copytree(SAMPLES / "webnlg" / sample / "dev", repository / other / "train")
    archive = shutil.make_archive(str(tmp_path / "a"), "zip", tmp_path, repository.name)
    assert probe("split", archive, "train") == probe("split", SAMPLES / "webnlg" / sample, "train")


def test_standard_input():
    assert "standard input:2: a triple" in run("text_probe", "graphs", "-", stdin="a|b|c\nd", expect=2).stderr


def test_the_demos_inputs_are_unseen():
    known = [
        set(item["concepts"])
        for split in ("train", "dev")
        for item in probe("concepts", SAMPLES / f"commongen/commongen.{split}.jsonl")
    ]
    demo = probe("concepts", SAMPLES / "demo/concepts.txt")
    assert [set(item["concepts"]) in known for item in demo] == [False] * 5
    xml = "".join(path.read_text() for path in SAMPLES.glob("webnlg/*/*/*.xml"))
    graphs = probe("graphs", SAMPLES / "demo/triples.txt")
    assert [graph["triples"][0]["subject"] in xml for graph in graphs] == [False] * 4


@pytest.mark.parametrize(
    ("names", "sets", "sentences"),
    [
        (["commongen.train.src.txt.gz", "commongen.train.tgt.txt.gz"], 32651, 67389),
        (["commongen.dev.jsonl.gz"], 993, 4018),
        (["commongen.test_noref.jsonl"], 1497, 0),
        (["v1.0-2020-01/commongen.dev.cs_str.txt", "v1.0-2020-01/commongen.dev.tgt.txt.gz"], 993, 4018),
    ],
)
def test_commongen_counts(names, sets, sentences):
    read = real_concept_sets(*names)
    assert (len(read), sum(len(item["sentences"]) for item in read)) == (sets, sentences)


@pytest.mark.parametrize(
    ("release", "split", "entries", "texts"),
    [
        (RELEASE, "train", 13211, 35426),
        (RELEASE, "dev", 1667, 4464),
        (RELEASE, "test", 1779, 5150),
        (ENRICHED, "train", 6940, 18102),
        (ENRICHED, "dev", 872, 2268 - 6),  # Six are empty.
        (ENRICHED, "test", 1862, 4928),
    ],
)
def test_webnlg_counts(release, split, entries, texts):
    read = real_split(release, split)
    assert (len(read), sum(len(entry["texts"]) for entry in read)) == (entries, texts)


def test_dart_reads_as_pythons_json_does():
    file = real_data() / "dart/dart-v1.1.1-full-dev.json.gz"

    def clean(text):
        return unicodedata.normalize("NFC", text.strip().replace("\n", " "))

    expected = [
        (
            [list(map(clean, triple)) for triple in entry["tripleset"]],
            [clean(one["text"]) for one in entry["annotations"]],
        )
        for entry in json.loads(gzip.decompress(file.read_bytes()))
    ]
    read = [
        (
            [[t["subject"], t["predicate"], t["object"]] for t in entry["triples"]],
            [one["text"] for one in entry["texts"]],
        )
        for entry in probe("graphs", file)
    ]
    assert (len(read), sum(len(texts) for _, texts in read)) == (2768, 6980)
    assert read == expected


def test_russian_webnlg_gives_the_texts_of_one_language():
    release = real_data() / "webnlg/webnlg-v3.0-ru.tar.gz"
    with tarfile.open(release) as archive:
        files = sorted(name for name in archive.getnames() if "/dev/" in name and name.endswith(".xml"))
        texts = [lex for name in files for lex in ElementTree.parse(archive.extractfile(name)).iter("lex")]
    for language in ("ru", "en"):
        read = probe("split", release, "dev", language)
        assert len(read) == 790
        assert [text["text"] for entry in read for text in entry["texts"]] == [
            unicodedata.normalize("NFC", lex.text.strip()) for lex in texts if lex.get("lang") == language
        ]
    assert "several languages" in run("text_probe", "split", release, "dev", expect=2).stderr
    assert len(probe("split", release, "test")) == 1102


def test_the_planners_training_orders():
    graphs = [entry for entry in real_split(ENRICHED, "train") if len(entry["triples"]) > 1]
    orders = [text["order"] for entry in graphs for text in entry["texts"] if text["order"]]
    assert (len(graphs), len(orders), sum(map(len, orders))) == (5152, 13726, 48047)


@pytest.mark.parametrize("split", ["dev", "test"])
def test_linearisation_equals_the_authors_up_to_order(split):
    def sorted_triples(lines):
        return sorted(sorted(" ".join(part.split()) for part in line.split("<H>")[1:]) for line in lines)

    lines = gzip.decompress((real_data() / f"webnlg/p2/p{split}.txt.gz").read_bytes()).decode().splitlines()
    # Their one predicate with a slash has a stray space.
    lines = [line.replace("associated_band_/", "associated_band/") for line in lines]
    theirs = probe("fold", inputs=[line.split("||")[0].replace("_", " ") for line in lines])
    graphs = [
        entry["triples"]
        for entry in real_split(RELEASE, split)
        for _ in range(len(entry["texts"]) if split == "dev" else 1)
    ]
    ours, theirs = sorted_triples(probe("linearise", inputs=graphs)), sorted_triples(theirs)
    assert [(a, b) for a, b in zip(ours, theirs, strict=True) if a != b][:3] == []


def test_folding_then_restoring_gives_back_every_entity():
    cases = [
        (frame.format(name), entry["triples"])
        for entry in real_entries()
        for name in {
            " ".join(t[role].replace("_", " ").split())
            for t in entry["triples"]
            for role in ("subject", "object")
        }
        if re.search(r"[^ -\]_a-}]", name)  # Folding changes it.
        for frame in ("{} is here.", "It is in {}.", "Near ({0}), and {0}'s")
    ]
    folded = probe("fold", inputs=[text for text, _ in cases])
    assert len(cases) > 10_000
    assert all(text.isascii() for text in folded)
    restored = probe("restore", inputs=[[text, case[1]] for text, case in zip(folded, cases, strict=True)])
    assert {(case[0], text) for case, text in zip(cases, restored, strict=True) if text != case[0]} == set()
