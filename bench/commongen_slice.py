"""Writes concept sets to tune on, so that CommonGen's dev set stays unseen.

Dev's pairs of concepts hardly occur in train, so a slice of train would mislead. These sets are drawn from
the `val` captions, which no configuration reads. They have dev's mix of sizes, and as few of train's pairs
as can be had. Add the file to the corpus stage's `held_out` when you tune on it.
"""

import argparse
import gzip
import json
import subprocess
import tempfile
from itertools import combinations
from pathlib import Path

SETS_BY_SIZE = {3: 500, 4: 250, 5: 250}

Concepts = tuple[str, ...]


def train_pairs(data: Path) -> set[Concepts]:
    with gzip.open(data / "commongen/commongen.train.src.txt.gz", "rt") as lines:
        return {pair for line in lines for pair in combinations(sorted(line.split()), 2)}


def draw_from_captions(data: Path) -> dict[Concepts, str]:
    captions = [f"captions/val.{number}.en.gz" for number in range(1, 6)]
    with tempfile.TemporaryDirectory() as output:
        settings = [f"data={data}", f"output={output}", f"stages.corpus.text={json.dumps(captions)}"]
        subprocess.run(["kgtrain", "run", "kg-bart-corpus-small", *settings, "--until", "corpus"], check=True)
        lines = (Path(output) / "corpus/sets.jsonl").read_text().splitlines()
    return {tuple(row["concepts"]): row["sentence"] for row in map(json.loads, lines)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of real data sets")
    parser.add_argument("--output", type=Path, required=True, help="a file of JSON Lines")
    options = parser.parse_args()

    seen = train_pairs(options.data)
    drawn = draw_from_captions(options.data)

    def seen_pairs(concepts: Concepts) -> int:
        return len(seen.intersection(combinations(concepts, 2)))

    chosen: dict[str, Concepts] = {}
    for size, count in sorted(SETS_BY_SIZE.items(), reverse=True):
        wanted = len(chosen) + count
        for concepts in sorted((one for one in drawn if len(one) == size), key=seen_pairs):
            if len(chosen) < wanted:
                chosen.setdefault(drawn[concepts], concepts)
    rows = (json.dumps({"concepts": concepts, "sentence": text}) for text, concepts in chosen.items())
    options.output.write_text("\n".join(rows) + "\n")
    pairs = sum(len(concepts) * (len(concepts) - 1) // 2 for concepts in chosen.values())
    print(f"{len(chosen)} sets; train has {sum(map(seen_pairs, chosen.values()))} of their {pairs} pairs")


if __name__ == "__main__":
    main()
