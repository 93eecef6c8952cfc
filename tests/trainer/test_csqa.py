"""configs/csqa.yaml on the samples, with tiny models: its stages, layouts, stops and bad input."""

import gzip
import json
import shutil
import signal

import pytest
import torch
from support.csqa import CHOOSERS, DEV, SAMPLES, arguments, both, result, run_study
from support.jobs import Job, checkpoint, checkpoint_steps, last_tensors, the_error
from support.models import assert_same_gradients
from support.programs import command_line, read_jsonl, real_data, run
from support.runs import curve, generate, read_tensors, run_tiny
from support.web import Browser

NO_CHOOSERS = [f"stages.{stage}=null" for stage in CHOOSERS]


@pytest.fixture(scope="module")
def generator(tmp_path_factory):
    """Trained for long enough that its sentences depend on their concepts."""
    folder = tmp_path_factory.mktemp("kg-bart")
    run_tiny(folder, "stages.finetune={steps: 300, learning_rate: 1e-2}", "--until", "finetune")
    return folder / "finetune"


@pytest.fixture(scope="module")
def study(generator):
    def start(output, *settings, **options):
        return run_study(output, f"stages.context.generator={generator}", *settings, **options)

    return start


@pytest.fixture(scope="module")
def reference(study, tmp_path_factory):
    output = tmp_path_factory.mktemp("reference")
    study(output)
    return output


def sentences(output):
    return [(output / "context" / name).read_text().splitlines() for name in ("train.txt", "dev.txt")]


def first_moments(stage, step):
    """Adam's first moment is a weighted sum of every step's gradient."""
    state = read_tensors(checkpoint(stage, step), "optimizer")
    return {name: value for name, value in state.items() if name.endswith("exp_avg")}


def assert_same_training(ours, expected):
    for stage in CHOOSERS:
        assert len(curve(ours / stage)) == 8
        for field in ("loss", "grad_norm", "dev_loss", "dev_accuracy", "tokens"):
            assert curve(ours / stage, field) == pytest.approx(curve(expected / stage, field), rel=1e-4)


def test_the_context_is_what_generate_writes_from_the_concepts(reference, generator):
    train, dev = sentences(reference)
    assert (len(train), len(dev)) == (29 * 5, 8 * 5) and len(set(train)) > 5
    concepts = reference / "context/dev.concepts.txt"
    assert generate(generator, concepts, "--max-tokens", 24).stdout.splitlines() == dev


def test_the_context_stage_has_no_loss(reference):
    lines = read_jsonl(reference / "context/metrics.jsonl")
    assert [(line["loss"], line["grad_norm"], line["skipped_steps"]) for line in lines] == [
        (None, None, 0)
    ] * 5
    assert [line["sentences"] for line in lines] == [37, 74, 111, 148, 185]
    assert "not finite" not in run("kgtrain", "status", reference).stdout


def test_the_result_is_the_last_step_with_its_interval_and_paired_gain(reference):
    right = {}
    for stage in CHOOSERS:
        lines, scores = read_jsonl(reference / stage / "dev_predictions.jsonl"), result(reference / stage)
        assert [(line["id"], line["right"]) for line in lines] == [
            (question["id"], question["answerKey"] == "ABCDE"[torch.tensor(line["scores"]).argmax()])
            for question, line in zip(read_jsonl(DEV), lines, strict=True)
        ]
        right[stage] = sum(line["right"] for line in lines)
        assert scores["dev_accuracy"] == right[stage] / 8 == curve(reference / stage, "dev_accuracy")[-1]
        assert scores["checkpoint_step"] == 8 and len(curve(reference / stage, "dev_accuracy")) == 3
        # Wilson's bounds are the two rates from which the accuracy is 1.96 standard errors away.
        for rate in (scores["dev_accuracy_low"], scores["dev_accuracy_high"]):
            assert (right[stage] / 8 - rate) ** 2 == pytest.approx(1.959964**2 * rate * (1 - rate) / 8)
        assert scores["dev_accuracy_low"] < scores["dev_accuracy_high"]
    assert scores["gain"] == (right["with_context"] - right["without_context"]) / 8
    assert scores["gain_low"] <= scores["gain"] <= scores["gain_high"]


