"""The kernels of every instruction set that this CPU can run, and on several threads."""

from pathlib import Path

import pytest
from support.programs import run

# Each level's name, and a flag of /proc/cpuinfo that shows it.
LEVELS = {"avx2": ("AVX2", "avx2"), "avx512": ("AVX-512", "avx512vl")}


@pytest.mark.parametrize(("level", "threads"), [("baseline", 1), ("avx2", 1), ("avx2", 3), ("avx512", 3)])
def test_kernels_match_their_definitions(level, threads):
    if level in LEVELS and LEVELS[level][1] not in Path("/proc/cpuinfo").read_text().split():
        pytest.skip(f"this CPU has no {LEVELS[level][0]} instructions")
    settings = {"KGTRAIN_VECTORS": level, "OMP_NUM_THREADS": str(threads)}
    if level == "avx2":
        settings["ONEDNN_MAX_CPU_ISA"] = "AVX2"
    printed = run("kernels_test", "--gtest_brief=1", env=settings).stdout
    assert "[  PASSED  ]" in printed and f"the tuned kernels use {level}\n" in printed
