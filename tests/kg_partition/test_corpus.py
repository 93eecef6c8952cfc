"""The corpus stage, against brute force."""

import gzip
import json
from collections import Counter

import h5py
import pytest
from support import corpus
from support.jobs import the_error
from support.programs import read_jsonl, real_data, run

HELD_OUT_SET = ["bench", "catch", "leaf"]


def mine(folder, output, *settings, **options):
    keys = {"text": "text.txt", "held_out": "dev.jsonl", "max_concepts": 3, "sets": 3000, "dev_sets": 50}
    config = {"data": str(folder), "stages": {"graph": {"file": "graph.tsv", "parts": 4}, "corpus": keys}}
    (folder / "config.yaml").write_text(json.dumps(config))
    return run("kgtrain", "run", folder / "config.yaml", f"output={output}", *settings, **options)


def stored_phrases(stage):
    with h5py.File(stage / "corpus.h5") as file:
        words, forms = (file[name][:].tobytes().decode().splitlines() for name in ("words", "forms/text"))
        rows = zip(file["phrases/numbers"][:].tolist(), file["phrases/count"][:].tolist(), strict=True)
        mentions = dict(zip(forms, file["forms/mentions"][:].tolist(), strict=True))
    phrases = Counter()
    for (form, after, *link), count in rows:
        ends = {-2: (corpus.START, forms[form]), -1: (forms[form], corpus.END)}
        first, second = ends.get(after) or (forms[form], forms[after])
        assert (key := (first, " ".join(words[word] for word in link if word >= 0), second)) not in phrases
        phrases[key] = count
    return phrases, mentions


class Mined:
    """Enough text for several exchanges on four ranks, and a graph wide enough for each to own concepts."""

    def __init__(self, folder):
        self.folder = folder
        self.lines = corpus.made_up_sentences(55000)
        paragraphs = (" ".join(self.lines[start : start + 5]) for start in range(0, len(self.lines), 5))
        (folder / "text.txt").write_text("\n".join(paragraphs))
        corpus.write_graph(folder / "graph.tsv")
        with (folder / "graph.tsv").open("a") as graph:
            graph.writelines(f"unseen{number}\tIsA\tunseen{number + 1}\n" for number in range(200))
        references = [line.upper() for line in self.lines[:20]]
        (folder / "dev.jsonl").write_text(json.dumps({"concepts": HELD_OUT_SET, "scene": references}))

        equal = set(map(corpus.words_of, references))
        self.counts, self.first_spelling = Counter(), {}
        for line in self.lines:
            words = corpus.words_of(line)
            if words in equal:
                self.counts["equal_to_reference"] += 1
            elif all(set(corpus.FORMS[concept]) & set(words) for concept in HELD_OUT_SET):
                self.counts["holding_set"] += 1
            elif words in self.first_spelling:
                self.counts["repeated"] += 1
            else:
                self.first_spelling[words] = line
        self.phrases = corpus.count_phrases(self.first_spelling)
        mine(folder, folder / "alone")


@pytest.fixture(scope="module")
def mined(tmp_path_factory):
    return Mined(tmp_path_factory.mktemp("corpus"))


@pytest.mark.parametrize("ranks", [1, 2, 3, 4])
def test_edges_equal_brute_force_and_sets_depend_on_no_layout(mined, ranks, tmp_path):
    mine(mined.folder, tmp_path, "stages.graph.partitioner=hash", ranks=ranks)
    assert stored_phrases(tmp_path / "corpus") == mined.phrases
    result = json.loads((tmp_path / "corpus/result.json").read_text())
    assert {name: result[name] for name in mined.counts} == mined.counts
    assert len(mined.counts) == 3
    assert (result["sentences"], result["sets"], result["dev_sets"]) == (len(mined.first_spelling), 3000, 50)
    for name in ("sets.jsonl", "dev-sets.jsonl"):
        assert (tmp_path / "corpus" / name).read_bytes() == (
            mined.folder / "alone/corpus" / name
        ).read_bytes()


