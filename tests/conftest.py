import os

import pytest
from support.jobs import Toy

# No test may reach a data set's official host. libcurl refuses this scheme without opening a socket.
os.environ["KGTRAIN_DATA_MIRROR"] = "no-mirror://tests"


@pytest.fixture
def toy(tmp_path):
    return Toy(tmp_path)
