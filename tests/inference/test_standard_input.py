"""`kgtrain generate --input -` on inputs that come one at a time."""

import contextlib
import gzip
import select
import subprocess
import time

import pytest
from support.runs import generate


@contextlib.contextmanager
def reading(stage):
    command = ["kgtrain", "generate", stage, "--input", "-", "--precision", "fp32", "--show-input"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, bufsize=0, **pipes) as process:
        try:
            while b"generating with" not in (line := process.stderr.readline()):
                assert line
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("stage", "pieces"),
    [
        ("finetune", ["dog ball catch\n", "child eat\r\n", "dog ball catch\n"]),
        ("finetune", ["concepts\ndog ball\n", "child eat\n"]),
        ("realizer", ["A | city | B\nA | floorCount | 3\n\n", "C | city | D\n\n"]),
        ("realizer", ['{"triples": [["A", "city", "B"]]}\n', '{"triples": ["C | city | D"]}\n']),
    ],
)
def test_each_input_is_answered_before_the_next_is_sent(trained, stage, pieces):
    expected = generate(trained / stage, "-", "--show-input", stdin="".join(pieces)).stdout.splitlines(True)
    with reading(trained / stage) as process:
        for piece, line in zip(pieces, expected, strict=True):
            process.stdin.write(piece.encode())
            assert select.select([process.stdout], [], [], 60)[0]
            assert process.stdout.readline().decode() == line
        assert process.communicate()[0] == b"" and process.returncode == 0


@pytest.mark.parametrize(
    "data",
    [
        b"A | city | B\nA | floorCount | 3\n\nC | city | D",
        b"id,subject,predicate,object\n1,A,city,B\n\n2,C,city,D\n\n1,A,floorCount,3\n",
        b"@prefix : <http://www.w3.org/2000/01/rdf-schema#> .\n:a :city :b .\n\n:b :label 'B' .\n",
        b'triples\nA | city | B\n\n"C | city | D\nC | floorCount | 3"\n',
        gzip.compress(b"A | city | B\n\nC | city | D\n" * 3, compresslevel=0),
        "A | city | B\n\nC | city | D\n".encode("utf-16"),
    ],
    ids=["lines", "ids", "turtle", "quoted", "gzip", "utf-16"],
)
def test_a_slow_pipe_gives_what_its_file_gives(trained, data, tmp_path):
    (tmp_path / "file").write_bytes(data)
    with reading(trained / "realizer") as process:
        for line in data.splitlines(keepends=True):
            process.stdin.write(line)
            time.sleep(0.1)
        output = process.communicate()[0].decode()
    assert output == generate(trained / "realizer", tmp_path / "file", "--show-input").stdout


def test_a_bad_line_ends_it_at_once_with_its_number(trained):
    with reading(trained / "realizer") as process:
        process.stdin.write(b"A | city | B\n\n")
        assert process.stdout.readline().startswith(b"A | city | B\t")
        process.stdin.write(b"C | city\n")
        assert process.wait(60) == 2
        assert b"standard input:3: a triple needs 3 fields" in process.stderr.read()