def test_sets_are_those_that_brute_force_allows(mined, tmp_path):
    (tmp_path / "few.txt").write_text("\n".join(lines := list(mined.first_spelling.values())[:1500]))
    mine(
        mined.folder,
        tmp_path,
        f"stages.corpus={{text: {tmp_path}/few.txt, sets: 99999, dev_sets: 0}}",
        ranks=3,
    )
    drawn = {line: [] for line in lines}
    for row in read_jsonl(tmp_path / "corpus/sets.jsonl"):
        drawn[row["sentence"]].append(tuple(row["concepts"]))
    for line, sets in drawn.items():
        words = corpus.words_of(line)
        possible = corpus.possible_sets(words, 3) if len(words) >= 4 else set()
        assert len(set(sets)) == len(sets) and set(sets) <= possible
        # Where two concepts share a word, an unlucky first choice can leave too few.
        if not {"leaves", "tennis"} & set(words):
            assert bool(sets) == bool(possible), line
    assert max(map(len, drawn.values())) > 4


def test_dev_sets_share_no_sentence_with_the_others(mined):
    train, dev = (
        {row["sentence"] for row in read_jsonl(mined.folder / "alone/corpus" / name)}
        for name in ("sets.jsonl", "dev-sets.jsonl")
    )
    assert (len(train), len(dev), train & dev) == (3000, 50, set())


def test_labelled_sets_and_ignored_words_narrow_what_is_drawn(mined, tmp_path):
    (tmp_path / "text.txt").write_text("The dogs left leaves in the park and ran.\n")
    (tmp_path / "train.tsv").write_text("concepts\tsentence\ndog leaf run park\tA dog ran in a park.\n")
    keys = f"text: {tmp_path}/text.txt, train: {tmp_path}/train.tsv, ignore: Park"
    mine(mined.folder, tmp_path / "run", f"stages.corpus={{{keys}}}")
    assert [row["concepts"] for row in read_jsonl(tmp_path / "run/corpus/sets.jsonl")] == [
        ["dog", "leaf", "run"]
    ]
    assert stored_phrases(tmp_path / "run/corpus")[0]["ran", "in a", "park"] == 1


def test_text_about_other_things_is_an_error(mined, tmp_path):
    (tmp_path / "other.txt").write_text("Nothing here is in the graph.\n")
    log = mine(mined.folder, tmp_path, f"stages.corpus.text={tmp_path}/other.txt", ranks=2, expect=2).stderr
    assert "other.txt: of 1 sentences, 0 are held out, and no other has" in the_error(log)


def test_no_dev_reference_survives_the_guard(tmp_path):
    """The references alone, in a corpus, must all go; and so must those that the captions have."""
    data = real_data()
    dev = map(
        json.loads, gzip.decompress((data / "commongen/commongen.dev.jsonl.gz").read_bytes()).splitlines()
    )
    references = [" ".join(text.split()) for row in dev for text in row["scene"]]
    (tmp_path / "references.txt").write_text("\n".join(references))
    counts = []
    for name, more in (("captions", ""), ("both", f", {tmp_path}/references.txt")):
        keys = f"text: [captions/train.4.en.gz{more}], lines: whole, train: null, train_sentences: null"
        settings = [f"data={data}", f"output={tmp_path / name}", "stages.graph.partitioner=hash"]
        run(
            "kgtrain",
            "run",
            "kg-bart-corpus-small",
            *settings,
            f"stages.corpus={{{keys}}}",
            "--until",
            "corpus",
        )
        counts.append(json.loads((tmp_path / name / "corpus/result.json").read_text()))
    captions, both = counts
    assert both["sentences"] == captions["sentences"]
    assert both["equal_to_reference"] - captions["equal_to_reference"] >= len(references)
    assert captions["equal_to_reference"] > 0
    drawn = {corpus.words_of(row["sentence"]) for row in read_jsonl(tmp_path / "both/corpus/sets.jsonl")}
    assert len(drawn) > 10000 and not drawn & set(map(corpus.words_of, references))
