"""CPU time and peak memory of the corpus stage on one rank, on the captions and on a multiple of them."""

import argparse
import gzip
import json
import random
import subprocess
import tempfile
from pathlib import Path

from contenders import print_table
from processes import cpu_and_memory


def write_text(file: Path, captions: list[str], multiple: int) -> None:
    """A repeat would be dropped, so each further sentence joins the halves of two captions."""
    draw = random.Random(1)
    with file.open("w") as out:
        out.writelines(caption + "\n" for caption in captions)
        for _ in range((multiple - 1) * len(captions)):
            first, second = (draw.choice(captions).split() for _ in range(2))
            out.write(" ".join(first[: len(first) // 2] + second[len(second) // 2 :]) + "\n")


def at_size(data: Path, captions: list[str], multiple: int) -> list[str]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_text(folder / "text.txt", captions, multiple)
        keys = f"{{text: {folder}/text.txt, train: null, train_sentences: null}}"
        command = ["kgtrain", "run", "kg-bart-corpus-small", f"data={data}", f"output={folder}/run"]
        command += [f"stages.corpus={keys}", "--until"]
        subprocess.run([*command, "graph"], check=True, capture_output=True)
        usage = cpu_and_memory([*command, "corpus"])
        result = json.loads((folder / "run/corpus/result.json").read_text())
        return [f"{result['sentences_read']:,}", f"{result['edges']:,}", *usage]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of real data sets")
    parser.add_argument("--multiples", type=int, nargs="+", default=[1, 10])
    options = parser.parse_args()
    files = sorted((options.data / "captions").glob("*.en.gz"))
    captions = [line for file in files for line in gzip.decompress(file.read_bytes()).decode().splitlines()]
    print_table(
        ["Sentences", "Edges", "CPU s", "Peak GiB"],
        [at_size(options.data, captions, multiple) for multiple in options.multiples],
    )


if __name__ == "__main__":
    main()
