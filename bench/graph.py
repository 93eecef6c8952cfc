"""Ingest, partitioning and grounding at the size of all ConceptNet, and the partitioners on real edges."""

import argparse
import gzip
import json
import random
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import conceptnet_like
from contenders import mpirun, print_table, train_stage

CONFIG = "configs/kg-bart-small.yaml"


def run_stage(stage: str, output: Path, settings: list[str], ranks: int = 2) -> dict[str, Any]:
    """Its result, with the whole launch's seconds and the largest rank's peak memory."""
    with tempfile.NamedTemporaryFile("r") as peaks:
        command = [
            "time",
            "--append",
            "-o",
            peaks.name,
            "-f",
            "%M",
            "kgtrain",
            "run",
            CONFIG,
            f"output={output}",
        ]
        start = time.monotonic()
        mpirun([*command, *settings, "--until", stage], ranks, 1)
        measured = {"wall": time.monotonic() - start, "gib": max(map(int, peaks.read().split())) / 2**20}
    return {**json.loads((output / stage / "result.json").read_text()), **measured}


def hub_names(data: Path) -> list[str]:
    """CommonGen's concepts, mixed with the commonest other words."""
    concepts = gzip.decompress((data / "commongen/commongen.train.src.txt.gz").read_bytes()).decode().split()
    vectors = gzip.decompress((data / "glove/glove.6B.50d.top10k.txt.gz").read_bytes()).decode().splitlines()
    names = sorted({*concepts, *filter(str.isalpha, (line.split()[0] for line in vectors))})
    random.Random(1).shuffle(names)
    return names


def at_scale(data: Path, work: Path, share: float) -> list[str]:
    lines = int(conceptnet_like.LINES * share)
    file = work / f"assertions-{lines}.csv.gz"
    if not file.exists():
        conceptnet_like.write(file, lines, hub_names(data))
    start = time.monotonic()
    subprocess.run(["zcat", file], stdout=subprocess.DEVNULL, check=True)
    zcat = time.monotonic() - start
    settings = [f"data={data}", f"stages.graph.file={file}", "stages.ground.lexicon=null"]
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder)
        graph, ground = (run_stage(stage, output, settings) for stage in ("graph", "ground"))
        if share == 1:
            table_memory(output, settings)
    return [
        *(f"{graph[count]:,}" for count in ("lines", "edges", "nodes")),
        f"{zcat:.1f}",
        f"{graph['read_seconds']:.1f}",
        f"{graph['wall']:.1f} ({graph['partitioner']})",
        f"{ground['wall']:.1f}",
        f"{graph['gib']:.2f}, {ground['gib']:.2f}",
    ]


def table_memory(output: Path, settings: list[str]) -> None:
    """The table's share of a rank's memory is what more dimensions add."""
    transe = [*settings, *(f"stages.transe.{key}" for key in ("triples=all", "hold_out=0", "batch_size=256"))]
    rows = []
    for ranks in (1, 2, 4):
        peaks = []
        for width in (8, 520):
            sized = [*transe, f"stages.transe.dimensions={width}"]
            (step,) = train_stage(CONFIG, "transe", 1, output, sized, ranks, 1)
            peaks.append(step["peak_memory_bytes"] / 2**30)
        rows.append([str(ranks), f"{peaks[1] - peaks[0]:.2f}", f"{peaks[0]:.2f}"])
    print_table(["Ranks", "GiB a rank for 512 dimensions", "GiB a rank for all else"], rows)


def partitioned(data: Path, partitioner: str) -> list[str]:
    settings = [f"data={data}", f"stages.graph.partitioner={partitioner}", "stages.graph.parts=8"]
    settings += [
        f"stages.transe.{setting}" for setting in ("triples=all", "hold_out=0", "steps=1", "dimensions=128")
    ]
    settings += ["stages.ground=null", "stages.pretrain=null", "stages.finetune=null"]
    with tempfile.TemporaryDirectory() as folder:
        graph = run_stage("graph", Path(folder), settings)
        transe = run_stage("transe", Path(folder), settings, ranks=8)
    balances = (f"{graph[kind] - 1:+.1%}" for kind in ("node_balance", "edge_balance"))
    return [partitioner, f"{graph['cut']:.1%}", *balances, f"{transe['traffic_bytes'] / 1e6:.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of real data sets")
    parser.add_argument("--work", type=Path, required=True, help="keeps the generated files, about 1 GB")
    parser.add_argument("--shares", type=float, nargs="*", default=[0.1, 1], help="of ConceptNet's size")
    options = parser.parse_args()
    data, work = options.data.resolve(), options.work.resolve()
    work.mkdir(parents=True, exist_ok=True)
    print_table(
        ["Partitioner", "Cut", "Most nodes", "Most edges", "TransE's MB a step on 8 ranks"],
        [partitioned(data, partitioner) for partitioner in ("metis", "stream", "hash")],
    )
    print_table(
        ["Lines", "Edges", "Nodes", "zcat, s", "Ingest, s", "`graph`, s", "`ground`, s", "Peak GiB a rank"],
        [at_scale(data, work, share) for share in options.shares],
    )


if __name__ == "__main__":
    main()
