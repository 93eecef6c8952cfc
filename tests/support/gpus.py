"""GPUs for tests that ask for them: simulated ones in a CPU build, and the machine's own in a CUDA build."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

SIMULATED_PROGRAMS = Path(os.environ.get("KGTRAIN_BUILD", "")) / "simulated-bin"
# Read before conftest.py hides them from every other test.
OFFERED = os.environ.get("CUDA_VISIBLE_DEVICES")


def real_gpus():
    if OFFERED is not None:
        return [name for name in OFFERED.split(",") if name]
    if not shutil.which("nvidia-smi"):
        return []
    listed = subprocess.run(["nvidia-smi", "-L"], capture_output=True, text=True).stdout.splitlines()
    return [str(index) for index, _ in enumerate(line for line in listed if line.startswith("GPU"))]


def simulated_gpus():
    """The environment in which our programs see eight simulated GPUs."""
    if not SIMULATED_PROGRAMS.is_dir():
        pytest.skip("needs the simulated GPU, which a CUDA build lacks; use KGTRAIN_DEVICE=cpu")
    return {"PATH": f"{SIMULATED_PROGRAMS}:{os.environ['PATH']}", "CUDA_VISIBLE_DEVICES": "0,1,2,3,4,5,6,7"}


def gpus(ranks=1):
    """The environment in which each of so many ranks has a GPU of either kind."""
    if SIMULATED_PROGRAMS.is_dir():
        return simulated_gpus()
    if len(found := real_gpus()) < ranks:
        pytest.skip(f"needs a GPU for each of {ranks} ranks")
    return {"CUDA_VISIBLE_DEVICES": ",".join(found)}
