import pytest
from support.jobs import Toy


@pytest.fixture
def toy(tmp_path):
    return Toy(tmp_path)
