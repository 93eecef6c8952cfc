"""CommonGen's official Coverage, by spaCy's lemmas, beside that of `kgtrain score`."""

# spaCy 2.1 needs Python 3.7.
from __future__ import annotations

import argparse
import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import en_core_web_sm
import spacy


class Line(NamedTuple):
    concepts: str
    reference: str
    prediction: str


class Scored(NamedTuple):
    """What `kgtrain score` printed, and its official files."""

    scores: dict[str, Any]
    lines: list[Line]
    spice: list[dict[str, Any]]


def score_with_kgtrain(description: str | None) -> Scored:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--hyp", required=True, help="a line for each set, or for each reference")
    parser.add_argument("--ref", required=True, help="concept sets with their sentences")
    parser.add_argument("--meteor", default="", help="the path of meteor-1.5.jar, to compute METEOR too")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        command = ["env", f"KGTRAIN_METEOR={given.meteor}", "kgtrain", "score", "--task", "commongen"]
        flags = ["--hyp", given.hyp, "--ref", given.ref, "--official-files", folder, "--json"]
        result = subprocess.run([*command, *flags], stdout=subprocess.PIPE, check=False)
        if result.returncode != 0:
            raise SystemExit(result.returncode)
        columns = [
            Path(folder, f"commongen.{name}.txt").read_text(encoding="utf-8").split("\n")[:-1]
            for name in ("src_alpha", "tgt", "pred")
        ]
        lines = list(map(Line, *columns))
        return Scored(json.loads(result.stdout), lines, json.loads(Path(folder, "spice.json").read_bytes()))


def missing_concepts(lines: list[Line]) -> dict[tuple[str, str], set[str]]:
    """By a line's concepts and prediction."""
    english = en_core_web_sm.load(disable=["ner", "parser"])
    texts = sorted({line.prediction for line in lines})
    lemmas = {tagged.text: {word.lemma_ for word in tagged} for tagged in english.pipe(texts)}
    return {(concepts, text): set(concepts.split()) - lemmas[text] for concepts, _, text in lines}


def coverage(lines: list[Line], missing: dict[tuple[str, str], set[str]]) -> float:
    return 100 * mean(1 - len(missing[concepts, text]) / len(concepts.split()) for concepts, _, text in lines)


def main() -> None:
    scores, lines, _ = score_with_kgtrain(__doc__)
    missing = missing_concepts(lines)
    commonest = Counter(name for names in missing.values() for name in sorted(names)).most_common(20)
    print(f"coverage by spaCy {spacy.__version__}: {coverage(lines, missing):.2f}")
    print(f"coverage by kgtrain: {scores['coverage']:.2f}")
    print("most often missing, by spaCy:", ", ".join(f"{name} {count}" for name, count in commonest))


if __name__ == "__main__":
    main()
