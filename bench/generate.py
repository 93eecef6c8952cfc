"""Beam search on WebNLG dev graphs beside Transformers and CTranslate2, which load the exported stage.

Every side gets the inputs sorted by length, and tries each batch size. Loading a model is not timed; our time
includes planning, restoring names and quantising.
"""

import argparse
import itertools
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ctranslate2
import torch
from contenders import CORES, mpirun, print_table
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
from workloads import webnlg_entries

Tokens = list[list[int]]
Run = Callable[[int], tuple[float, Tokens]]


def ours(file: Path, options: argparse.Namespace, precision: str, batch: int) -> tuple[float, list[Any]]:
    command = ["kgtrain", "generate", str(options.stage.resolve()), "--input", str(file), "--json"]
    command += ["--batch-size", str(batch), "--device", options.device, "--precision", precision]
    result = mpirun(command, options.ranks, max(1, CORES // options.ranks), with_log=True)
    seconds = float(re.findall(r"wrote \d+ texts in ([\d.]+) s", result)[0])
    return seconds, [json.loads(line) for line in result.splitlines() if line.startswith("{")]


def tokens_of(lines: list[Any]) -> Tokens:
    return [line["candidates"][0]["tokens"] for line in lines]


def with_kgtrain(file: Path, options: argparse.Namespace, precision: str) -> Run:
    def run(batch: int) -> tuple[float, Tokens]:
        seconds, lines = ours(file, options, precision, batch)
        return seconds, tokens_of(lines)

    return run


def with_transformers(folder: Path, sources: list[str], device: str, precision: str) -> Run:
    tokenizer = AutoTokenizer.from_pretrained(folder)
    dtype = torch.bfloat16 if precision == "bf16" else torch.float32
    model = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=dtype).to(device)
    order = sorted(range(len(sources)), key=lambda index: -len(tokenizer(sources[index]).input_ids))

    def run(batch: int) -> tuple[float, Tokens]:
        start = time.monotonic()
        found = {}
        for first in range(0, len(order), batch):
            chosen = order[first : first + batch]
            inputs = tokenizer([sources[index] for index in chosen], return_tensors="pt", padding=True).to(
                device
            )
            for index, row in zip(chosen, model.generate(**inputs)[:, 1:].tolist(), strict=True):
                found[index] = row[: [*row, tokenizer.eos_token_id].index(tokenizer.eos_token_id) + 1]
        return time.monotonic() - start, [found[index] for index in range(len(sources))]

    return run


def with_ctranslate2(folder: Path, sources: list[str], device: str, precision: str) -> Run:
    tokenizer = AutoTokenizer.from_pretrained(folder)
    converted = ctranslate2.converters.TransformersConverter(str(folder)).convert(
        str(folder / f"ctranslate2-{precision}")
    )
    compute = {"fp32": "float32", "bf16": "bfloat16", "int8": "int8"}[precision]
    # A batch on each core is its fastest way on the CPU.
    threads = {"inter_threads": CORES, "intra_threads": 1} if device == "cpu" else {}
    translator = ctranslate2.Translator(converted, device, compute_type=compute, **threads)

    def run(batch: int) -> tuple[float, Tokens]:
        start = time.monotonic()
        pieces = [tokenizer.convert_ids_to_tokens(tokenizer(source).input_ids) for source in sources]
        results = translator.translate_batch(
            pieces, max_batch_size=batch, beam_size=4, max_decoding_length=300, return_end_token=True
        )
        return time.monotonic() - start, [
            tokenizer.convert_tokens_to_ids(result.hypotheses[0]) for result in results
        ]

    return run


def contenders(options: argparse.Namespace) -> list[tuple[str, str]]:
    """Each generator with each precision that it has on the device."""
    absent = {
        ("Transformers", "int8"),
        ("CTranslate2", "bf16") if options.device == "cpu" else ("kgtrain", "int8"),
    }
    if options.device == "cpu" and not torch.ops.mkldnn._is_mkldnn_bf16_supported():
        absent.add(("Transformers", "bf16"))  # It would be emulated, many times slower than fp32.
    every = itertools.product(["kgtrain", "Transformers", "CTranslate2"], options.precisions)
    return [pair for pair in every if pair not in absent]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of real data sets")
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument(
        "--precisions",
        "--precision",
        nargs="+",
        choices=["fp32", "bf16", "int8"],
        default=["fp32", "bf16", "int8"],
    )
    parser.add_argument("--stage", type=Path, required=True, help="a trained realizer")
    parser.add_argument("--inputs", type=int, default=200)
    parser.add_argument("--ranks", type=int, default=2)
    parser.add_argument("--batch-sizes", type=int, nargs="+", default=[8, 16, 32, 64])
    options = parser.parse_args()
    torch.set_grad_enabled(False)
    graphs = [triples for triples, _ in webnlg_entries(options.data, "dev")]
    graphs = [graphs[i * len(graphs) // options.inputs] for i in range(options.inputs)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "graphs").write_text("".join(json.dumps({"triples": triples}) + "\n" for triples in graphs))
        subprocess.run(["kgtrain", "export", options.stage, "--output", folder], check=True)
        _, lines = ours(folder / "graphs", options, options.precisions[0], options.batch_sizes[0])
        sources, expected = [line["source"] for line in lines], tokens_of(lines)

        def prepare(generator: str, precision: str) -> Run:
            if generator == "kgtrain":
                return with_kgtrain(folder / "graphs", options, precision)
            peer = with_transformers if generator == "Transformers" else with_ctranslate2
            return peer(folder, sources, options.device, precision)

        results = {}
        for contender in contenders(options):
            run = prepare(*contender)
            results[contender] = [run(batch) for batch in options.batch_sizes]
            print(*contender, *(f"{seconds:.1f} s" for seconds, _ in results[contender]), file=sys.stderr)

    best = min(seconds for (who, _), runs in results.items() if who == "kgtrain" for seconds, _ in runs)
    print_table(
        [
            "Generator",
            "Precision",
            *(f"Inputs/s at {batch}" for batch in options.batch_sizes),
            "Our best over its best",
            f"Texts equal to ours in {options.precisions[0]}",
        ],
        [
            [
                *contender,
                *(f"{len(graphs) / seconds:.1f}" for seconds, _ in runs),
                f"{min(seconds for seconds, _ in runs) / best:.2f}",
                str(min(sum(a == b for a, b in zip(tokens, expected, strict=True)) for _, tokens in runs)),
            ]
            for contender, runs in results.items()
        ],
    )


if __name__ == "__main__":
    main()
