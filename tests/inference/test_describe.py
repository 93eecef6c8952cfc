"""`kgtrain describe`: finding entities, choosing their facts, and tying sentences to them."""

import gzip
import json

import pytest
from support.jobs import the_error
from support.programs import ROOT, run
from support.runs import generate

TURTLE = """
@prefix : <http://example.org/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:T1 rdfs:label "Falcon Tower" ; :tenant "Ash", "Birch", "Cedar" ; :location :C1 ; :floorCount 31 .
:C1 rdfs:label "Montréval" ; :country :K1 ; :landmark :T1 .
:K1 rdfs:label "Veldoria" ; :currency "Crown" .
:S1 rdfs:label "Springfield" ; :country :K1 .
:S2 rdfs:label "Springfield" ; :foundingYear 1624 .
"""


@pytest.fixture
def describe(trained, tmp_path):
    (tmp_path / "graph.ttl").write_text(TURTLE)

    def call(*flags, graph=tmp_path / "graph.ttl", model=trained / "realizer", **options):
        return run("kgtrain", "describe", model, "--graph", graph, "--precision", "fp32", *flags, **options)

    return call


def lines_of(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def objects(line):
    return [fact[2] for sentence in line["sentences"] for fact in sentence["facts"]]


def test_a_paragraph_is_the_texts_of_its_groups_on_any_ranks(describe, trained):
    groups = "Falcon Tower | tenant | Ash\nFalcon Tower | tenant | Birch\nFalcon Tower | tenant | Cedar\n\n"
    groups += (
        "Falcon Tower | location | Montréval\nFalcon Tower | floorCount | 31\n\nVeldoria | currency | Crown\n"
    )
    first, second, third = generate(trained / "realizer", "-", stdin=groups).stdout.splitlines()
    flags = ["--entity", "Veldoria", "Falcon Tower"]
    assert json.loads((trained / "realizer/model/kgtrain.json").read_text())["usual_triples"] == 4
    assert describe(*flags).stdout == describe(*flags, ranks=3).stdout == f"{third}\n{first} {second}\n"
    for line in lines_of(describe(*flags, "--json")):
        assert " ".join(sentence["text"] for sentence in line["sentences"]).split() == line["text"].split()


def test_an_entity_is_found_by_id_or_label(describe):
    names = [
        "http://example.org/C1",
        "<http://example.org/C1>",
        ":C1",
        "ex:C1",
        "C1",
        "Montre\u0301val",
        "montréval",
    ]
    lines = lines_of(describe("--json", "--entity", *names, "S2", "Springfield (2)"))
    assert [line["entity"] for line in lines] == ["Montréval"] * len(names) + ["Springfield (2)"] * 2


@pytest.mark.parametrize(
    ("flags", "error"),
    [
        (["--entity", "Falkon Tower"], "did you mean 'Falcon Tower'?"),
        (["--entity", "Montreval"], "did you mean 'Montréval'?"),
        (["--entity", "Springfield"], "such as http://example.org/S1 or http://example.org/S2"),
        (["--all", "--relations", "tennant"], "did you mean 'tenant'?"),
        (["--entity", "Veldoria", "--relations", "tenant"], "none of the facts about 'Veldoria'"),
        ([], "give --entity NAME, or --all"),
    ],
)
def test_a_wrong_name_is_refused_with_near_ones(describe, flags, error):
    assert error in the_error(describe(*flags, expect=2, ranks=2).stderr)


@pytest.mark.parametrize(
    ("flags", "expected", "over_limit"),
    [
        ([], ["Ash", "Birch", "Cedar", "Montréval", "31"], 0),
        (["--limit", 4], ["Ash", "Birch", "Montréval", "31"], 1),
        (["--relations", "floor count,location"], ["31", "Montréval"], 0),
        (["--skip-relations", "tenant", "--incoming"], ["Montréval", "31", "Falcon Tower"], 0),
        (
            ["--skip-relations", "tenant", "--hops", 9],
            ["Montréval", "Veldoria", "Crown", "Falcon Tower", "31"],
            0,
        ),
        (["--skip-relations", "tenant", "--hops", 2, "--limit", 3], ["Montréval", "Veldoria", "31"], 1),
    ],
)
def test_the_rule_chooses_facts(describe, flags, expected, over_limit):
    [line] = lines_of(describe("--entity", "T1", "--json", "--group-size", 1, *flags))
    assert (objects(line), line["facts_over_limit"]) == (expected, over_limit)


def test_constrained_paragraphs_of_all_subjects_have_every_value(describe):
    def missing(lines):
        return [value for line in lines for sentence in line["sentences"] for value in sentence["missing"]]

    free, bound = (lines_of(describe("--all", "--json", *flags)) for flags in ([], ["--constrained"]))
    assert [line["entity"] for line in bound] == [
        "Falcon Tower",
        "Montréval",
        "Veldoria",
        "Springfield",
        "Springfield (2)",
    ]
    assert missing(free) and not missing(bound)
    assert all(value in line["text"] for line in bound for value in objects(line))


def test_other_formats_give_the_same_facts(describe, tmp_path):
    files = {
        "a.csv": "head,relation,tail,weight\r\ndog,IsA,pet,2\r\ndog,IsA,pet,1\r\ncat,IsA,pet,1\r\n",
        "b.jsonl": '{"subject": "dog", "predicate": "IsA", "object": "pet"}\n',
        "c.txt": "dog | IsA | pet\n",
        "d.csv.gz": '/a/[/r/IsA/,/c/en/dog/,/c/en/pet/]\t/r/IsA\t/c/en/dog/n\t/c/en/pet\t{"weight": 1.0}\n',
        "train2id.txt": "1\n0 1 0\n",
    }
    (tmp_path / "entity2id.txt").write_text("2\ndog\t0\npet\t1\n")
    (tmp_path / "relation2id.txt").write_text("1\nIsA\t0\n")
    for name, text in files.items():
        (tmp_path / name).write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
        [line] = lines_of(describe("--entity", "dog", "--json", graph=tmp_path / name))
        assert [fact for each in line["sentences"] for fact in each["facts"]] == [["dog", "IsA", "pet"]], name
    (tmp_path / "labels.tsv").write_text("id\tlabel\ndog\tHound\n")
    flags = ["--json", "--labels", tmp_path / "labels.tsv", "--entity", "dog", "Hound", "pet"]
    assert [objects(line) for line in lines_of(describe(*flags, graph=tmp_path / "c.txt"))] == [["pet"]] * 3


def test_a_model_of_concepts_and_a_release_are_refused(describe, trained):
    assert "writes from concepts" in describe("--all", model=trained / "finetune", expect=2).stderr
    assert "many graphs" in describe("--all", graph=ROOT / "samples/webnlg/release", expect=2).stderr
