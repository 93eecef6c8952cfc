"""The kernels of every instruction set that this CPU can run, and on several threads."""

import pytest
from support.programs import run


@pytest.mark.parametrize(("level", "threads"), [("baseline", 1), ("avx2", 1), ("avx2", 3), ("avx512", 3)])
def test_kernels_match_their_definitions(level, threads):
    settings = {"KGTRAIN_VECTORS": level, "OMP_NUM_THREADS": str(threads), "OMP_WAIT_POLICY": "passive"}
    assert "[  PASSED  ]" in run("kernels_test", "--gtest_brief=1", env=settings).stdout
