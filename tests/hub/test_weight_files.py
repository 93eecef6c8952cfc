"""WeightFile against the files that torch.save and safetensors write."""

import json
import os
import random
import subprocess
import zipfile

import numpy
import pytest
import torch
from safetensors.torch import load_file, save_file
from support.programs import run


def tensors():
    torch.manual_seed(0)
    every_half = torch.arange(-(2**15), 2**15, dtype=torch.int16)
    return {
        "f32": torch.randn(3, 4, 5),
        "f16": every_half.view(torch.float16).clone(),
        "bf16": every_half.view(torch.bfloat16).clone(),
        "long": torch.randn(1_700_000).half(),
        "scalar": torch.tensor(1.5),
        "empty": torch.zeros(0, 3),
    }


def assert_reads_as(folder, expected, tmp_path):
    result = json.loads(run("weights_probe", folder, "all", tmp_path / "dump").stdout)
    assert result["shapes"] == {name: list(tensor.shape) for name, tensor in expected.items()}
    flat = torch.cat([expected[name].detach().float().flatten() for name in sorted(expected)])
    numpy.testing.assert_array_equal(numpy.fromfile(tmp_path / "dump", dtype="float32"), flat.numpy())


def refusal(folder):
    return run("weights_probe", folder, "all", folder / "dump", expect=2).stderr


def save(form, state, folder):
    path = folder / ("model.safetensors" if form == "safetensors" else "pytorch_model.bin")
    if form == "safetensors":
        save_file(state, path, metadata={"format": "pt"})
    else:
        torch.save(state, path, _use_new_zipfile_serialization=form == "zip")
    return path


@pytest.mark.parametrize("form", ["safetensors", "zip", "legacy"])
def test_every_type(form, tmp_path):
    save(form, tensors(), tmp_path)
    assert_reads_as(tmp_path, tensors(), tmp_path)


@pytest.mark.parametrize("form", ["zip", "legacy"])
def test_a_state_dict_with_shared_storages(form, tmp_path):
    state = torch.nn.Sequential(*(torch.nn.Linear(6, 8) for _ in range(70))).half().state_dict()
    weight = state["0.weight"]
    state.update(tied=weight, rows=weight[2:5], transposed=weight.t(), stepped=weight[1::2, 1::3])
    state.update(expanded=weight[0].expand(3, 6), parameter=torch.nn.Parameter(torch.randn(2)))
    save(form, state, tmp_path)
    assert_reads_as(tmp_path, state, tmp_path)


@pytest.mark.parametrize("form", ["safetensors", "zip"])
def test_shards(form, tmp_path):
    for name, tensor in tensors().items():
        whole = save(form, {name: tensor}, tmp_path)
        whole.rename(tmp_path / f"shard-{name}")
    index = tmp_path / f"{whole.name}.index.json"
    index.write_text(json.dumps({"weight_map": {name: f"shard-{name}" for name in tensors()}}))
    assert_reads_as(tmp_path, tensors(), tmp_path)
    index.write_text(json.dumps({"weight_map": {"f32": "../shard-f32"}}))
    assert "is not a file in this folder" in refusal(tmp_path)


def test_the_published_t5_small(tmp_path):
    folder = json.loads(run("weights_probe", "google-t5/t5-small", "all").stdout)["folder"]
    assert_reads_as(folder, load_file(f"{folder}/model.safetensors"), tmp_path)


@pytest.mark.parametrize("form", ["safetensors", "zip", "legacy"])
def test_integers_are_listed_but_not_read(form, tmp_path):
    save(form, {"ids": torch.arange(4)}, tmp_path)
    assert json.loads(run("weights_probe", tmp_path, "all").stdout)["shapes"] == {"ids": [4]}
    assert "tensor 'ids' has type I64" in refusal(tmp_path)


@pytest.mark.parametrize("form", ["zip", "legacy"])
def test_a_pickled_call_is_refused_and_not_made(form, tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    save(form, {"weight": MakesFolder()}, tmp_path)
    assert "it asks for posix.mkdir" in refusal(tmp_path)
    assert not (tmp_path / "made").exists()


def test_a_recompressed_archive_is_refused(tmp_path):
    path = save("zip", {"weight": torch.randn(100)}, tmp_path)
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    assert "compressed" in refusal(tmp_path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"shape": [3]}, "fewer bytes"),
        ({"shape": [1]}, "more bytes"),
        ({"shape": [2**40, 2**40]}, "impossible shape"),
        ({"shape": [-2]}, "lacks a valid"),
        ({"data_offsets": [4, 12]}, "beyond the end"),
        ({"data_offsets": [8]}, "lacks a valid"),
        ({"dtype": "F4"}, "unknown type F4"),
    ],
)
def test_a_wrong_safetensors_header_is_refused(change, message, tmp_path):
    header = json.dumps({"w": {"dtype": "F32", "shape": [2], "data_offsets": [0, 8], **change}}).encode()
    (tmp_path / "model.safetensors").write_bytes(len(header).to_bytes(8, "little") + header + bytes(8))
    assert message in refusal(tmp_path)


def test_files_that_are_not_weights(tmp_path):
    assert "there are no weights here" in refusal(tmp_path)
    for name in ("pytorch_model.bin", "model.safetensors"):
        (tmp_path / name).write_text("version https://git-lfs.github.com/spec/v1\n")
        assert f"{name}: this is a Git LFS pointer" in refusal(tmp_path)
    (tmp_path / "model.safetensors").write_bytes((2**40).to_bytes(8, "little") + b"{}")
    assert "at most 16 MiB" in refusal(tmp_path)


@pytest.mark.parametrize("form", ["safetensors", "zip", "legacy"])
def test_cut_files_are_refused_and_damaged_ones_never_crash(form, tmp_path):
    path = save(form, {"a": torch.randn(2, 3), "b": torch.randn(4).half()}, tmp_path)
    whole = path.read_bytes()
    for size in (0, 5, len(whole) // 2, len(whole) - 1):
        path.write_bytes(whole[:size])
        assert path.name in refusal(tmp_path)
    generator = random.Random(3)
    for _ in range(25):
        damaged = bytearray(whole)
        damaged[generator.randrange(min(len(whole), 450))] = generator.randrange(256)
        path.write_bytes(damaged)
        assert subprocess.run(["weights_probe", tmp_path, "all"], capture_output=True).returncode in (0, 2)
