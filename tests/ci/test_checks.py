"""CI's own checks can fail."""

import sys

import pytest
from support.programs import ROOT, run


@pytest.mark.parametrize(
    ("line", "allowed"),
    [
        ('#include "low/a.h"', True),
        ("#include <vector>", True),
        ('#include "high/a.h"', False),
        ("#  include <high/a.h>", False),
        ('#include "../../high/a.h"', False),
        ('#include "tests/support/a.h"', False),
    ],
)
def test_an_include_against_the_layer_order(tmp_path, line, allowed):
    (tmp_path / "CMakeLists.txt").write_text("foreach(layer low middle high)")
    (tmp_path / "middle/cpu").mkdir(parents=True)
    (tmp_path / "middle/cpu/b.cpp").write_text(f"// b\n{line}\n")
    result = run(sys.executable, ROOT / ".ci/layers.py", tmp_path, expect=0 if allowed else 1)
    assert ("middle/cpu/b.cpp:2: middle may not" in result.stderr) != allowed


def test_skipped_tests(tmp_path):
    def check(expect):
        return run(sys.executable, ROOT / ".ci/skips.py", tmp_path, expect=expect).stderr

    def run_pytest(source, expect=0):
        (tmp_path / "test_it.py").write_text(f"import pytest\ndef test_passes(): pass\n{source}\n")
        run(sys.executable, "-m", "pytest", tmp_path, f"--junitxml={tmp_path}/pytest.xml", expect=expect)

    run_pytest("def test_one(): pytest.skip('needs a GPU')")
    assert "lacks" in check(1)
    # Its CUDA cases skip without a GPU.
    run(
        "cluster_test",
        "--gtest_brief=1",
        env={"GTEST_OUTPUT": f"xml:{tmp_path}/", "CUDA_VISIBLE_DEVICES": ""},
    )
    assert check(0) == ""

    report = tmp_path / "cluster_test.xml"
    excused = report.read_text()
    report.write_text(excused.replace("needs a GPU", "needs a pony"))
    assert "needs a pony" in check(1)
    report.write_text(excused)

    run_pytest("def test_one(): pytest.skip('needs <Chromium>')")
    assert "test_one was skipped" in check(1)
    run_pytest("pytest.importorskip('absent_module')", expect=5)
    assert "absent_module" in check(1)
