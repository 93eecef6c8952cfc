"""An installed kgtrain, the shipped configurations, the conda recipe, --help and --version."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from support.jobs import the_error
from support.programs import ROOT, run


def run_in(folder, *command, expect=0, env=None):
    return run("env", f"--chdir={folder}", *command, expect=expect, env=env)


def test_an_install_runs_without_the_checkout_or_the_build(tmp_path):
    if subprocess.run(["unshare", "--map-root-user", "--mount", "true"]).returncode != 0:
        pytest.skip("needs a mount namespace, which this system does not allow")
    build = Path(shutil.which("kgtrain")).parents[1]
    run("cmake", "--install", build, "--prefix", tmp_path / "first")
    prefix = (tmp_path / "first").rename(tmp_path / "moved prefix")
    (tmp_path / "kgtrain").symlink_to(prefix / "bin/kgtrain")
    # As the namespace's root, Open MPI would want the real root's folder in /tmp.
    script = """
        mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && test ! -e "$1/configs" &&
        unset LD_LIBRARY_PATH && export TMPDIR="$PWD" &&
        mpirun --allow-run-as-root --oversubscribe -np 2 ./kgtrain run tiny &&
        ./kgtrain generate runs/tiny/realizer --input "$3/share/kgtrain/samples/demo/triples.txt"
    """
    result = run_in(
        tmp_path, "unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", ROOT, build, prefix
    )
    assert f"the samples in {prefix}/share/kgtrain/samples" in result.stderr
    assert len(result.stdout.splitlines()) == 4
    assert "Apache License" in (prefix / "share/kgtrain/LICENSE").read_text()


def test_configurations_are_found_by_name(tmp_path):
    for decoy in ("tiny", "samples"):
        (tmp_path / decoy).mkdir()
    run_in(tmp_path, "kgtrain", "run", "tiny", "--until", "graph")
    assert "already complete" in run_in(tmp_path, "kgtrain", "run", "tiny.yaml", "--until", "graph").stderr
    assert "does not exist" in run_in(tmp_path, "kgtrain", "run", "tiny", "data=samples", expect=2).stderr

    script = run_in(tmp_path, "kgtrain", "submit", "tiny", "--nodes", 1, "--print").stdout
    assert Path(shlex.split(re.search(r"command=\((.*)\)", script)[1])[2]).samefile(
        ROOT / "configs/tiny.yaml"
    )

    (tmp_path / "tiny.yaml").write_text("mine: 1\n")
    assert "unknown key 'mine'" in run_in(tmp_path, "kgtrain", "run", "tiny.yaml", expect=2).stderr
    error = the_error(run_in(tmp_path, "kgtrain", "run", "tinny", expect=2).stderr)
    assert all(path.stem in error for path in ROOT.glob("configs/*.yaml"))


def test_a_copy_of_a_shipped_configuration_finds_the_samples(tmp_path):
    shutil.copy(ROOT / "configs/tiny.yaml", tmp_path / "mine.yaml")
    assert "the samples in" in run_in(tmp_path, "kgtrain", "run", "mine.yaml", "--until", "graph").stderr


@pytest.mark.parametrize(("device", "variants"), [("cpu", "variants.yaml"), ("cuda", "variants-cuda.yaml")])
def test_the_recipe_has_the_environments_packages_and_the_programs_version(device, variants):
    def packages(name):
        return yaml.safe_load((ROOT / "environments" / name).read_text())["dependencies"]

    def chosen(entry):
        if isinstance(entry, str):
            return [entry]
        assert entry["if"] == 'device == "cuda"'
        return entry.get("then" if device == "cuda" else "else", [])

    recipe = yaml.safe_load((ROOT / "recipe/recipe.yaml").read_text())
    variant = yaml.safe_load((ROOT / "recipe" / variants).read_text())
    assert variant["device"] == [device]
    entries = recipe["requirements"]["build"] + recipe["requirements"]["host"]
    listed = [spec for entry in entries for spec in chosen(entry) if "$" not in spec]
    listed += [f"gxx {variant['cxx_compiler_version'][0]}", *variant.get("cuda_compiler", [])]
    wanted = {spec.replace(".*", "") for spec in packages("build.yml") + packages(f"{device}.yml")}
    assert {spec.replace(".*", "").replace(" ", "=") for spec in listed} == wanted - {"ccache=4", "gtest=1"}
    assert run("kgtrain", "--version").stdout.splitlines()[0] == f"kgtrain {recipe['package']['version']}"


def test_version_lists_the_libraries_that_are_installed():
    listed = dict(re.findall(r"^  (.+) v?([\d.]+)$", run("kgtrain", "--version").stdout, re.MULTILINE))
    records = Path(shutil.which("mpirun")).parents[1] / "conda-meta"
    names = {"Open MPI": "openmpi", "SentencePiece": "libsentencepiece", "Boost": "libboost-headers"}
    assert len(listed) >= 19
    for name, version in listed.items():
        if name not in ("CUDA", "NCCL", "driver"):
            assert list(records.glob(f"{names.get(name, name.lower())}-{version}*.json")), (name, version)


def test_every_command_has_an_example_that_parses(tmp_path):
    listing = run("kgtrain", "--help").stdout
    commands = re.findall(r"^  ([a-z]+)  ", listing[listing.index("SUBCOMMANDS") :], re.MULTILINE)
    assert {"run", "fetch", "doctor"} <= set(commands)
    for command in commands:
        examples = re.findall(
            r"^ +(kgtrain .*)$", run("kgtrain", command, "--help").stdout.split("Example")[1], re.MULTILINE
        )
        assert examples, command
        for example in examples:
            words = shlex.split(example)
            assert words[1] == command
            # An unknown flag is reported last, and alone if all else parses. So nothing runs.
            error = the_error(run_in(tmp_path, *words, "--unknown", expect=2).stderr)
            assert "argument was not expected: --unknown;" in error, example
    assert not os.listdir(tmp_path)