# 3 ranks divide no tensor, and outnumber an epoch's last batch, which has one question.
@pytest.mark.parametrize(
    ("ranks", "settings", "operators"),
    [
        (2, ["sharding=none", *both("micro_batch_tokens=300")], "tuned"),
        (3, ["sharding=optimizer"], "tuned"),
        (4, ["sharding=gradients", "shard_group=2"], "tuned"),
        (3, ["sharding=parameters", *both("recompute=true"), *both("micro_batch_tokens=300")], "tuned"),
        (2, ["sharding=parameters"], "plain"),
    ],
)
def test_any_layout_gives_the_one_rank_run(study, reference, tmp_path, ranks, settings, operators):
    study(tmp_path, *settings, ranks=ranks, env={"KGTRAIN_OPERATORS": operators})
    assert sentences(tmp_path) == sentences(reference)
    assert_same_training(tmp_path, reference)
    for stage in CHOOSERS:
        assert_same_gradients(first_moments(tmp_path / stage, 8), first_moments(reference / stage, 8), 1e-3)


def test_dropout_is_on_in_these_runs(study, reference, tmp_path):
    study(tmp_path, *both("dropout=0"))
    for stage in CHOOSERS:
        assert curve(tmp_path / stage)[0] != pytest.approx(curve(reference / stage)[0], rel=1e-4)


def test_frozen_layers_leave_the_others_their_gradients(study, tmp_path):
    moments = {}
    for frozen in (0, 1):
        output = tmp_path / str(frozen)
        study(output, *both(f"frozen_layers={frozen}"), *both("steps=1"), *both("clip_norm=0"))
        moments[frozen] = first_moments(output / "with_context", 1)
    trained = {name for name in moments[0] if "embeddings" not in name and "layer.0." not in name}
    assert set(moments[1]) == trained and any("layer.1." in name for name in trained)
    assert_same_gradients(moments[1], {name: moments[0][name] for name in trained}, 1e-5)


@pytest.mark.parametrize("setting", ["frozen_layers=1", "lora={}"])
def test_frozen_layers_resume_on_other_ranks(study, tmp_path, setting):
    unbroken, resumed, frozen = tmp_path / "unbroken", tmp_path / "resumed", both(setting)
    study(unbroken, *frozen)
    study(resumed, *frozen, "--stop-at", "with_context:5", ranks=2, expect=75)
    study(resumed, *frozen, "sharding=parameters", *both("recompute=true"), ranks=3)
    assert_same_training(resumed, unbroken)


@pytest.mark.parametrize("precision", ["fp32", "bf16"])
def test_a_resume_on_the_same_layout_is_bit_identical(study, tmp_path, precision):
    settings = [f"precision={precision}", "sharding=gradients"]
    unbroken, resumed = tmp_path / "unbroken", tmp_path / "resumed"
    study(unbroken, *settings, ranks=2)
    for stop in ("context:2", "without_context:8", "with_context:5"):
        study(resumed, *settings, "--stop-at", stop, ranks=2, expect=75)
    assert "continuing at step 6" in study(resumed, *settings, ranks=2).stderr
    assert sentences(resumed) == sentences(unbroken)
    for stage in CHOOSERS:
        assert last_tensors(resumed / stage) == last_tensors(unbroken / stage)
        assert result(resumed / stage)["dev_loss"] == result(unbroken / stage)["dev_loss"]


def test_a_resume_on_other_ranks(study, reference, tmp_path):
    study(tmp_path, "--stop-at", "context:2", ranks=3, expect=75)
    assert sentences(reference)[0][:74] == (tmp_path / "context/train.txt").read_text().splitlines()
    log = study(tmp_path, "sharding=parameters", "--stop-at", "with_context:5", ranks=2, expect=75).stderr
    assert "continuing at step 3 of 5" in log and curve(tmp_path / "context", "examples") == [37] * 5
    assert "continuing at step 6" in study(tmp_path).stderr
    assert sentences(tmp_path) == sentences(reference)
    assert_same_training(tmp_path, reference)


