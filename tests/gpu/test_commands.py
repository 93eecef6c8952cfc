"""The commands beside `run`, on a GPU and on what a GPU has trained."""

import json
import shutil

import pytest
import torch
from safetensors.torch import load_file
from support.gpus import gpus
from support.jobs import checkpoint
from support.programs import ROOT, run
from support.runs import generate_json, read_tensors
from transformers import RobertaConfig, RobertaModel

CONCEPTS = ROOT / "samples/demo/concepts.txt"
TRIPLES = ROOT / "samples/demo/triples.txt"


@pytest.fixture
def trained(runs):
    return runs("cuda", "stages.realizer.order=planned")


@pytest.mark.parametrize(
    ("stage", "file", "flags", "ranks"),
    [
        ("finetune", CONCEPTS, ["--constrained"], 1),
        ("finetune", CONCEPTS, ["--sharding", "parameters", "--batch-size", 2], 2),
        ("realizer", TRIPLES, [], 1),
        ("realizer", TRIPLES, ["--sharding", "parameters", "--batch-size", 1], 3),
    ],
)
def test_generate_writes_the_cpus_texts(trained, stage, file, flags, ranks):
    arguments = [trained / stage, file, "--max-tokens", 16, *flags]
    ours = generate_json(*arguments, "--device", "cuda", ranks=ranks, env=gpus(ranks))
    expected = generate_json(*arguments, "--device", "cpu")
    assert len(ours) == len(expected) >= 4
    for line, expected_line in zip(ours, expected, strict=True):
        [best], [expected_best] = line.pop("candidates"), expected_line.pop("candidates")
        assert best.pop("score") == pytest.approx(expected_best.pop("score"), rel=1e-4)
        assert (line, best) == (expected_line, expected_best)


def test_the_attention_map(trained, tmp_path):
    for device in ("cpu", "cuda"):
        flags = ["--max-tokens", 4, "--attention", tmp_path / f"{device}.svg", "--device", device]
        generate_json(trained / "finetune", "-", *flags, stdin="dog ball catch\n", env=gpus())
    assert (tmp_path / "cuda.svg").read_text() == (tmp_path / "cpu.svg").read_text()


def test_an_export_has_the_trained_weights(runs, trained, tmp_path):
    run("kgtrain", "export", trained / "realizer", "--output", tmp_path / "t5", env=gpus())
    exported = load_file(tmp_path / "t5/model.safetensors")
    weights = read_tensors(checkpoint(trained / "realizer", runs.STEPS), "model")
    assert weights and all(torch.equal(exported[name], values) for name, values in weights.items())


def test_an_exported_kg_bart_generates_on_the_gpu(trained, tmp_path):
    run("kgtrain", "export", trained / "finetune", "--output", tmp_path / "kg-bart", env=gpus())
    exported, original = (
        generate_json(model, CONCEPTS, "--max-tokens", 6, "--device", "cuda", env=gpus())
        for model in (tmp_path / "kg-bart", trained / "finetune")
    )
    assert exported == original


def test_extract():
    arguments = ["--input", "-", "--store", TRIPLES, "--json"]
    printed = run("kgtrain", "extract", *arguments, stdin="Falcon Tower has 31 floors.\n", env=gpus()).stdout
    assert json.loads(printed)["triples"] == [["Falcon_Tower", "floorCount", "31"]]


def test_bertscore_equals_the_cpus(tmp_path):
    model = shutil.copytree(ROOT / "samples/models/tiny-roberta", tmp_path / "roberta")
    torch.manual_seed(1)
    RobertaModel(RobertaConfig.from_pretrained(model)).save_pretrained(model)
    texts = ["The tower has 31 floors.", "A dog runs."]
    graphs = [{"triples": [["A", "b", text]], "text": text} for text in texts]
    (tmp_path / "ref.jsonl").write_text("\n".join(map(json.dumps, graphs)))
    (tmp_path / "hyp.txt").write_text("It has 31 floors.\nThe cat sleeps all day.\n")
    arguments = ["--task", "webnlg", "--hyp", tmp_path / "hyp.txt", "--ref", tmp_path / "ref.jsonl", "--json"]
    arguments += ["--bertscore", model, "--bertscore-layer", 2]
    ours = run("kgtrain", "score", *arguments, "--device", "cuda", ranks=2, env=gpus(2))
    assert "device: cuda" in ours.stderr
    scores, expected = json.loads(ours.stdout), json.loads(run("kgtrain", "score", *arguments).stdout)
    for name in ("bertscore_precision", "bertscore_recall", "bertscore_f1"):
        assert 0 < expected[name] < 1 and scores[name] == pytest.approx(expected[name], rel=1e-4)


def test_doctor_checks_nccl_and_the_kernels(tmp_path):
    # With two ranks, mpirun binds each to one core.
    arguments = ["--device", "cuda", "--json", "--output", tmp_path]
    report = json.loads(run("kgtrain", "doctor", *arguments, ranks=2, env=gpus(2)).stdout)
    assert [check["correct"] for check in report["collectives"] if check["library"] == "NCCL"] == [True] * 4
    assert {check["precision"] for check in report["kernels"]} == {"fp32", "bf16"}
    assert report["failures"] == []
    assert any("2 of the 2 ranks have only one core" in warning for warning in report["warnings"])
