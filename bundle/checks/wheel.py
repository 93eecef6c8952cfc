"""Finds this Python's PyTorch wheel, without the seconds that importing it takes.

As a program, it takes the version that the bundle was built against, and prints a path for LD_LIBRARY_PATH.
"""

import importlib.util
import runpy
import sys
from pathlib import Path


def wheel_folder() -> Path:
    spec = importlib.util.find_spec("torch")
    if spec is None or spec.origin is None:
        sys.exit(f"run: {sys.executable} has no PyTorch; set KGTRAIN_PYTHON to a Python that has the wheel")
    return Path(spec.origin).parent


def torch_version(wheel: Path) -> str:
    """With its CUDA release, as in 2.11.0+cu130."""
    return str(runpy.run_path(str(wheel / "version.py"))["__version__"])


def library_folders(wheel: Path) -> list[Path]:
    """PyTorch's own, and those of NVIDIA's wheels beside it."""
    return [wheel / "lib", *sorted(wheel.parent.glob("nvidia/*/lib"))]


def main() -> None:
    wheel, wanted = wheel_folder(), sys.argv[1]
    # LibTorch's C++ interface changes with every release.
    if (found := torch_version(wheel)) != wanted:
        sys.exit(
            f"run: this bundle needs PyTorch {wanted}, and {sys.executable} has {found}; "
            "set KGTRAIN_PYTHON to a Python that has that wheel"
        )
    print(*library_folders(wheel), sep=":")


if __name__ == "__main__":
    main()