@pytest.mark.parametrize("sent", [signal.SIGUSR1, signal.SIGKILL])
def test_generation_goes_on_after_a_signal(study, generator, reference, tmp_path, sent):
    settings = [*NO_CHOOSERS, "stages.context.steps=30"]
    command = arguments(tmp_path, f"stages.context.generator={generator}", *settings)
    with Job(command_line("kgtrain", *command), tmp_path) as job:
        job.wait_until(lambda: checkpoint_steps(tmp_path / "context"), "its first checkpoint")
        job.signal_rank(0, sent)
        job.finish(75 if sent == signal.SIGUSR1 else None)
    assert "resuming" in study(tmp_path, *settings, ranks=2).stderr
    assert sentences(tmp_path) == sentences(reference)


def test_lost_sentences_are_written_again_but_other_settings_are_refused(study, reference, tmp_path):
    study(tmp_path, "--stop-at", "context:4", expect=75)
    assert "beams was 5" in study(tmp_path, "stages.context.beams=2", expect=2).stderr
    (tmp_path / "context/dev.txt").unlink()
    assert "3 sentences are missing" in study(tmp_path, *NO_CHOOSERS, "stages.context.steps=4").stderr
    assert sentences(tmp_path) == sentences(reference)


def from_files(train, dev):
    files = f"train_context: {train}, dev_context: {dev}, context: null, baseline: null"
    return ["stages.context=null", "stages.without_context=null", f"stages.with_context={{{files}}}"]


def test_context_from_files(reference, tmp_path):
    (tmp_path / "dev.gz").write_bytes(gzip.compress((reference / "context/dev.txt").read_bytes()))
    run_study(tmp_path / "run", *from_files(reference / "context/train.txt", tmp_path / "dev.gz"))
    assert last_tensors(tmp_path / "run/with_context") == last_tensors(reference / "with_context")
    assert curve(tmp_path / "run/with_context", "dev_loss") == curve(reference / "with_context", "dev_loss")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A dog.\n" * 39, "dev.txt: this has 39 lines, but the 8 questions"),
        ("A dog.\n" * 6 + "A dog. " * 200 + "\n" * 34, "dev.jsonl:2: with choice B and its context"),
    ],
    ids=["too-few", "too-long"],
)
def test_context_that_does_not_fit_is_an_error(reference, tmp_path, text, message):
    (tmp_path / "dev.txt").write_text(text)
    settings = from_files(reference / "context/train.txt", tmp_path / "dev.txt")
    assert message in the_error(run_study(tmp_path / "run", *settings, expect=2).stderr)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("stages.context.generator=nowhere", "nowhere: there is no complete stage here"),
        ("stages.with_context.context=without_context", "not an earlier stage of the task 'context'"),
        ("stages.with_context.dev_context=x", "the context comes from a stage already"),
        ("stages.without_context.dev_context=x", "only one split has context"),
        ("stages.with_context.patience=2", "patience: this task reports its last step"),
        ("stages.without_context.frozen_layers=2", "this leaves none of 2 layers to train"),
        (
            "stages.without_context.model=models/tiny-bart",
            "'bart' is not supported as an encoder; use a model of type roberta",
        ),
    ],
)
def test_bad_settings(tmp_path, setting, message):
    assert message in the_error(run_study(tmp_path, setting, expect=2).stderr)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"answerKey"', '"key"', "the question has no answerKey"),
        ('"answerKey": "', '"answerKey": "Z', "is no choice's label"),
        ('"label": "B"', '"label": "A"', "two choices have the label 'A'"),
        ('"stem"', '"text"', "the question is missing"),
        ('"choices"', '"options"', "two or more choices"),
    ],
)
def test_a_bad_question_is_an_error_at_its_line(tmp_path, old, new, message):
    first, second, *_ = DEV.read_text().splitlines(keepends=True)
    (tmp_path / "dev.jsonl").write_text(first + second.replace(old, new))
    settings = ["stages.context=null", "stages.with_context=null", *both(f"dev={tmp_path}/dev.jsonl")[:1]]
    error = the_error(run_study(tmp_path / "run", *settings, expect=2).stderr)
    assert "dev.jsonl:2: " in error and message in error


