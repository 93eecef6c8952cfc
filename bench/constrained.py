"""The time of constrained search over that of plain search, in turn, on CommonGen's dev sets."""

import argparse
import re
import statistics
from pathlib import Path

from contenders import CORES, mpirun, print_table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of real data sets")
    parser.add_argument("--stage", type=Path, required=True, help="a stage that was fine-tuned on CommonGen")
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--precision", choices=["auto", "fp32", "bf16", "int8"], default="auto")
    parser.add_argument("--ranks", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    sets = options.data.resolve() / "commongen/commongen.dev.jsonl.gz"
    command = ["kgtrain", "generate", str(options.stage.resolve()), "--input", str(sets)]
    command += ["--device", options.device, "--precision", options.precision]

    def search(*flags: str) -> tuple[float, str]:
        log = mpirun([*command, *flags], options.ranks, max(1, CORES // options.ranks), with_log=True)
        return float(re.findall(r"wrote \d+ texts in ([\d.]+) s", log)[0]), log

    rows, ratios = [], []
    for _ in range(options.rounds):
        plain = search()[0]
        constrained, log = search("--constrained")
        ratios.append(constrained / plain)
        again = re.findall(r"(\d+ of \d+) distinct sets need", log)[0]
        rows.append([f"{plain:.1f}", f"{constrained:.1f}", again, f"{ratios[-1]:.2f}"])
    print_table(["Plain, s", "Constrained, s", "Sets searched again", "Ratio"], rows)
    print(f"Median ratio: {statistics.median(ratios):.2f}")


if __name__ == "__main__":
    main()
