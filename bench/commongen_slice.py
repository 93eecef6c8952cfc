"""Cuts a slice from CommonGen's train set to tune on, so that dev stays unseen.

The slice has about dev's mix of set sizes. Its sentences are taken out of the rest, where a caption often
serves several sets.
"""

import argparse
import gzip
import json
import random
from collections import defaultdict
from pathlib import Path

SETS_BY_SIZE = {3: 500, 4: 250, 5: 250}

Scenes = dict[tuple[str, ...], list[str]]


def read_train(data: Path) -> Scenes:
    sources, targets = (
        gzip.decompress((data / f"commongen/commongen.train.{side}.txt.gz").read_bytes())
        .decode()
        .splitlines()
        for side in ("src", "tgt")
    )
    scenes: Scenes = defaultdict(list)
    for source, target in zip(sources, targets, strict=True):
        scenes[tuple(source.split())].append(target.strip())
    return scenes


def write(file: Path, scenes: Scenes) -> None:
    lines = [
        json.dumps({"concept_set": "#".join(key), "scene": texts}) for key, texts in scenes.items() if texts
    ]
    file.write_text("\n".join(lines) + "\n")
    print(f"{file}: {len(lines)} sets, {sum(map(len, scenes.values()))} sentences")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of real data sets")
    parser.add_argument("--output", type=Path, required=True, help="a folder for slice.jsonl and rest.jsonl")
    options = parser.parse_args()

    scenes = read_train(options.data)
    draw = random.Random(1)
    held = {
        key: scenes[key]
        for size, count in SETS_BY_SIZE.items()
        for key in draw.sample([key for key in scenes if len(key) == size], count)
    }
    seen = {text for texts in held.values() for text in texts}
    options.output.mkdir(parents=True, exist_ok=True)
    write(options.output / "slice.jsonl", held)
    write(
        options.output / "rest.jsonl",
        {key: [text for text in texts if text not in seen] for key, texts in scenes.items()},
    )


if __name__ == "__main__":
    main()
