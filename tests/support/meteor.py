"""METEOR takes many seconds to start, so only the tests that ask for it get it."""

import os

import pytest

# Under another name it still reaches pytest-xdist's workers, but no longer kgtrain.
JAR = os.environ.setdefault("KGTRAIN_TEST_METEOR", os.environ.pop("KGTRAIN_METEOR", ""))


def meteor_jar():
    return JAR or pytest.skip("needs Java, and KGTRAIN_METEOR set to meteor-1.5.jar")
