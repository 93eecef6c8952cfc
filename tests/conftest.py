import os

import pytest
import support.gpus  # noqa: F401
from support.jobs import Toy

# No test may reach a data set's official host. libcurl refuses this scheme without opening a socket.
os.environ["KGTRAIN_DATA_MIRROR"] = "no-mirror://tests"
# So that `device: auto` means the CPU on any machine. A test that wants GPUs takes them from support/gpus.py.
os.environ["CUDA_VISIBLE_DEVICES"] = ""


@pytest.fixture
def toy(tmp_path):
    return Toy(tmp_path)
