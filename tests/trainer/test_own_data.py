"""The worked example of docs/own-data.md, and what a run does with a user's files."""

import json
import re
import shlex

import pytest
from support.programs import ROOT, run

CONFIG = "samples/own-data/config.yaml"
# In place of the published models, so that it is quick and offline.
TINY = [
    "stages.transe.dimensions=32",
    "stages.finetune={model: ../models/tiny-bart, pretrained: false, steps: 3}",
    "stages.realizer={model: ../models/tiny-t5, pretrained: false, steps: 3}",
]


def train(output, *settings, **options):
    return run("kgtrain", "run", CONFIG, f"output={output}", *TINY, *settings, **options)


def result_of(stage_folder):
    return json.loads((stage_folder / "result.json").read_text())


def commands(part, output):
    """Those of the page's first example, or of its second."""
    page = (ROOT / "docs/own-data.md").read_text().split("## With text and no labels")[part]
    page = re.sub("runs/own-data(-text)?", str(output), page)
    return [shlex.split(line) for line in re.findall(r"^    (.+)", page, re.MULTILINE)]


def test_every_command_of_the_example_without_labels(tmp_path):
    first, *others = commands(1, tmp_path)
    run(
        *first,
        f"output={tmp_path}",
        "stages.pretrain={model: ../models/tiny-bart, pretrained: false, steps: 3}",
    )
    chain, sentences = (run(*command).stdout for command in others)
    assert result_of(tmp_path / "corpus")["sentences"] == 31
    assert "beekeeper fills each jar" in chain
    assert len(sentences.splitlines()) == 2


def test_every_command_of_the_worked_example(tmp_path):
    first, *others = commands(0, tmp_path)
    run(*first, f"output={tmp_path}", *TINY)
    subgraph, sentences, texts, _, scores = (run(*command).stdout for command in others)

    assert result_of(tmp_path / "graph")["edges"] == 53
    for stage, examples in (("finetune", (20, 2)), ("realizer", (20, 1))):
        result = result_of(tmp_path / stage)
        assert (result["train_examples"], result["dev_examples"]) == examples
    assert result_of(tmp_path / "planner")["orders"] == 15
    assert "busy" in subgraph
    assert [line.split("\t")[0] for line in sentences.splitlines()] == [
        "beekeeper fill jar",
        "bee fly meadow",
    ]
    # The training texts name the place before the height, and the input lists the height first.
    assert [line.split("\t")[0] for line in texts.splitlines()] == [
        "Farrow_Ness_Light | location | Åsgrund; Farrow_Ness_Light | heightInMetres | 22",
        "Kettle_Reef_Light | yearLit | 1895",
    ]
    assert "bleu" in scores.lower()


def test_the_optional_inputs_have_their_defaults(tmp_path):
    (tmp_path / "plain.tsv").write_text("a | p | b; a | q | c\tA has b and c.\nd | p | e\tD has e as well.\n")
    settings = ["stages.ground.word_vectors=null", "stages.finetune.dev=null"]
    for stage in ("planner", "realizer"):
        settings += [f"stages.{stage}.dev=null", f"stages.{stage}.train={tmp_path / 'plain.tsv'}"]
    log = train(tmp_path / "run", *settings, ranks=2).stderr
    assert "neighbours are ranked by edge weight" in log
    assert "neighbours are not filtered" in log
    assert "taken to follow their triples as listed: 1" in log
    assert result_of(tmp_path / "run/planner")["orders"] == 1
    for stage in ("finetune", "realizer"):
        result = result_of(tmp_path / "run" / stage)
        assert (result["dev_examples"], result["checkpoint_step"]) == (0, 3)


@pytest.mark.parametrize(
    ("key", "text", "error", "ranks"),
    [
        ("ground.word_vectors", "bee 1 2\nhive 3\n", "bad:2: expected 2 numbers", 1),
        ("finetune.dev", "concepts,sentence\nbee fly,\n", "bad:2: this concept set has no sentence", 1),
        ("planner.train", "triples,text\na | p | b,A.\n", "bad: no graph has two or more triples", 1),
        ("realizer.dev", "triples,text\na | p | b\n", "bad:2: a line needs 2 fields, found 1", 2),
        ("realizer.train", "a | p | b\n", "bad:1: this entry has no text", 1),
        ("late.file", "a,R,b\nc,R\n", "bad:2: a line needs 3 fields, found 2", 1),
    ],
)
def test_a_broken_file_of_a_late_stage_is_found_before_any_stage_runs(key, text, error, ranks, tmp_path):
    (tmp_path / "bad").write_text(text)
    settings = ["stages.late={task: graph, file: graph.csv}", f"stages.{key}={tmp_path / 'bad'}"]
    assert train(tmp_path / "run", *settings, ranks=ranks, expect=2).stderr.count(error) == 1
    assert not (tmp_path / "run").exists()


def test_redo_keeps_a_result_if_its_new_file_is_broken(tmp_path):
    train(tmp_path / "run", "--until", "graph")
    (tmp_path / "bad").write_text("a,R,b\nc,R\n")
    train(tmp_path / "run", f"stages.graph.file={tmp_path / 'bad'}", "--redo", "graph", expect=2)
    assert result_of(tmp_path / "run/graph")["edges"] == 53
