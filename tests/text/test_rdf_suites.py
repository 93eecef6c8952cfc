"""The W3C's tests of Turtle, N-Triples and N-Quads, with no exception."""

import json
import re
import tarfile

import pytest
from support.programs import real_data, run

XSD_STRING = "http://www.w3.org/2001/XMLSchema#string"
BASE = "https://w3c.github.io/rdf-tests/rdf/rdf11/rdf-turtle/"


@pytest.fixture(scope="module")
def suites(tmp_path_factory):
    folder = tmp_path_factory.mktemp("w3c")
    with tarfile.open(real_data() / "rdf-tests/rdf11.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return folder


def listed(folder, kind):
    """The files of each such test. The manifest is not read with the parser that it tests."""
    manifest = re.sub(r"(?m)^\s*#.*", "", (folder / "manifest.ttl").read_text())
    tests = re.split(r"(?:rdf:type|\ba)\s+rdft:Test", manifest)[1:]
    return [
        [folder / name for name in re.findall(r"mf:(?:action|result)\s+<(.*?)>", test)]
        for test in tests
        if re.match(rf"\w+{kind}\b", test)
    ]


def parsed(file):
    return [json.loads(line) for line in run("rdf_probe", "statements", file).stdout.split("\n")[:-1]]


def expected(file):
    """The triples of a result file, read here and not by the product."""

    def unescaped(text):
        return text.encode("ascii", "backslashreplace").decode("unicode_escape")

    def term(iri, blank, value, datatype, language):
        return unescaped(iri) or blank or [unescaped(value), datatype, language]

    pattern = r'<(.*?)>|(_:[^\s.]+)|"((?:[^"\\]|\\.)*)"(?:\^\^<(.*?)>|@([\w-]+))?'
    terms = [term(*parts) for parts in re.findall(pattern, file.read_bytes().decode())]
    return [terms[start : start + 3] for start in range(0, len(terms), 3)]


def canonical(triples):
    """Names each blank node by all that surrounds it, so that isomorphic graphs are equal."""

    def plain(term):
        if isinstance(term, str):
            return term
        return (term[0], term[1] or ("" if term[2] else XSD_STRING), term[2].lower())

    triples = {tuple(map(plain, triple[:3])) for triple in triples}
    colours = {term: 0 for triple in triples for term in triple if term[:2] == "_:"}
    for _ in range(len(colours)):
        colours = {
            node: hash(
                frozenset(
                    tuple("self" if term == node else colours.get(term, term) for term in triple)
                    for triple in triples
                    if node in triple
                )
            )
            for node in colours
        }
    return sorted(repr([colours.get(term, term) for term in triple]) for triple in triples)


@pytest.mark.parametrize(("syntax", "count"), [("turtle", 74), ("n-triples", 41), ("n-quads", 53)])
def test_valid_files_are_read(suites, syntax, count):
    tests = listed(suites / f"rdf-{syntax}", "PositiveSyntax")
    assert len(tests) == count
    for (file,) in tests:
        parsed(file)


@pytest.mark.parametrize(("syntax", "count"), [("turtle", 94), ("n-triples", 29), ("n-quads", 34)])
def test_invalid_files_are_refused_with_their_line(suites, syntax, count):
    tests = listed(suites / f"rdf-{syntax}", "Negative(Syntax|Eval)")
    assert len(tests) == count
    for (file,) in tests:
        assert re.match(
            rf"{re.escape(str(file))}:\d+: .+; .", run("rdf_probe", "statements", file, expect=2).stderr
        )


def test_turtle_gives_the_expected_triples(suites, tmp_path):
    tests = listed(suites / "rdf-turtle", "Eval")
    assert len(tests) == 145
    for file, result in tests:
        # The suite assumes that each file has its own address as its base.
        (tmp_path / file.name).write_bytes(f"@base <{BASE}{file.name}> .\n".encode() + file.read_bytes())
        assert canonical(parsed(tmp_path / file.name)) == canonical(expected(result)), file.name
        assert canonical(parsed(result)) == canonical(expected(result)), result.name
