"""What `kgtrain score` makes of outputs as systems and people write them. The samples are model-written."""

import json
import random
import resource

import pytest
from support.programs import run

UNEVEN = [
    ["Falcon Tower is in Eastmere, a small town on the northern coast of Norland."],
    ["The Old Mill is in Eastmere.", "Eastmere is home to the Old Mill."],
]
BEES = {
    "bee collect nectar": ["The bee collects sweet nectar."],
    "beekeeper pour honey": ["The beekeeper pours the honey."],
    "swarm fly garden": ["A swarm flies over the big garden."],
}
TEXTS = ["A bee collects nectar.", "The beekeeper pours the honey, slowly.", "A swarm flies over the garden."]


@pytest.fixture
def score(tmp_path):
    """References are lists of texts for `webnlg`, or by concept set. Returns the scores and the log."""

    def call(references, output, *flags, expect=0):
        if isinstance(references, dict):
            rows = [
                {"concept_set": key.replace(" ", "#"), "scene": texts} for key, texts in references.items()
            ]
        else:
            rows = [
                {"triples": [f"Tower | floors | {i}"], "texts": texts} for i, texts in enumerate(references)
            ]
        (tmp_path / "ref").write_text("\n".join(map(json.dumps, rows)))
        (tmp_path / "hyp").write_text(output if isinstance(output, str) else "\n".join(output) + "\n")
        task = "commongen" if isinstance(references, dict) else "webnlg"
        arguments = ["--task", task, "--hyp", tmp_path / "hyp", "--ref", tmp_path / "ref", "--json", *flags]
        result = run("kgtrain", "score", *arguments, expect=expect)
        return json.loads(result.stdout or "{}"), result.stderr

    return call


def as_json(texts):
    return [json.dumps({"input": "x", "candidates": [{"text": text}, {"text": "No."}]}) for text in texts]


# sacreBLEU 2 gives these, with None for the references that an entry lacks.
@pytest.mark.parametrize(("first", "bleu"), [("", 10.17), ("Falcon Tower is in Eastmere", 39.98)])
def test_a_short_text_gains_nothing_from_uneven_references(score, first, bleu):
    texts = [first, UNEVEN[1][0]]
    assert round(score(UNEVEN, texts)[0]["bleu"], 2) == bleu
    assert round(score(UNEVEN, texts, "--references", 4)[0]["bleu"], 2) == bleu
    padded, log = score(UNEVEN, texts, "--pad-references")
    assert padded["bleu"] == pytest.approx(100) and f"change bleu from {bleu // 1:.0f}." in log


def test_a_long_text_gains_nothing_from_uneven_references(score):
    references, texts = [["a b"], ["c", "d"]], ["a b x x x x x x", "c"]
    assert score(references, texts)[0]["ter"] == (6 / 2 + 0) / 2
    padded, log = score(references, texts, "--pad-references")
    assert padded["ter"] == (1 + 0) / 2 and "change ter from 1.5000 to 0.5000" in log
    assert "warning" not in score(references, ["a b", "c"], "--pad-references")[1]


@pytest.mark.parametrize("references", [BEES, list(BEES.values())], ids=["commongen", "webnlg"])
def test_json_and_blank_lines_at_the_end_give_the_plain_files_scores(score, references):
    plain, log = score(references, TEXTS)
    assert "warning" not in log and ("cider" not in plain or round(plain["cider"], 2) == 52.21)
    for lines in (as_json(TEXTS), [*as_json(TEXTS), ""], [*TEXTS, "", " "], [text + "\t" for text in TEXTS]):
        assert score(references, lines)[0] == plain
    scores, log = score(references, [*TEXTS[:2], "", "", ""])
    assert scores == score(references, as_json([*TEXTS[:2], ""]))[0] != plain
    assert "left out: 2" in log and "scored as they are: 1" in log
    assert "it has 4 lines" in score(references, ["", *TEXTS], expect=2)[1]


