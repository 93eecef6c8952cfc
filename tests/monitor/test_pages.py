"""The live page and the report in headless Chromium, on a real run with awkward names."""

import json
import shutil
import signal

import pytest
from support.jobs import Job, wait_until
from support.programs import ROOT, command_line, read_jsonl, run
from support.runs import run_tiny
from support.web import AWKWARD_NAME, Browser

CONCEPT = "<script>window.hacked=1</script>"
SENTENCE = 'He said "<img src=x onerror=window.hacked=1>" & left.'
WITHOUT_P2 = ["stages.planner=null", "stages.realizer=null"]


@pytest.fixture(scope="module")
def browser():
    with Browser() as opened:
        yield opened


@pytest.fixture
def awkward(tmp_path):
    """Settings under which fine-tuning's one dev example is markup."""
    shutil.copytree(ROOT / "samples", tmp_path / "data")
    example = {"concept_set": f"dog#{CONCEPT}", "scene": [SENTENCE]}
    (tmp_path / "data/commongen/commongen.dev.jsonl").write_text(json.dumps(example) + "\n")
    return [f"data={tmp_path / 'data'}", "stages.finetune.evaluate_every=10", *WITHOUT_P2]


def assert_nothing_got_in(browser):
    assert browser.value("window.hacked") is None and browser.count("img, main script") == 0
    assert not browser.errors()
    for width in (380, 1300):
        browser.resize(width)
        assert browser.value("document.documentElement.scrollWidth <= window.innerWidth")


def test_the_live_page_advances(browser, awkward, tmp_path):
    output = tmp_path / AWKWARD_NAME
    arguments = ["run", "configs/tiny.yaml", f"output={output}", *awkward, "stages.finetune.steps=100000"]
    with Job(command_line("kgtrain", *arguments, ranks=2), output) as job:
        browser.open(job.url())
        job.wait_until(lambda: CONCEPT in "".join(browser.texts(".samples dt")), "a sample on the page", 0.5)
        assert browser.texts("h1") == [AWKWARD_NAME] and SENTENCE in browser.texts(".samples .reference")[0]
        assert browser.texts("#stages .state") == ["complete"] * 4 + ["running"]
        assert browser.count("#ranks tbody tr") == 2 and browser.count("svg") == 2

        def seen():
            step = browser.value("[...document.querySelectorAll('progress')].at(-1).value")
            return step, browser.points(".curve")[0]

        step, curve = seen()
        job.wait_until(lambda: seen()[0] > step and seen()[1] != curve, "the page advanced", 0.5)
        assert browser.texts("#stages tbody tr:last-child td")[3].endswith((" s", " min"))
        loaded = browser.value("performance.getEntriesByType('resource').map(entry => entry.name)")
        assert set(loaded) == {job.url() + "/status", job.url() + "/curves"}
        assert_nothing_got_in(browser)
        job.signal_rank(0, signal.SIGUSR1)
        job.finish(75)
    wait_until(lambda: browser.texts("header .state") == ["not answering"], "the page noticed", poll=0.5)


def test_the_report_overlays_two_runs(browser, awkward, tmp_path):
    first, second = tmp_path / AWKWARD_NAME, tmp_path / "second"
    run_tiny(first, *awkward, "--stop-at", "finetune:15", expect=75)
    run_tiny(first, *awkward, ranks=2)
    run_tiny(second, *awkward, "seed=2", "--stop-at", "finetune:20", expect=75)
    run("kgtrain", "report", first, second, "--output", tmp_path / "report.html")
    samples = read_jsonl(first / "finetune/samples.jsonl")
    assert [line["step"] for line in samples] == [10, 20, 30]
    losses = [line["loss"] for line in read_jsonl(first / "finetune/metrics.jsonl")]
    for folder in (first, second):
        shutil.rmtree(folder)

    browser.open((tmp_path / "report.html").as_uri())
    assert browser.texts("h2")[:5] == ["graph", "ground", "transe", "pretrain", "finetune"]
    assert [browser.texts(f"#runs tbody td:nth-child({column})") for column in (1, 2, 4)] == [
        [AWKWARD_NAME, "second"],
        ["done", "stopped"],
        ["1", "0"],
    ]
    # Down the page is lower: the drawn points are the logged losses, scaled.
    ours, theirs = browser.points('[aria-label="Loss by step"] .curve')[-2:]
    assert (len(ours), len(theirs)) == (30, 20)
    scale = (ours[-1][1] - ours[0][1]) / (losses[-1] - losses[0])
    assert scale < 0
    assert [y for _, y in ours] == pytest.approx(
        [ours[0][1] + scale * (x - losses[0]) for x in losses], abs=0.5
    )
    assert browser.count('[aria-label="Loss by step"] .restart') == 1 and browser.count(".split") == 6
    assert "dev_loss" in browser.texts("#result-finetune td")
    assert f"dog {CONCEPT}" in browser.texts(".samples dt")
    assert browser.value("performance.getEntriesByType('resource').length") == 0
    assert_nothing_got_in(browser)


def test_samples_are_what_generate_writes_and_change_no_result(tmp_path):
    # Long enough for the tiny model to write something.
    longer = "stages.finetune={steps: 150, evaluate_every: 150, learning_rate: 1e-2}"
    run_tiny(tmp_path / "with", longer, "stages.realizer.evaluate_every=15", "sharding=parameters", ranks=2)
    run_tiny(tmp_path / "without", "monitor.samples=0", "sharding=parameters", ranks=2)
    losses = [
        [line["loss"] for line in read_jsonl(tmp_path / name / "realizer/metrics.jsonl")]
        for name in ("with", "without")
    ]
    assert losses[0] == losses[1] and not (tmp_path / "without/realizer/samples.jsonl").exists()

    stage = tmp_path / "with/finetune"
    chosen = json.loads((stage / "result.json").read_text())["checkpoint_step"]
    samples = [line for line in read_jsonl(stage / "samples.jsonl") if line["step"] == chosen]
    inputs = "".join(sample["input"] + "\n" for sample in samples)
    greedy = ["--beams", 1, "--no-repeat-ngram", 0, "--max-tokens", 10]
    texts = run("kgtrain", "generate", stage, "--input", "-", *greedy, stdin=inputs).stdout.splitlines()
    assert len(samples) == 3 and all(texts)
    assert all(
        " ".join(sample["output"].split()).startswith(text)
        for sample, text in zip(samples, texts, strict=True)
    )
    assert any("<mask>" in line["input"] for line in read_jsonl(tmp_path / "with/pretrain/samples.jsonl"))
