"""Runs each layer's GoogleTest program; those that communicate, on several ranks too."""

import pytest
from support.programs import ROOT, run

LAYERS = sorted({path.parent.name for path in ROOT.glob("tests/*/*_test.cpp")})
COMMUNICATING = {"cluster", "shards", "kg_partition"}
CASES = [(layer, ranks) for layer in LAYERS for ranks in ((1, 2, 3, 4) if layer in COMMUNICATING else (1,))]


@pytest.mark.parametrize(("layer", "ranks"), CASES)
def test_layer(layer, ranks):
    assert "[  PASSED  ]" in run(f"{layer}_test", "--gtest_brief=1", ranks=ranks).stdout
