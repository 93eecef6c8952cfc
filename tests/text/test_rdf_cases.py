"""RDF in the shapes that DBpedia and Wikidata give it, through the reader of every command."""

import gzip

import pytest
from support.programs import ROOT, run
from support.text_probe import probe

CASES = ROOT / "tests/fixtures/rdf"
TOWER = [
    "Falcon Tower | location | Eastmere",
    "Falcon Tower | opening date | 1967-11-07",
    "Falcon Tower | floor count | 31",
    "Eastmere | country | Norland",
]


def graphs_in(file):
    return [
        [
            " | ".join(triple[part] for part in ("subject", "predicate", "object"))
            for triple in graph["triples"]
        ]
        for graph in probe("graphs", file)
    ]


def test_names_and_values_of_dbpedia():
    assert graphs_in(CASES / "names.nt") == [
        ["Alder/Birch_Airport | location | Eastmere"],
        ["Mortar_75/27 | country | Norland"],
        ["Falcon_Tower | location | Montréval_(Norland)"],
        ["Falcon_Tower | location | Montréval"],
        ["Falcon_Tower | height | 735.5"],
        ["Falcon_Tower | cost | 5000000 euros"],
        ['Falcon_Tower | name | Torre "Falcão"'],
        ["Falcon_Tower | homepage | http://falcon.example/index.html"],
        ["Falcon_Tower | architect | Stone Works"],
    ]


def test_quads():
    assert graphs_in(CASES / "quads.nq") == [["Old_Mill | location | Eastmere"]]


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_labels_however_the_file_is_saved(saved, tmp_path):
    (tmp_path / "graph").write_bytes(saved((CASES / "labels.ttl").read_text()))
    assert graphs_in(tmp_path / "graph") == [TOWER]


def test_standard_input():
    assert "opening date" in run("text_probe", "graphs", "-", stdin=(CASES / "labels.ttl").read_text()).stdout
