"""Beam search on WebNLG dev graphs beside Transformers and CTranslate2, which load the exported stage.

Every side gets the inputs sorted by length, and tries each batch size. Loading a model is not timed; our time
includes planning and restoring names.
"""

import functools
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
from contenders import CORES, common_arguments, mpirun, print_table
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
from workloads import webnlg_entries

Tokens = list[list[int]]
Run = Callable[[int], tuple[float, Tokens]]


def ours(stage: Path, file: Path, flags: list[str], ranks: int, batch: int) -> tuple[float, list[Any]]:
    command = ["kgtrain", "generate", str(stage), "--input", str(file), "--json", "--batch-size", str(batch)]
    result = mpirun([*command, *flags], ranks, max(1, CORES // ranks), with_log=True)
    seconds = float(re.findall(r"wrote \d+ texts in ([\d.]+) s", result)[0])
    return seconds, [json.loads(line) for line in result.splitlines() if line.startswith("{")]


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
    converted = ctranslate2.converters.TransformersConverter(str(folder)).convert(str(folder / "ctranslate2"))
    compute = "bfloat16" if precision == "bf16" else "float32"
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


def main() -> None:
    parser = common_arguments(__doc__)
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
        flags = ["--device", options.device, "--precision", options.precision]
        generate = functools.partial(ours, options.stage.resolve(), folder / "graphs", flags, options.ranks)
        timed = {batch: generate(batch) for batch in options.batch_sizes}
        lines = timed[options.batch_sizes[0]][1]
        expected = [line["candidates"][0]["tokens"] for line in lines]
        best = min(seconds for seconds, _ in timed.values())
        rows = [
            ["kgtrain", str(batch), f"{len(graphs) / seconds:.1f}", f"{seconds / best:.2f}", ""]
            for batch, (seconds, _) in timed.items()
        ]
        peers = {"Transformers": with_transformers}
        if options.precision == "fp32" or options.device == "cuda":  # It has no bf16 on the CPU.
            peers["CTranslate2"] = with_ctranslate2
        for peer, prepare in peers.items():
            run = prepare(folder, [line["source"] for line in lines], options.device, options.precision)
            for batch in options.batch_sizes:
                seconds, tokens = run(batch)
                same = sum(a == b for a, b in zip(tokens, expected, strict=True))
                rows.append(
                    [peer, str(batch), f"{len(graphs) / seconds:.1f}", f"{seconds / best:.2f}", str(same)]
                )
                print(*rows[-1], file=sys.stderr)
    print_table(["Generator", "Batch", "Inputs a second", "Time, over our best", "Texts equal to ours"], rows)


if __name__ == "__main__":
    main()
