"""Runs clang-tidy on the files of a build whose paths match. Use the Python of the lint environment."""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

TOOLS = Path(sys.executable).parent
# Warnings are GCC's job. This one stands in for bugprone-reserved-identifier, which is slow.
WARNINGS = ["-Wno-error", "-Wno-everything", "-Wreserved-identifier"]
PRECOMPILED = re.compile(r" -Winvalid-pch (?:-x c\+\+-header )?-include (\S*cmake_pch\.hxx)")


def library_flags() -> list[str]:
    """Clang must read the standard library of the build's compiler, not the system's."""
    libgcc, sysroot = (
        subprocess.check_output(["g++", option], text=True).strip()
        for option in ("-print-libgcc-file-name", "-print-sysroot")
    )
    headers = Path(shutil.which("g++") or "").parents[1] / "include"
    return [f"--gcc-install-dir={Path(libgcc).parent}", f"--sysroot={sysroot}", f"-isystem{headers}"]


class Commands:
    """The build's commands for Clang, which cannot read GCC's precompiled headers and makes its own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.library = library_flags()
        self.made: dict[tuple[str, ...], Path] = {}

    def precompiled(self, header: str, flags: list[str]) -> Path:
        key = (header, *(flag for flag in flags if flag.startswith(("-O", "-f", "-m", "-pthread"))))
        if key not in self.made:
            self.made[key] = path = self.folder / f"{len(self.made)}.pch"
            command = [TOOLS / "clang", "--no-default-config", *flags, "-fpch-instantiate-templates"]
            subprocess.run([*map(str, command), "-x", "c++-header", header, "-o", str(path)], check=True)
        return self.made[key]

    def translate(self, entry: dict[str, str]) -> dict[str, str]:
        compiler, *flags = shlex.split(PRECOMPILED.sub("", entry["command"]))
        flags = [*flags[: flags.index("-o")], *self.library, *WARNINGS]
        if header := PRECOMPILED.search(entry["command"]):
            flags += ["-include-pch", str(self.precompiled(header[1], flags))]
        return {**entry, "command": shlex.join([compiler, *flags, "-c", entry["file"]])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("pattern")
    options = parser.parse_args()
    entries = json.loads((options.build / "compile_commands.json").read_text())
    by_file = {entry["file"]: entry for entry in reversed(entries)}
    entries = [entry for file, entry in by_file.items() if re.search(options.pattern, file)]
    if not entries:
        sys.exit(f"no file of {options.build} matches {options.pattern}")
    folder = options.build / "tidy"
    folder.mkdir(exist_ok=True)
    (folder / "compile_commands.json").write_text(json.dumps(list(map(Commands(folder).translate, entries))))
    command = [sys.executable, TOOLS / "run-clang-tidy", "-quiet", "-hide-progress", "-p", folder]
    command += ["-config-file", Path(__file__).parents[1] / ".clang-tidy"]  # Generated files lie elsewhere.
    os.execv(sys.executable, [*map(str, command), "-clang-tidy-binary", str(TOOLS / "clang-tidy")])


if __name__ == "__main__":
    main()
