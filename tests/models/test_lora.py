"""LoRA against PEFT."""

import peft
import pytest
import torch
from support.models import (
    assert_same_gradients,
    gradients_of,
    our_name,
    probe,
    random_examples,
    real_logits,
    relative_error,
    under,
)
from support.tiny_models import save_tiny


@pytest.mark.parametrize(
    ("name", "operators"),
    [(name, "tuned") for name in ("t5", "t5-gated-untied", "bart", "llama", "qwen2", "qwen3")]
    + [("llama", "plain")],
)
def test_logits_gradients_and_ten_steps(name, operators, tmp_path):
    base = save_tiny(name, tmp_path / "model")
    examples = random_examples(6, 97, longest=30)
    batches = [list(range(6))] + [[step % 6, (step + 1) % 6] for step in range(9)]
    job = {
        "examples": examples,
        "batches": batches,
        "gradients": True,
        "weights": True,
        "learning_rate": 1e-3,
    }
    env = {"KGTRAIN_OPERATORS": operators}
    ours = probe(tmp_path, env=env, model=tmp_path / "model", lora={"rank": 3, "alpha": 5}, **job)

    config = peft.LoraConfig(r=3, lora_alpha=5, target_modules="all-linear")
    model = peft.get_peft_model(base, config).get_base_model().eval()
    trained = {our_name(key, model): p for key, p in model.named_parameters() if p.requires_grad}
    assert under("model/", ours).keys() == trained.keys()
    with torch.no_grad():
        without_adapters = real_logits(model, examples)[0]
        for key, parameter in trained.items():
            parameter.copy_(ours[f"model/{key}"])
        assert relative_error(ours["logits"], real_logits(model, examples)[0]) < 1e-4
        assert relative_error(ours["logits"], without_adapters) > 1e-2

    optimizer = torch.optim.AdamW(trained.values(), lr=1e-3, weight_decay=0)
    losses = []
    for batch in batches:
        optimizer.zero_grad()
        loss = torch.nn.functional.cross_entropy(*real_logits(model, [examples[index] for index in batch]))
        loss.backward()
        if not losses:
            assert_same_gradients(under("gradients/", ours), gradients_of(model))
        losses.append(loss.item())
        optimizer.step()
    assert ours["losses"].tolist() == pytest.approx(losses, abs=1e-3)
