"""Runs of configs/csqa.yaml that the first release (commit 1a49e17) stopped. Later versions must finish them.

That release wrote tests/fixtures/csqa-0.1 on one rank. Never write these files again.

- data/ has the samples' first 12 training and 4 dev questions, their WordNet, and their RoBERTa with a width
  of 8, 2 heads and an initializer_range of 0.5, at which the loss depends strongly on the frozen weights.
- generator/ is a `finetune` stage without graph layers: the samples' BART with a width of 16, 2 heads and
  one layer a stack, trained on the samples' CommonGen. Its result.json has the settings.
- stopped-in-context/ and stopped-in-with_context/ are the stages' folders after `kgtrain` ran with
  `arguments(FOLDER)` and `--stop-at context:2` or `--stop-at with_context:3`, less TensorBoard's files.
- unbroken/ has the sentences, metrics and predictions of the same command without `--stop-at`.
"""

import shutil

import pytest
from support.csqa import CHOOSERS
from support.programs import ROOT, read_jsonl, run
from support.runs import curve

FIXTURE = "tests/fixtures/csqa-0.1"
UNBROKEN = ROOT / FIXTURE / "unbroken"


def arguments(output):
    questions = "train: commonsenseqa/train.jsonl, dev: commonsenseqa/dev.jsonl"
    model = "model: roberta, pretrained: false, frozen_layers: 1"
    training = "epochs: 2, batch_size: 4, learning_rate: 1e-2, evaluate_every: 2"
    return [
        *("run", "configs/csqa.yaml", f"data={FIXTURE}/data", f"output={output}"),
        *("log_every=1", "precision=fp32", "checkpoint.keep=1"),
        f"stages.context.generator={FIXTURE}/generator",
        f"stages.context={{{questions}, steps: 5, batch_size: 16, max_tokens: 24}}",
        *(f"stages.{stage}={{{questions}, {model}, {training}}}" for stage in CHOOSERS),
    ]


def choice_scores(stage):
    """Relative to each question's first. The loss ignores a common shift, so rounding makes that drift."""
    questions = [line["scores"] for line in read_jsonl(stage / "dev_predictions.jsonl")]
    return [score - scores[0] for scores in questions for score in scores[1:]]


@pytest.mark.parametrize(
    ("stage", "step", "complete", "ranks", "sharding"),
    [
        ("context", 2, 0, 1, "none"),
        ("with_context", 3, 2, 1, "none"),
        ("with_context", 3, 2, 2, "parameters"),
    ],
)
def test_a_stopped_run_ends_as_the_unbroken_one_did(tmp_path, stage, step, complete, ranks, sharding):
    shutil.copytree(ROOT / FIXTURE / f"stopped-in-{stage}", tmp_path, dirs_exist_ok=True)
    log = run("kgtrain", *arguments(tmp_path), f"sharding={sharding}", ranks=ranks).stderr

    # Starting afresh would give the same results.
    resumes = [event for event in read_jsonl(tmp_path / "events.jsonl") if event["event"] == "resume"]
    assert [(event["stage"], event["step"]) for event in resumes] == [(stage, step)]
    assert log.count("already complete") == complete and "will be written again" not in log

    for sentences in ("context/train.txt", "context/dev.txt"):
        assert (tmp_path / sentences).read_text() == (UNBROKEN / sentences).read_text()
    for chooser in CHOOSERS:
        ours, released = tmp_path / chooser, UNBROKEN / chooser
        for field in ("step", "tokens", "loss", "dev_loss", "dev_accuracy"):
            assert curve(ours, field) == pytest.approx(curve(released, field), abs=1e-4), (chooser, field)
        assert choice_scores(ours) == pytest.approx(choice_scores(released), abs=1e-4), chooser
