"""`select_by` and `patience`."""

import json

import pytest
from support.meteor import meteor_jar
from support.programs import ROOT, run
from support.runs import ONLY_REALIZER, curve, generate, run_tiny

T5_ALONE = [*ONLY_REALIZER, "stages.realizer.order=file", "precision=fp32", "monitor.samples=0"]
REFERENCES = {
    "realizer": ["webnlg", ROOT / "samples/webnlg/release", "--split", "dev"],
    "finetune": ["commongen", ROOT / "samples/commongen/commongen.dev.jsonl"],
}


def realizer(*settings):
    return [f"stages.realizer.{setting}" for setting in settings]


def result_of(stage):
    return json.loads((stage / "result.json").read_text())


@pytest.mark.parametrize(
    ("stage", "metric"),
    [
        ("realizer", "bleu"),
        ("realizer", "ter"),
        ("realizer", "meteor"),
        ("finetune", "rouge-l"),
        ("finetune", "cider"),
    ],
)
def test_the_chosen_checkpoint_has_the_best_of_what_score_gives(decoder_runs, stage, metric, tmp_path):
    other = "finetune" if stage == "realizer" else "realizer"
    keys = ["steps=120", "evaluate_every=40", "learning_rate=2e-2", f"select_by={metric}"]
    flags = []
    if metric == "meteor":
        jar = meteor_jar()
        keys, flags = [*keys, f"meteor={jar}", "evaluate_every=0"], ["--meteor", jar]
    settings = [f"stages.{other}=null", *(f"stages.{stage}.{key}" for key in keys), "sharding=parameters"]
    folder = decoder_runs(*settings, ranks=2) / stage
    scores = curve(folder, f"dev_{metric}")
    assert result_of(folder)[f"dev_{metric}"] == (min if metric == "ter" else max)(scores) > 0

    task, references, *split = REFERENCES[stage]
    generate(folder, references, *split, "--output", tmp_path / "texts.txt")
    arguments = ["--task", task, "--hyp", tmp_path / "texts.txt", "--ref", references, *split, *flags]
    sheet = json.loads(run("kgtrain", "score", *arguments, "--metrics", metric, "--json").stdout)
    assert result_of(folder)[f"dev_{metric}"] == pytest.approx(sheet[metric], rel=1e-6)


def test_patience_ends_at_the_same_step_after_a_resume_and_can_be_raised(tmp_path):
    keys = [
        "steps=400",
        "evaluate_every=5",
        "learning_rate=3e-2",
        "select_by=chrf++",
        "select_on=3",
        "patience=2",
    ]
    settings = [*T5_ALONE, *realizer(*keys), "checkpoint.keep=1"]
    assert "2 evaluations brought no better dev_chrf++" in run_tiny(tmp_path / "unbroken", *settings).stderr
    stage = tmp_path / "unbroken/realizer"
    scores = curve(stage, "dev_chrf++")
    first_lapse = next(i for i in range(3, len(scores) + 1) if max(scores[i - 2 : i]) <= max(scores[: i - 2]))
    end = len(curve(stage))
    assert end == 5 * first_lapse < 400

    for step in (end - 5, end - 1, end):
        run_tiny(tmp_path / "resumed", *settings, "--stop-at", f"realizer:{step}", expect=75)
    run_tiny(tmp_path / "resumed", *settings)
    resumed = tmp_path / "resumed/realizer"
    assert curve(resumed) == curve(stage) and curve(resumed, "dev_chrf++") == scores
    assert result_of(resumed)["checkpoint"] == result_of(stage)["checkpoint"]

    run_tiny(tmp_path / "longer", *settings, "--stop-at", f"realizer:{end}", expect=75)
    run_tiny(tmp_path / "longer", *settings, *realizer("patience=3"))
    assert len(curve(tmp_path / "longer/realizer")) > end


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (["select_by=cider"], "use loss or one of bleu, chrf++"),
        (["select_by=meteor"], "name it with the key `meteor`"),
        (["select_by=meteor", "meteor=absent.jar"], "absent.jar"),
        (["select_on=5"], "set select_by to a metric"),
        (["patience=2", "evaluate_every=0"], "no evaluations that choose a checkpoint"),
    ],
)
def test_a_selection_that_cannot_work_is_refused_before_the_first_step(keys, message, tmp_path):
    assert message in run_tiny(tmp_path, *T5_ALONE, *realizer(*keys), expect=2).stderr
    assert not (tmp_path / "realizer/metrics.jsonl").exists()
