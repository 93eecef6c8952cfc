"""With `exact: true`, a run on GPUs has the same bits on any layout."""

import pytest
from support.exact import TRAINING_STAGES, ExactRuns, outcome
from support.gpus import gpus
from support.programs import ROOT
from support.runs import curve, generate


@pytest.fixture(scope="module")
def exact(tmp_path_factory):
    return ExactRuns(tmp_path_factory.mktemp("exact"), "pieces=3", steps=2)


@pytest.mark.parametrize(
    ("ranks", "settings"), [(2, ["sharding=none"]), (4, ["sharding=parameters", "shard_group=2"])]
)
def test_gpus_give_one_digest(exact, ranks, settings):
    spread = exact("device=cuda", *settings, ranks=ranks, env=gpus(ranks))
    assert outcome(spread) == outcome(exact("device=cuda", env=gpus()))


def test_exact_gpus_follow_the_cpu(exact):
    for stage in TRAINING_STAGES:
        for field in ("loss", "grad_norm"):
            expected = curve(exact() / stage, field)
            assert curve(exact("device=cuda", env=gpus()) / stage, field) == pytest.approx(expected, rel=0.02)


def test_gpus_generate_the_same_bits(exact):
    flags = [ROOT / "samples/demo/triples.txt", "--json", "--max-tokens", 3, "--device", "cuda"]
    alone, spread = (generate(exact() / "realizer", *flags, ranks=ranks, env=gpus(ranks)) for ranks in (1, 2))
    assert "results are exact, in fp32 on" in alone.stderr and spread.stdout == alone.stdout
