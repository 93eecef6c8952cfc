"""Other tools' tables and the published forms, through the stages' keys and the commands' flags."""

import json

import pytest
from support.programs import run
from support.runs import generate, run_tiny

TWO_LANGUAGES = """<benchmark><entries><entry>
<modifiedtripleset><mtriple>Old_Mill | location | Eastmere</mtriple></modifiedtripleset>
<lex lang="en">The Old Mill stands in Eastmere.</lex><lex lang="en">Eastmere has the Old Mill.</lex>
<lex lang="ru">Старая мельница стоит в Истмире.</lex>
</entry></entries></benchmark>"""
DART = [
    {
        "tripleset": [["Falcon Tower", "LOCATION", "Eastmere"]],
        "annotations": [{"text": "Falcon Tower is in Eastmere."}, {"text": "Eastmere has Falcon Tower."}],
    }
]
FILES = {
    "edges.csv": "von;nach;Art\nbee;hive;AtLocation\nbee;fly;CapableOf\nhoney;jar;AtLocation\n",
    "sets.csv": "nr,Stichworte,Satz\n1,bee fly,Bees fly\n2,honey jar,Honey in a jar\n3,bee hive,A bee hive\n",
    "two.xml": TWO_LANGUAGES,
    "dart.json": json.dumps(DART, indent=2),
}


def train(folder, *settings, **options):
    files = {"graph.file": "edges.csv", "ground.concept_sets": "sets.csv", "finetune.train": "sets.csv"}
    files |= {"realizer.train": "two.xml", "realizer.dev": "dart.json"}
    return run_tiny(
        folder / "run",
        *(f"stages.{key}={folder / name}" for key, name in files.items()),
        "stages.pretrain=null",
        "stages.planner=null",
        "stages.graph.columns=[head=von, relation=Art, tail=nach]",
        "stages.ground.columns=[concepts=Stichworte]",
        "stages.transe={steps: 2, batch_size: 4, hold_out: 0, negative_groups: 1}",
        "stages.finetune={steps: 1, dev: null, columns: [concepts=Stichworte, text=Satz]}",
        "stages.realizer={steps: 1, webnlg: null, order: file}",
        *settings,
        **options,
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("foreign")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    assert "two.xml:1: the texts are in several languages" in train(folder, expect=2).stderr
    train(folder, "stages.realizer.language=en", ranks=2)
    return folder


def test_the_stages_take_columns_and_a_language(folder):
    graph, ground, finetune, realizer = (
        json.loads((folder / "run" / stage / "result.json").read_text())
        for stage in ("graph", "ground", "finetune", "realizer")
    )
    assert (graph["edges"], graph["nodes"], graph["relations"]) == (3, 5, 2)
    assert ground["concepts"] == 5
    assert finetune["train_examples"] == 3
    assert (realizer["train_examples"], realizer["dev_examples"]) == (2, 2)


@pytest.mark.parametrize(
    ("stage", "text", "flags", "inputs"),
    [
        (
            "realizer",
            "Entity,Attribute,Value\nLight,in,Skelvay\nLight,lit,1895\n",
            [],
            ["Light | in | Skelvay; Light | lit | 1895"],
        ),
        (
            "realizer",
            "Wo,Was,Wie\nSkelvay,Light,in\n",
            ["--columns", "subject=Was,predicate=Wie,object=Wo"],
            ["Light | in | Skelvay"],
        ),
        ("realizer", TWO_LANGUAGES, [], ["Old_Mill | location | Eastmere"]),
        ("finetune", "id,keywords\n1,bee fly\n2,honey jar\n", [], ["bee fly", "honey jar"]),
        ("finetune", "1,bee fly\n2,honey jar\n", ["--columns", "skip,concepts"], ["bee fly", "honey jar"]),
    ],
    ids=["entity-attribute-value", "by-name", "two-languages", "keywords", "in-order"],
)
def test_generate_reads_them(folder, stage, text, flags, inputs):
    output = generate(
        folder / "run" / stage, "-", *flags, "--show-input", "--max-tokens", "4", stdin=text
    ).stdout
    assert [line.split("\t")[0] for line in output.splitlines()] == inputs


def test_score_takes_all_of_darts_texts_as_references(folder):
    arguments = ["--task", "webnlg", "--ref", folder / "dart.json", "--hyp", "-"]
    table = run("kgtrain", "score", *arguments, stdin="Eastmere has Falcon Tower.\n").stdout
    assert next(line for line in table.lower().splitlines() if "bleu" in line).split()[1].startswith("100")
