"""CPU time and peak memory of reading Turtle with labels, at several sizes."""

import argparse
import json
import random
import tempfile
from pathlib import Path

from contenders import print_table
from processes import cpu_and_memory

PROPERTIES = 200
TRIPLES_PER_ENTITY = 10
PREFIXES = """@prefix wd: <http://www.wikidata.org/entity/> .
@prefix wdt: <http://www.wikidata.org/prop/direct/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


def write_turtle(file: Path, triples: int) -> None:
    """As in Wikidata: an entity has two labels, two values and six links. One in ten shares its label."""
    draw = random.Random(1)
    entities = (triples - PROPERTIES) // TRIPLES_PER_ENTITY
    with file.open("w") as out:
        out.write(PREFIXES)
        for entity in range(entities):
            name = entity - 1 if entity % 10 == 9 else entity
            links = "".join(
                f" ;\n  wdt:P{draw.randrange(2, PROPERTIES)} wd:Q{int(entities * draw.random() ** 3)}"
                for _ in range(6)
            )
            out.write(
                f'\nwd:Q{entity} rdfs:label "Old Mill {name}"@en, "Vieux Moulin n° {name}"@fr ;\n'
                f'  wdt:P0 "{1000 + entity % 1000}-11-07T00:00:00Z"^^xsd:dateTime ;\n'
                f"  wdt:P1 {entity}.5E1{links} .\n"
            )
        out.writelines(f'wd:P{number} rdfs:label "property {number}"@en .\n' for number in range(PROPERTIES))


def at_size(triples: int) -> list[str]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        file, config = folder / "graph.ttl", folder / "graph.yaml"
        write_turtle(file, triples)
        stages = {"graph": {"file": file.name, "partitioner": "hash"}}
        config.write_text(
            json.dumps({"data": name, "output": f"{name}/run", "device": "cpu", "stages": stages})
        )
        graph = cpu_and_memory(["kgtrain", "run", config])
        result = json.loads((folder / "run/graph/result.json").read_text())
        words = cpu_and_memory(["rdf_probe", "count", file])
        return [
            f"{result['lines']:,}",
            f"{file.stat().st_size / 1e6:.0f}",
            f"{result['nodes']:,}",
            *graph,
            *words,
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--triples", type=int, nargs="+", default=[1_000_000, 3_000_000, 10_000_000])
    print_table(
        ["Triples", "MB", "Nodes", "`graph`, CPU s", "Peak GiB", "In words, CPU s", "Peak GiB"],
        [at_size(triples) for triples in parser.parse_args().triples],
    )


if __name__ == "__main__":
    main()