def test_a_late_stages_bad_file_is_found_before_any_work(study, tmp_path):
    error = study(tmp_path, "stages.with_context.dev=commongen/commongen.dev.jsonl", expect=2).stderr
    assert "commongen.dev.jsonl:1: the id is missing" in error and not (tmp_path / "context").exists()


def test_the_generator_may_be_an_earlier_stage_of_the_run(tmp_path):
    context = f"stages.context={{train: {DEV}, dev: {DEV}, lexicon: wordnet, steps: 1, max_tokens: 4}}"
    log = run_tiny(tmp_path, "stages.planner=null", "stages.realizer=null", context).stderr
    assert (
        f"generating with {tmp_path}/finetune/" in log and result(tmp_path / "context")["dev_sentences"] == 40
    )


def test_a_baseline_on_other_questions_is_refused(study, tmp_path):
    other = "stages.without_context.dev=commonsenseqa/train.jsonl"
    assert "not predictions for this stage's dev" in the_error(
        study(tmp_path, other, ranks=2, expect=2).stderr
    )


def concepts_of(study, output, data, train, dev):
    """They are written before any sentence is."""
    settings = f"stages.context={{train: {train}, dev: {dev}, steps: 100000}}"
    study(output, f"data={data}", settings, *NO_CHOOSERS, "--stop-at", "context:1", expect=75)
    return (output / "context/dev.concepts.txt").read_text().splitlines()


def test_concepts_in_hugging_faces_form(study, tmp_path):
    shutil.copytree(SAMPLES / "wordnet", tmp_path / "wordnet")
    (tmp_path / "wordnet/index.noun").write_text("dog\ngoose\nred\nbill\nbos\nboss\npond\nman\nshore\n")
    (tmp_path / "wordnet/index.verb").write_text("chase\nhave\n")
    (tmp_path / "wordnet/index.adj").write_text("red\n")
    (tmp_path / "wordnet/noun.exc").write_text("geese goose\n")
    question = {
        "id": "1",
        "question": "Bill and two men have red dogs chasing geese. Which dog does the boss see on the shore?",
        "question_concept": "Guard dog",
        "choices": {"label": ["A", "B"], "text": ["the Dog in the pond", "none"]},
        "answerKey": "B",
    }
    (tmp_path / "q.jsonl").write_text(json.dumps(question))
    assert concepts_of(study, tmp_path / "run", tmp_path, "q.jsonl", "q.jsonl") == [
        "guard_dog dog chase goose boss the in pond",
        "guard_dog dog chase goose boss none",
    ]


def test_concepts_agree_with_the_commongen_authors(study, tmp_path):
    data = real_data()
    files = [f"commonsenseqa/{split}_rand_split.jsonl.gz" for split in ("train", "dev")]
    ours = [set(line.replace("_", " ").split()) for line in concepts_of(study, tmp_path, data, *files)]
    with gzip.open(data / "commonsenseqa/csqa.dev.qac.src.gz", "rt") as file:
        pairs = list(zip(ours, (set(line.split()) for line in file), strict=True))
    shared = sum(len(a & b) for a, b in pairs)
    precision, recall = (shared / sum(len(pair[side]) for pair in pairs) for side in (0, 1))
    print(f"precision {precision:.3f}, recall {recall:.3f}, equal {sum(a == b for a, b in pairs) / 6105:.3f}")
    assert precision > 0.94 and recall > 0.94


def test_the_report_overlays_the_stages_of_one_task(reference, tmp_path):
    run("kgtrain", "report", reference, "--output", tmp_path / "report.html")
    with Browser() as browser:
        browser.open((tmp_path / "report.html").as_uri())
        assert browser.texts("h2")[0] == "multiple_choice: the stages together"
        assert browser.texts("#overlay-multiple_choice .legend > span")[:2] == CHOOSERS
        drawn = browser.points('#overlay-multiple_choice [aria-label="dev_loss by step"] .curve')
        assert not browser.errors()
    heights = [-y for points in drawn for _, y in points]
    losses = [loss for stage in CHOOSERS for loss in curve(reference / stage, "dev_loss")]
    assert torch.corrcoef(torch.tensor([heights, losses]))[0, 1] > 0.999
