"""Packs a build against PyTorch's wheel into an archive that needs only that wheel and glibc."""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from checks.wheel import library_folders, torch_version, wheel_folder

ROOT = Path(__file__).resolve().parents[1]
SIZE_LIMIT = 55 * 2**20

BUILT_PROGRAMS = [
    "kgtrain",
    "train_steps",
    "kernels_test",
    "cluster_test",
    "shards_test",
    "kg_partition_test",
]
MPI_PROGRAMS = ["mpirun", "prte", "prted"]
# PMIx loads its plug-in while it runs, so ldd does not list it.
MPI_FILES = ["lib/pmix", "share/openmpi", "share/pmix", "share/prte", "etc/openmpi-mca-params.conf"]
SPEED_BENCHMARK = ["speed.py", "contenders.py", "workloads.py", "peer.py"]
GLIBC = re.compile(r"(lib(c|m|dl|rt|pthread|util|resolv)|ld-linux-.*)\.so\.\d+")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
    else:
        shutil.copy(source, target)


def libraries_to_bundle(programs: list[Path], prefix: Path) -> set[Path]:
    """All that the programs load, apart from the wheels' libraries and glibc."""
    from_wheels = {path.name for folder in library_folders(wheel_folder()) for path in folder.iterdir()}
    libraries = set()
    for name in re.findall(r"^\t(\S+) => ", output_of("ldd", *programs), re.MULTILINE):
        # The wheel's OpenMP run-time is older than our compiler, and PyTorch works with the newer one.
        if GLIBC.fullmatch(name) or (name in from_wheels and not name.startswith("libgomp.")):
            continue
        if not (prefix / "lib" / name).exists():
            sys.exit(f"pack: {name} is needed, and is in neither the wheel nor {prefix}")
        libraries.add(prefix / "lib" / name)
    return libraries


def copy_licences(files: list[Path], prefix: Path, target: Path) -> None:
    """Lists the conda packages that the files come from, and copies the licence texts that they ship."""
    wanted = {str(file.resolve().relative_to(prefix.resolve())) for file in files}
    target.mkdir()
    lines = []
    for record in sorted(prefix.glob("conda-meta/*.json")):
        package = json.loads(record.read_text())
        if wanted.isdisjoint(package["files"]):
            continue
        lines.append(f"{package['name']} {package['version']}: {package.get('license')}\n")
        if (texts := Path(package["link"]["source"]) / "info/licenses").is_dir():
            copy(texts, target / package["name"])
    (target / "packages.txt").write_text("".join(lines))


def gather(build: Path, prefix: Path, bundle: Path) -> None:
    output_of("cmake", "--install", build, "--prefix", bundle)
    built = [build / "bin" / name for name in BUILT_PROGRAMS]
    mpi = [prefix / "bin" / name for name in MPI_PROGRAMS]
    libraries = sorted(libraries_to_bundle([*built, *mpi], prefix))
    for file in [*built, *mpi, *libraries]:
        target = bundle / file.parent.name / file.name
        copy(file, target)
        output_of(next(prefix.glob("bin/*-strip")), "--strip-debug", target)
        if file in built:
            output_of("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN/../lib", target)
    (bundle / "bin/prterun").symlink_to("prte")
    for name in MPI_FILES:
        copy(prefix / name, bundle / name)
    for name in SPEED_BENCHMARK:
        copy(ROOT / "bench" / name, bundle / "share/kgtrain/bench" / name)
    for name in ("run", "checks"):
        copy(ROOT / "bundle" / name, bundle / name)
    copy_licences([*mpi, *libraries], prefix, bundle / "share/licences")
    (bundle / "torch-version").write_text(torch_version(wheel_folder()))


def write_archive(folder: Path, archive: Path, size_limit: int) -> int:
    """Returns the archive's size. One that is too large is not written."""
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch) / "draft"
        flags = ["--sort=name", "--owner=0", "--group=0", "--use-compress-program=xz -1"]
        output_of("tar", *flags, "-cf", draft, "-C", folder.parent, folder.name)
        size = draft.stat().st_size
        if size >= size_limit:
            sys.exit(
                f"pack: {archive} would have {size / 2**20:.1f} MiB; the limit is {size_limit / 2**20:g}"
            )
        shutil.move(draft, archive)
    return size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="CMake's folder")
    parser.add_argument("prefix", type=Path, help="the environment that it was built in")
    parser.add_argument("archive", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bundle = Path(scratch) / "kgtrain-bundle"
        gather(options.build, options.prefix, bundle)
        size = write_archive(bundle, options.archive, SIZE_LIMIT)
    print(f"{options.archive}: {size / 2**20:.1f} MiB")


if __name__ == "__main__":
    main()
