"""`kgtrain score --task commongen` against pycocoevalcap, rouge-score and spaCy."""

import json

import pytest
from support.meteor import JAR
from support.programs import ROOT, real_data, run

SETS = [
    ("dog#catch#ice cream", ["The dog's owner can't catch it.", "A well-fed dog\ncaught 1 ice cream!"]),
    ("child#ski", ["Mr. Li's children ski (slowly), at 5km/h...", "Happy skiing child", '"Ski," I said.']),
    ("café#open", ["The café opens at 9 a.m. and isn’t generalizing relational hopefulness."]),
    ("child#ski", ["Children are skiing down a hill."]),
]
PREDICTIONS = ["A well-fed dog caught 1 ball ( red ).", "The children ski slowly.", "", "A skier is a child."]


def call(hypotheses, references, *flags, **options):
    arguments = ["--task", "commongen", "--hyp", hypotheses, "--ref", references, *flags]
    return run("kgtrain", "score", *arguments, **options)


def score(*arguments, **options):
    return json.loads(call(*arguments, "--json", **options).stdout)


def compare_with_peers(hypotheses, references, meteor=""):
    flags = ["--hyp", hypotheses, "--ref", references, "--meteor", meteor]
    report = json.loads(run(ROOT / "bench/run", "commongen_scores", *flags, timeout=900).stdout)
    expected = report["on our tokens"]
    assert set(report["kgtrain"]) == {*expected, "coverage"}
    assert {name: report["kgtrain"][name] for name in expected} == pytest.approx(expected, abs=1e-4)
    return report


def dev(system):
    return real_data() / "commongen/outputs" / system, real_data() / "commongen/commongen.dev.jsonl.gz"


@pytest.fixture
def files(tmp_path):
    (tmp_path / "hyp").write_text("".join(text + "\n" for text in PREDICTIONS))
    (tmp_path / "ref").write_text("\n".join(json.dumps({"concept_set": c, "scene": s}) for c, s in SETS))
    return tmp_path / "hyp", tmp_path / "ref"


def test_awkward_texts_score_as_with_the_peers(files):
    assert compare_with_peers(*files, JAR)["split otherwise"] == []


def test_the_authors_bart_scores_as_with_the_peers():
    report = compare_with_peers(*dev("bart.dev.txt.gz"))
    tolerances = {"coverage": 3, "rouge-2": 0.3, "rouge-l": 0.3}
    for name, theirs in report["on their tokens"].items():
        assert report["kgtrain"][name] == pytest.approx(theirs, abs=tolerances.get(name, 0.01)), name


def test_a_line_for_each_reference_is_a_line_for_each_set(files, tmp_path):
    scores = score(*files, "--official-files", tmp_path / "out")
    assert scores["entries"] == 3 and set(scores["missing"]) == {"meteor", "spice"}
    assert scores["coverage"] == pytest.approx(100 * (2 * 2 / 3 + 3 + 0 + 1 / 2) / 7)
    assert score(tmp_path / "out/commongen.pred.txt", files[1], ranks=2) == scores
    concepts = (tmp_path / "out/commongen.src_alpha.txt").read_text().splitlines()
    assert concepts == ["dog catch ice_cream"] * 2 + ["child ski"] * 3 + ["café open", "child ski"]
    references = (tmp_path / "out/commongen.tgt.txt").read_text().splitlines()
    assert references == [text.replace("\n", " ") for _, texts in SETS for text in texts]
    first_only = score(tmp_path / "out/commongen.pred.txt", files[1], "--references", 1)
    assert first_only["coverage"] == pytest.approx(100 * (2 / 3 + 1 + 0 + 1 / 2) / 4)


def test_intervals_and_the_paired_bootstrap():
    hypotheses, references = dev("bart.dev.txt.gz")
    scores = score(hypotheses, references, "--versus", dev("levenshtein.dev.txt")[0])
    for name, interval in scores["intervals"].items():
        assert scores[name] - 2 < interval["low"] < scores[name] < interval["high"] < scores[name] + 2
    assert scores["versus"]["coverage"]["low"] > 0 and scores["versus"]["coverage"]["p"] < 0.002


def test_other_counts_and_sets_without_sentences_are_errors(files):
    assert "--bertscore" in call(*files, "--bertscore", "any", expect=2).stderr
    files[0].write_text("one\ntwo\n")
    assert "2 lines, but the references have 4 sets and 7 sentences" in call(*files, ranks=2, expect=2).stderr
    files[1].write_text("dog catch\nchild ski\n")
    assert "no reference sentence" in call(*files, expect=2).stderr
