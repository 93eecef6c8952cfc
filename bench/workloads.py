"""Real batches of token ids, which both sides of a benchmark train on."""

import gzip
import random
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from huggingface_hub import hf_hub_download
from transformers import AutoTokenizer

Example = dict[str, list[int]]
Batch = list[Example]

# Transformers' length-grouped sampler sorts this many batches together.
BATCHES_SORTED_TOGETHER = 50


def model_folder(name: str) -> str:
    """Files are fetched by name, since not every mirror of the Hub can list them."""
    AutoTokenizer.from_pretrained(name)
    hf_hub_download(name, "model.safetensors")
    return str(Path(hf_hub_download(name, "config.json")).parent)


def linearise(triples: list[str]) -> str:
    parts = ["Graph to Text:"]
    for triple in triples:
        subject, predicate, thing = triple.split(" | ")
        words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", predicate).lower()
        parts.append(f"<H> {subject} <R> {words} <T> {thing}".replace("_", " "))
    return " ".join(parts)


def webnlg_entries(data: Path, split: str) -> Iterator[tuple[list[str], list[str]]]:
    """Each graph's triples and texts."""
    with tarfile.open(data / "webnlg/webnlg-v3.0-en.tar.gz") as archive:
        for member in archive:
            if f"{split}/" in member.name and (file := archive.extractfile(member)):
                for entry in ElementTree.parse(file).iter("entry"):
                    triples, texts = (
                        [node.text or "" for node in entry.iter(tag)] for tag in ("mtriple", "lex")
                    )
                    yield triples, texts


def webnlg_pairs(data: Path) -> list[tuple[str, str]]:
    return [(linearise(triples), text) for triples, texts in webnlg_entries(data, "train") for text in texts]


def commongen_pairs(data: Path) -> list[tuple[str, str]]:
    def lines(name: str) -> list[str]:
        return (
            gzip.decompress((data / f"commongen/commongen.train.{name}.txt.gz").read_bytes())
            .decode()
            .splitlines()
        )

    return [(f" {words}", text.strip()) for words, text in zip(lines("src"), lines("tgt"), strict=True)]


def make_batches(
    pairs: list[tuple[str, str]], model: str, size: int, count: int, grouped: bool
) -> list[Batch]:
    """`count` batches, after one to warm up on."""
    tokenizer = AutoTokenizer.from_pretrained(model)
    drawn = random.Random(1).sample(pairs, size * max(BATCHES_SORTED_TOGETHER, count + 1))
    examples = [{"source": tokenizer(a).input_ids, "target": tokenizer(b).input_ids} for a, b in drawn]
    if grouped:
        examples.sort(key=lambda example: -len(example["source"]))
    batches = [examples[start : start + size] for start in range(0, len(examples), size)]
    if not grouped:
        return batches[: count + 1]
    # Evenly spaced from long to short, so that a few batches stand for all.
    return [batches[1], *(batches[(2 * i + 1) * len(batches) // (2 * count)] for i in range(count))]
