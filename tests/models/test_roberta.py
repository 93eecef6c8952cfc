"""The multiple_choice stage's scores and gradients, against Transformers' RobertaForMultipleChoice."""

import json
import shutil

import peft
import pytest
import torch
from support.csqa import DEV, SAMPLES, result, run_study
from support.jobs import checkpoint
from support.models import assert_same_gradients, gradients_of, our_name, relative_error, roughen
from support.programs import read_jsonl
from support.runs import read_tensors
from transformers import RobertaConfig, RobertaForMultipleChoice, RobertaTokenizer

CONTEXTS = ["A dog runs in the park.", "", "Café  music", "The cook cuts bread with a knife at the table."]


def one_step(folder, model, questions, *settings, env=None):
    """Our scores, loss and gradient at the start."""
    (folder / "q.jsonl").write_text("".join(json.dumps(question) + "\n" for question in questions))
    count = sum(len(question["question"]["choices"]) for question in questions)
    (folder / "c.txt").write_text("".join(CONTEXTS[i % 4] + "\n" for i in range(count)))
    stage = {
        **{split: str(folder / "q.jsonl") for split in ("train", "dev")},
        **{f"{split}_context": str(folder / "c.txt") for split in ("train", "dev")},
        **{"model": str(model), "pretrained": True, "context": None, "baseline": None, "dropout": 0},
        # Adam's first moment is then the gradient.
        **{"batch_size": 100, "learning_rate": 0, "beta1": 0, "clip_norm": 0, "micro_batch_tokens": 1000},
    }
    only = ["stages.context=null", "stages.without_context=null", f"stages.with_context={json.dumps(stage)}"]
    run_study(folder / "run", *only, *settings, env=env)
    output = folder / "run/with_context"
    scores = [score for line in read_jsonl(output / "dev_predictions.jsonl") for score in line["scores"]]
    moments = read_tensors(checkpoint(output, 1), "optimizer")
    gradients = {name[:-8]: value for name, value in moments.items() if name.endswith("/exp_avg")}
    return torch.tensor(scores), result(output)["dev_loss"], gradients


def their_step(model, tokenizer, questions):
    scores, losses = [], []
    for question in questions:
        stem, choices = question["question"]["stem"], question["question"]["choices"]
        texts = [
            f"G: {CONTEXTS[i % 4]}</s>Q: {stem}</s>C: {choice['text']}"
            for i, choice in enumerate(choices, sum(map(len, scores)))
        ]
        inputs = tokenizer(texts, padding=True, return_tensors="pt")
        answer = torch.tensor(["ABCDE".index(question["answerKey"])])
        output = model(**{name: value[None] for name, value in inputs.items()}, labels=answer)
        scores.append(output.logits[0].detach())
        losses.append(output.loss)
    loss = torch.stack(losses).mean()
    loss.backward()
    return torch.cat(scores), loss.item(), gradients_of(model)


def assert_same_step(ours, theirs, tolerance):
    assert relative_error(ours[0], theirs[0]) < tolerance
    assert ours[1] == pytest.approx(theirs[1], rel=tolerance)
    # A softmax cannot see these biases, so their gradients are only rounding.
    gradients = (
        {name: value for name, value in step[2].items() if not name.endswith(("key.bias", "classifier.bias"))}
        for step in (ours, theirs)
    )
    assert_same_gradients(*gradients, 10 * tolerance)


@pytest.mark.parametrize("operators", ["tuned", "plain"])
@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 1e-5), ("bf16", 2e-2)])
def test_a_tiny_model(tmp_path, operators, precision, tolerance):
    torch.manual_seed(0)
    folder = shutil.copytree(SAMPLES / "models/tiny-roberta", tmp_path / "model")
    model = roughen(RobertaForMultipleChoice(RobertaConfig.from_pretrained(folder, initializer_range=0.2)))
    model.save_pretrained(folder)
    questions = read_jsonl(DEV)
    # Questions need not have equally many choices.
    questions[1]["answerKey"] = "B"
    del questions[1]["question"]["choices"][2:]
    ours = one_step(
        tmp_path, folder, questions, f"precision={precision}", env={"KGTRAIN_OPERATORS": operators}
    )
    assert_same_step(ours, their_step(model, RobertaTokenizer.from_pretrained(folder), questions), tolerance)


def test_adapters_against_peft(tmp_path):
    torch.manual_seed(0)
    folder = shutil.copytree(SAMPLES / "models/tiny-roberta", tmp_path / "model")
    model = roughen(RobertaForMultipleChoice(RobertaConfig.from_pretrained(folder, initializer_range=0.2)))
    model.save_pretrained(folder)
    questions = read_jsonl(DEV)
    ours = one_step(tmp_path, folder, questions, "stages.with_context.lora={rank: 3, alpha: 5}")

    peft.get_peft_model(
        model, peft.LoraConfig(r=3, lora_alpha=5, target_modules=r".*encoder.*(query|key|value|dense)")
    )
    weights = read_tensors(checkpoint(tmp_path / "run/with_context", 1), "model")
    for name, parameter in model.named_parameters():
        parameter.requires_grad_(".lora_" in name or name.startswith(("classifier", "roberta.pooler")))
        if parameter.requires_grad:
            parameter.data.copy_(weights[our_name(name, model)])
    assert_same_step(
        ours, their_step(model.eval(), RobertaTokenizer.from_pretrained(folder), questions), 1e-5
    )


def test_roberta_base(tmp_path):
    name, questions = "FacebookAI/roberta-base", read_jsonl(DEV)[:2]
    ours = one_step(tmp_path, name, questions)
    model, loaded = RobertaForMultipleChoice.from_pretrained(name, output_loading_info=True)
    weights = read_tensors(checkpoint(tmp_path / "run/with_context", 1), "model")
    shutil.rmtree(tmp_path / "run")
    # Only the head, which the published file lacks, is taken from our run.
    assert all(key.startswith(("classifier", "roberta.pooler")) for key in loaded["missing_keys"])
    model.load_state_dict({key: weights[key] for key in loaded["missing_keys"]}, strict=False)
    assert_same_step(ours, their_step(model.eval(), RobertaTokenizer.from_pretrained(name), questions), 1e-4)
