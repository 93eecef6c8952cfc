"""The time to save full-size KG-BART, beside a plain synced write and PyTorch Distributed Checkpoint.

The state is the fp32 weights and Adam's two moments, sharded over the ranks. It needs about 16 GB of memory.
"""

import argparse
import json
import math
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

from contenders import CORES, ROOT, mpirun, print_table

KG_BART_LARGE = {
    "model_type": "bart",
    "d_model": 1024,
    "vocab_size": 50265,
    "max_position_embeddings": 1024,
    **{f"kg_bart_{side}": True for side in ("encoder", "decoder")},
    **{f"{side}_layers": 12 for side in ("encoder", "decoder")},
    **{f"{side}_attention_heads": 16 for side in ("encoder", "decoder")},
    **{f"{side}_ffn_dim": 4096 for side in ("encoder", "decoder")},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path(), help="on the disk to measure; needs 7 GB")
    parser.add_argument("--ranks", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory(dir=options.folder.resolve()) as folder:

        def measure(*program: str) -> Any:
            command, threads = [*program, folder, str(options.repeats)], max(1, CORES // options.ranks)
            return json.loads(mpirun(command, options.ranks, threads, {"GLOO_SOCKET_IFNAME": "lo"}))

        Path(folder, "config.json").write_text(json.dumps(KG_BART_LARGE))
        ours = measure("save_checkpoint")
        Path(folder, "shapes.json").write_text(json.dumps(ours["shapes"]))
        elements = sum(math.prod(shape) for shape in ours["shapes"].values())
        print(f"{elements / 3e6:.0f}M parameters, {4 * elements / 1e9:.2f} GB, {options.ranks} ranks\n")

        def show(title: str, rows: dict[str, list[float]]) -> None:
            plain = statistics.median(ours["plain"])
            cells = [
                [
                    label,
                    f"{median:.2f}",
                    f"{median / plain:.0%}",
                    ", ".join(f"{each:.2f}" for each in seconds),
                ]
                for label, seconds in rows.items()
                for median in [statistics.median(seconds)]
            ]
            print_table([title, "median, s", "of the plain write's time", "each, s"], cells)

        show(
            "kgtrain",
            {
                "plain synced write": ours["plain"],
                "save": ours["foreground"],
                "background stall": ours["stall"],
            },
        )
        peer = measure(sys.executable, str(ROOT / "bench/save_peer.py"))
        show("PyTorch DCP", {"save": peer["foreground"], "async_save's stall": peer["stall"]})


if __name__ == "__main__":
    main()
