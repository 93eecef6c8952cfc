"""An error on any rank ends the job, with one message and that error's exit code."""

import pytest
from support.programs import run


@pytest.mark.parametrize(
    ("way", "ranks", "code", "who", "cause"),
    [
        ("one", 1, 1, "error: ", "a broken step"),
        ("one", 3, 1, "on rank 2 (", "a broken step"),
        ("all", 3, 2, "on rank 0 (", "a bad input"),
        ("group", 4, 1, "on rank 3 (", "a broken step"),
        ("busy", 2, 1, "on rank 1 (", "a broken step"),  # Rank 0 never reaches a collective.
    ],
)
def test_one_message_names_the_rank(way, ranks, code, who, cause):
    result = run("failure_probe", way, ranks=ranks, expect=code, timeout=120)
    [message] = [line for line in result.stderr.splitlines() if line.startswith("kgtrain:")]
    assert who in message
    assert message.endswith(cause)
