"""Fails if a file includes one from a later layer. The order is that of the root CMakeLists.txt."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def violations(root: Path) -> Iterator[str]:
    order = re.search(r"foreach\(layer ([^)]+)\)", (root / "CMakeLists.txt").read_text())
    if not order:
        sys.exit("CMakeLists.txt does not list the layers")
    layers = [*order[1].split(), "tests", "bench"]
    for index, layer in enumerate(layers[:-2]):
        for file in sorted(
            path for path in (root / layer).rglob("*") if path.suffix in (".h", ".cpp", ".cu")
        ):
            for number, line in enumerate(file.read_text().splitlines(), 1):
                if not (included := INCLUDE.match(line)):
                    continue
                # As the compiler looks: beside the file, then from the root.
                targets = [(start / included[1]).resolve() for start in (file.parent, root)]
                if any(
                    path.is_relative_to(root / later) for path in targets for later in layers[index + 1 :]
                ):
                    yield f"{file.relative_to(root)}:{number}: {layer} may not include {included[1]}"


if __name__ == "__main__":
    found = list(violations(Path(sys.argv[1] if len(sys.argv) > 1 else ".").resolve()))
    sys.exit("\n".join(found) or 0)
