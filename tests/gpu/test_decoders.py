"""A decoder alone, in full and with LoRA, on the GPU."""

import pytest
from support.decoder_runs import LORA, TEXT_STAGES, both
from support.gpus import gpus, simulated_gpus
from support.jobs import last_tensors
from support.programs import ROOT, run
from support.runs import curve, generate_json

SHORT = both("steps=3", "batch_size=4", "dropout=0.1")


@pytest.mark.parametrize("method", [[], both(LORA)], ids=["full", "lora"])
def test_training_and_search_follow_the_cpu_and_a_resume_has_the_same_bits(decoder_runs, method, tmp_path):
    settings = [*SHORT, *method, "device=cuda", "sharding=parameters"]
    ours, expected = decoder_runs(*settings, ranks=2, env=gpus(2)), decoder_runs(*SHORT, *method)
    decoder_runs.run(tmp_path, *settings, "--stop-at", "realizer:1", ranks=2, env=gpus(2), expect=75)
    decoder_runs.run(tmp_path, *settings, ranks=2, env=gpus(2))
    for stage in TEXT_STAGES:
        assert last_tensors(tmp_path / stage) == last_tensors(ours / stage)
        for field in ("loss", "grad_norm", "dev_loss"):
            assert curve(ours / stage, field) == pytest.approx(curve(expected / stage, field), rel=1e-4)

    for flags in ([], ["--top-p", 0.9]):
        arguments = [expected / "finetune", ROOT / "samples/demo/concepts.txt", "--max-tokens", 5, *flags]
        on_gpu, on_cpu = generate_json(*arguments, "--device", "cuda", env=gpus(1)), generate_json(*arguments)
        assert [line["candidates"][0]["tokens"] for line in on_gpu] == [
            line["candidates"][0]["tokens"] for line in on_cpu
        ]


def test_no_kernel_races_or_strays_with_adapters_in_bf16(decoder_runs, tmp_path):
    settings = [*decoder_runs.common, *SHORT, *both(LORA), "stages.realizer=null", "log_every=1"]
    run(
        "checked_kgtrain",
        "run",
        "configs/tiny.yaml",
        *settings,
        f"output={tmp_path}",
        "precision=bf16",
        env=simulated_gpus(),
    )
    expected = curve(decoder_runs(*SHORT, *both(LORA)) / "finetune", "grad_norm")
    assert curve(tmp_path / "finetune", "grad_norm") == pytest.approx(expected, rel=0.03)