def test_blank_lines_do_not_turn_a_line_for_each_set_into_one_for_each_sentence(score):
    sets = {"bee fly": ["A bee flies.", "Bees fly."], "dog run": ["A dog runs."]}
    assert score(sets, ["Bees fly.", "Dogs run.", ""])[0]["coverage"] == 100
    assert score(sets, ["Bees fly.", "Bees fly.", ""])[0]["coverage"] == pytest.approx(200 / 3)


@pytest.mark.parametrize("form", ["{0}\tzzz", "{0}\t", "{0},zzz", '"{0}";"zzz"', "{1}\t{1}", "7\t{1}"])
def test_columns_are_refused(score, form):
    error = score(BEES, [form.format(*pair) for pair in zip(BEES, TEXTS, strict=True)], expect=2)[1]
    assert "hyp:1: this line has several columns" in error and "generate --json" in error
    inputs = [f"Tower | floors | {i}" for i in range(3)]
    score(list(BEES.values()), [form.format(*pair) for pair in zip(inputs, TEXTS, strict=True)], expect=2)


def test_a_stray_tab_or_brace_is_text_but_other_json_is_refused(score):
    scores, log = score(BEES, [TEXTS[0].replace(" ", "\t"), *TEXTS[1:]])
    assert scores == score(BEES, TEXTS)[0] and "1 of 3 texts have a tab" in log
    assert score(BEES, [*TEXTS[:2], '{"swarm" flies} garden'])[0]["coverage"] == 100
    assert (
        "hyp:1: this JSON has no" in score(BEES, [json.dumps({"text": text}) for text in TEXTS], expect=2)[1]
    )
    assert "hyp:1:" in score(BEES, [TEXTS[0], *as_json(TEXTS[1:])], expect=2)[1]


@pytest.mark.parametrize(
    ("change", "hint"),
    [
        (str.lower, "look lower-cased"),
        (lambda text: text.replace(".", " ."), "look tokenised"),
        (lambda text: f'"{text}"', "look quoted"),
    ],
)
def test_texts_written_otherwise_than_the_references_draw_a_hint(score, change, hint):
    texts = list(map(change, TEXTS))
    assert hint in score(BEES, texts)[1]
    assert "warning" not in score([[change(text)] for [text] in BEES.values()], texts)[1]


def test_metrics_are_chosen_by_name(score):
    def chosen(references, names):
        scores, everything = score(references, TEXTS, "--metrics", names)[0], score(references, TEXTS)[0]
        assert all(scores[name] == everything[name] for name in scores["intervals"]) and not scores["missing"]
        return list(scores["intervals"])

    assert chosen(BEES, "CIDEr,rouge,bleu-4") == ["bleu-4", "rouge-2", "rouge-l", "cider"]
    assert chosen(list(BEES.values()), "chrf,bleu") == ["bleu", "chrf++"]
    assert "choose among bleu-3," in score(BEES, TEXTS, "--metrics", "ter", expect=2)[1]
    assert "give --meteor" in score(BEES, TEXTS, "--metrics", "meteor", expect=2)[1]
    assert "--resamples" in score(BEES, TEXTS, "--resamples", 2_000_000_000, expect=2)[1]


def long_text(seed, count):
    """As in English, a word's frequency falls with its rank."""
    weights = [1 / rank for rank in range(1, 301)]
    return random.Random(seed).choices([f"w{rank}" for rank in range(300)], weights, k=count)


def test_a_text_of_400_words_takes_under_two_seconds(score):
    words = long_text(1, 400)
    shuffled = random.Random(2).sample(words, len(words))
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    assert 0.5 < score([[" ".join(words)]], [" ".join(shuffled)])[0]["ter"] < 1
    assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before < 2
    assert score([[" ".join(words)]], [" ".join(words[150:] + words[:150])])[0]["ter"] == 1 / 400


def test_a_text_beyond_the_limit_of_ter_is_scored_without_it(score):
    text = " ".join(long_text(1, 5000))
    assert "hyp:1: this text has 5000 tokens" in score([[text]], [text], expect=2)[1]
    assert score([[text]], [text], "--metrics", "bleu")[0]["bleu"] == pytest.approx(100)
