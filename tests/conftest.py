import os

import pytest
import support.gpus
import support.meteor  # noqa: F401
from support.jobs import Toy

# No test may reach a data set's official host. libcurl refuses this scheme without opening a socket.
os.environ["KGTRAIN_DATA_MIRROR"] = "no-mirror://tests"
# So that `device: auto` means the CPU on any machine. A test that wants GPUs takes them from support/gpus.py.
os.environ["CUDA_VISIBLE_DEVICES"] = ""
# Tests run side by side. OpenMP threads that spin while one has lost its core make a run ten times slower.
os.environ["OMP_NUM_THREADS"] = "1"
os.environ["OMP_WAIT_POLICY"] = "passive"
# UCX's hooks into mmap serve only InfiniBand and its like, and installing them doubles a program's start.
os.environ["UCX_MEM_EVENTS"] = "no"

# Their files share the runs of a session-wide fixture.
FOLDERS_KEPT_TOGETHER = {"gpu", "inference"}
# The unit tests, a stop and resume of whole runs, the old format and the released interface.
QUICK_FILES = {"test_unit", "test_resume", "test_format_1", "test_released_interface"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Sends tests that share a fixture to one worker, and marks the quick subset."""
    for item in items:
        folder = item.path.parent.name
        group = folder if folder in FOLDERS_KEPT_TOGETHER else f"{folder}.{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(group))
        if item.path.stem in QUICK_FILES:
            item.add_marker(pytest.mark.quick)


@pytest.fixture
def toy(tmp_path):
    return Toy(tmp_path)


@pytest.fixture(scope="session")
def decoder_runs(tmp_path_factory):
    from support.decoder_runs import DecoderRuns  # Here, since Transformers takes seconds to import.

    return DecoderRuns(tmp_path_factory.mktemp("decoders"))
