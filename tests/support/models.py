"""Runs our models through tests/trainer/model_probe.cpp, and builds Transformers' to compare them with."""

import json

import torch

from support.programs import run
from support.runs import read_tensors


def probe(folder, expect=0, env=None, **job):
    """The probe's tensors by name, or its error message if it is expected to fail."""
    output = folder / "probe.h5"
    (folder / "job.json").write_text(json.dumps({"examples": [], **job, "output": output}, default=str))
    result = run("model_probe", folder / "job.json", expect=expect, env=env)
    return result.stderr if expect != 0 else read_tensors(output)


def under(prefix, tensors):
    return {name.removeprefix(prefix): value for name, value in tensors.items() if name.startswith(prefix)}


def relative_error(ours, theirs):
    return ((ours.double() - theirs.double()).norm() / theirs.double().norm()).item()


def assert_same_gradients(ours, theirs, tolerance=1e-4):
    """Tensor by tensor. A gradient that is zero in exact arithmetic, such as a key bias's, is only rounding,
    so each tensor's scale has a floor of a thousandth of the largest's."""
    assert ours.keys() == theirs.keys()
    floor = 1e-3 * max(gradient.double().norm() for gradient in theirs.values())
    for name, expected in theirs.items():
        error = (ours[name].double() - expected.double()).norm() / max(expected.double().norm(), floor)
        assert error < tolerance, name


def padded(examples):
    """Transformers' arguments for a batch."""

    def pad(key, value):
        rows = [torch.tensor(example[key]) for example in examples]
        return torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=value)

    source = pad("source", -1)
    return {"input_ids": source.clamp(min=0), "attention_mask": source >= 0, "labels": pad("target", -100)}


def real_logits(model, examples):
    """The logits at the real target tokens, packed, and their labels."""
    if not model.config.is_encoder_decoder:
        joined = padded([example | {"source": example["source"] + example["target"]} for example in examples])
        rows = model(joined["input_ids"], use_cache=False).logits
        logits = [
            row.narrow(0, len(e["source"]) - 1, len(e["target"]))
            for row, e in zip(rows, examples, strict=True)
        ]
        return torch.cat(logits), joined["labels"][joined["labels"] >= 0]
    batch = padded(examples)
    real = batch["labels"] >= 0
    return model(**batch).logits[real], batch["labels"][real]


def our_name(name, model):
    name = name.replace(".default.", ".")  # PEFT's name for its one adapter.
    return name.removeprefix("model.") if model.config.is_encoder_decoder else name


def gradients_of(model):
    return {our_name(name, model): p.grad for name, p in model.named_parameters() if p.requires_grad}


def random_examples(count, vocabulary, longest, seed=0):
    generator = torch.Generator().manual_seed(seed)

    def tokens():
        length = int(torch.randint(1, longest + 1, (), generator=generator))
        return torch.randint(4, vocabulary, (length,), generator=generator).tolist()

    return [{"source": tokens(), "target": tokens()} for _ in range(count)]


def roughen(model):
    """Moves norms and biases off their initial ones and zeros, where a mistake would not show."""
    with torch.no_grad():
        for parameter in model.parameters():
            if parameter.dim() == 1:
                parameter.add_(0.2 * torch.randn_like(parameter))
    return model.eval()
