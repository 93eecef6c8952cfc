"""`kgtrain serve` on loopback: its rate beside `generate`'s, its latency, and its memory over time."""

import argparse
import http.client
import itertools
import json
import random
import re
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from contenders import CORES, mpirun, print_table
from processes import resident_mib

# A concept set, or a list of triples: joined into one string, a value with a semicolon would be ambiguous.
Input = str | list[list[str]]


@contextmanager
def serving(model: list[str]) -> Iterator[tuple[int, int]]:
    """Its process id and its port."""
    with tempfile.TemporaryFile("a+") as log:
        server = subprocess.Popen(["kgtrain", "serve", *model, "--port", "0"], stderr=log)
        try:
            text = ""
            while not (found := re.search(r"listening on \S+:(\d+)", text)):
                if server.poll() is not None:
                    raise RuntimeError(text)
                time.sleep(0.1)
                log.seek(0)
                text = log.read()
            yield server.pid, int(found[1])
        finally:
            server.terminate()
            server.wait()


def ask(port: int, inputs: list[Input], clients: int) -> list[tuple[str, float]]:
    """Each input's text and latency. A client sends one input at a time, on a connection that it keeps."""
    own = threading.local()

    def one(given: Input) -> tuple[str, float]:
        if not hasattr(own, "connection"):
            own.connection = http.client.HTTPConnection("127.0.0.1", port)
        start = time.perf_counter()
        own.connection.request("POST", "/generate", json.dumps({"inputs": [given]}).encode())
        body = json.load(own.connection.getresponse())
        return body["outputs"][0]["candidates"][0]["text"], time.perf_counter() - start

    with ThreadPoolExecutor(clients) as pool:
        return list(pool.map(one, inputs))


def compare_rates(model: list[str], inputs: list[Input], clients: int, rounds: int) -> None:
    rows = []
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as folder:
            file, output = Path(folder) / "inputs.jsonl", Path(folder) / "texts.txt"
            key = "concepts" if isinstance(inputs[0], str) else "triples"
            file.write_text("".join(json.dumps({key: given}) + "\n" for given in inputs))
            command = ["kgtrain", "generate", *model, "--input", str(file), "--output", str(output)]
            log = mpirun(command, 1, CORES, with_log=True)
            texts = output.read_text().splitlines()
        batch_rate = len(inputs) / float(re.findall(r"texts in ([\d.]+) s", log)[0])
        with serving(model) as (_, port):
            start = time.perf_counter()
            served, latencies = zip(*ask(port, inputs, clients), strict=True)
            rate = len(inputs) / (time.perf_counter() - start)
        figures = [
            batch_rate,
            rate,
            rate / batch_rate,
            statistics.median(latencies),
            statistics.quantiles(latencies, n=100)[-1],
        ]
        equal = sum(ours == theirs for ours, theirs in zip(served, texts, strict=True))
        rows.append([*(f"{figure:.2f}" for figure in figures), f"{equal} of {len(texts)}"])
    print_table(
        ["generate, texts/s", "serve", "Ratio", "Median, s", "99th percentile, s", "Equal texts"], rows
    )


def watch_memory(model: list[str], inputs: list[Input], clients: int, requests: int) -> None:
    rows, endless = [], itertools.cycle(inputs)
    with serving(model) as (pid, port):
        for tenth in range(1, 11):
            ask(port, list(itertools.islice(endless, requests // 10)), clients)
            rows.append([str(tenth * (requests // 10)), f"{resident_mib(pid, 'VmRSS'):.1f}"])
    print_table(["Requests", "Resident MiB"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, required=True, help="a stage or an export")
    parser.add_argument("--inputs", type=Path, required=True, help="the output of `generate --json`")
    parser.add_argument("--precision", choices=["auto", "fp32", "bf16", "int8"], default="auto")
    parser.add_argument("--count", type=int, default=320, help="how many of the inputs, at random")
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--memory", type=int, metavar="REQUESTS", help="watch memory instead")
    options = parser.parse_args()
    lines = map(json.loads, options.inputs.read_text().splitlines())
    inputs = [line.get("plan") or line["input"] for line in lines]
    inputs = random.Random(0).sample(inputs, min(options.count, len(inputs)))
    model = [str(options.model.resolve()), "--precision", options.precision]
    if options.memory:
        watch_memory(model, inputs, options.clients, options.memory)
    else:
        compare_rates(model, inputs, options.clients, options.rounds)


if __name__ == "__main__":
    main()
