"""All that the first release offered is still there: tests/fixtures/interface-0.1.yaml lists it.

Each test finds the names that today's program has, and fails for those of the list that are not among them.
"""

import json
import re
import signal
import subprocess
from collections import defaultdict
from types import SimpleNamespace

import pytest
import yaml
from support.jobs import Job, the_error
from support.programs import ROOT, command_line, read_jsonl, run
from support.web import get

RELEASED = yaml.safe_load((ROOT / "tests/fixtures/interface-0.1.yaml").read_text())


def assert_kept(section, found):
    """Both are groups of names, such as each command's flags. A group may be empty, but must exist."""
    missing = [group for group in RELEASED[section] if group not in found]
    for group, names in RELEASED[section].items():
        missing += [f"{group}: {name}" for name in names if name not in found.get(group, ())]
    assert not missing, f"released {section} are gone: {missing}"


def field_paths(value, prefix=""):
    """The dotted names of all fields within a JSON value. A list counts as its items."""
    if isinstance(value, list):
        return {path for item in value for path in field_paths(item, prefix)}
    if not isinstance(value, dict):
        return set()
    inner = {path for key, item in value.items() for path in field_paths(item, f"{prefix}{key}.")}
    return inner | {prefix + key for key in value}


def event_fields(*outputs):
    found = defaultdict(set)
    for output in outputs:
        for event in read_jsonl(output / "events.jsonl"):
            found[event["event"]] |= event.keys()
    return found


def prometheus_labels(text):
    found = defaultdict(set)
    for name, labels in re.findall(r"^(\w+)\{(.*)\} ", text, re.MULTILINE):
        found[name].update(re.findall(r'(\w+)="', labels))
    return found


def flags_in(help_text):
    # A description's lines are indented further, and may name other flags.
    names = re.findall(r"^ {1,12}(?:(-\w),\s+)?(--[\w-]+)", help_text, re.MULTILINE)
    return {name for pair in names for name in pair if name}


def exit_code(*arguments):
    command = command_line("kgtrain", *arguments)
    return subprocess.run(command, cwd=ROOT, capture_output=True, timeout=300).returncode


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    """configs/tiny.yaml with a stage of every task, named after it, and two steps in each."""
    tiny = yaml.safe_load((ROOT / "configs/tiny.yaml").read_text())
    questions = {"train": "commonsenseqa/dev.jsonl", "dev": "commonsenseqa/dev.jsonl"}
    tiny["stages"]["context"] = {**questions, "lexicon": "wordnet", "beams": 1, "max_tokens": 4}
    tiny["stages"]["multiple_choice"] = {**questions, "model": "models/tiny-roberta", "pretrained": False}
    for task in tiny["stages"].keys() - {"graph", "ground"}:
        tiny["stages"][task]["steps"] = 2
    path = tmp_path_factory.mktemp("config") / "every-task.yaml"
    path.write_text(yaml.safe_dump(tiny, sort_keys=False))
    return path


@pytest.fixture(scope="module")
def runs(config, tmp_path_factory):
    """A run that is stopped and then finished, one that diverges, and one that is refused."""
    whole, diverged = tmp_path_factory.mktemp("whole"), tmp_path_factory.mktemp("diverged")
    others = [f"stages.{task}=null" for task in RELEASED["stage keys"] if task != "realizer"]
    diverge = ["stages.realizer={order: file, steps: 20, learning_rate: 1e30}", "max_non_finite_steps=1"]
    codes = {
        "stopped early": exit_code("run", config, f"output={whole}", "--stop-at", "transe:1"),
        "done": exit_code("run", config, f"output={whole}"),
        "failed while running": exit_code("run", config, f"output={diverged}", *others, *diverge),
        "bad input": exit_code("run", config, f"output={whole}", "seed=many"),
    }
    return SimpleNamespace(whole=whole, diverged=diverged, codes=codes)


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    """What each route of a running job answers, once it has been evaluated."""
    output = tmp_path_factory.mktemp("live")
    endless = "stages.transe={steps: 1000000, evaluate_every: 20}"
    with Job(command_line("kgtrain", "run", "configs/tiny.yaml", f"output={output}", endless), output) as job:
        url = job.url().rstrip("/")
        job.wait_until(lambda: 'name="mrr"' in get(url + "/metrics"), "its first scores", poll=0.1)
        found = {route: get(url + route) for route in RELEASED["routes"]}
        job.signal_rank(0, signal.SIGUSR1)
        job.finish(75)
    return found


def test_commands_and_flags():
    overview = run("kgtrain", "--help").stdout
    commands = re.findall(r"^  (\w+) ", overview.split("SUBCOMMANDS:")[1], re.MULTILINE)
    found = {f"kgtrain {command}": flags_in(run("kgtrain", command, "--help").stdout) for command in commands}
    assert_kept("flags", {"kgtrain": flags_in(overview), **found})


def test_configuration_keys(config, tmp_path):
    keys = RELEASED["run keys"] + [
        f"stages.{task}.{key}" for task, keys in RELEASED["stage keys"].items() for key in keys
    ]
    # An unknown key is refused even as KEY=null, so keys without a default need no value that suits them.
    written = field_paths(yaml.safe_load(config.read_text())) | {"output"}
    settings = [f"output={tmp_path}", *(f"{key}=null" for key in keys if key not in written)]
    command = ["kgtrain", "submit", config, "--nodes", 1, "--print", *settings]
    assert "#SBATCH" in run(*command).stdout
    for unknown in ("monitor.no_such_key", "stages.finetune.graph.no_such_key"):
        assert f"unknown key '{unknown}'" in the_error(run(*command, f"{unknown}=null", expect=2).stderr)


def test_exit_codes(runs):
    assert {meaning: runs.codes.get(meaning) for meaning in RELEASED["exit codes"]} == RELEASED["exit codes"]


def test_routes(answers):
    for route, text in RELEASED["routes"].items():
        assert text in answers[route], route


def test_prometheus_metrics_and_labels(answers):
    assert_kept("prometheus metrics", prometheus_labels(answers["/metrics"]))


def test_events_and_their_fields(runs):
    found = event_fields(runs.whole, runs.diverged)
    assert_kept("events", found)
    for event in RELEASED["events"]:
        assert set(RELEASED["fields of every event"]) - found[event] == set(), event


def test_metrics_fields(runs):
    found = {path.parent.name: field_paths(read_jsonl(path)) for path in runs.whole.glob("*/metrics.jsonl")}
    assert_kept("metrics.jsonl scores", found)
    for task in RELEASED["metrics.jsonl scores"]:
        assert set(RELEASED["metrics.jsonl fields"]) - found[task] == set(), task


def test_samples_fields(runs):
    found = {path.parent.name: field_paths(read_jsonl(path)) for path in runs.whole.glob("*/samples.jsonl")}
    assert_kept("samples.jsonl fields", found)


def test_status_fields(runs):
    found = field_paths(json.loads((runs.whole / "status.json").read_text()))
    assert set(RELEASED["status.json fields"]) - found == set()


def test_what_only_a_straggler_shows(toy):
    def logged(event):
        return f'"event":"{event}"' in (toy.output / "events.jsonl").read_text()

    with toy.start(ranks=2, env={"TOY_STEP_MS": "100", "TOY_FAULT": "slow_step:1:1:50"}) as job:
        url, status_file = job.url().rstrip("/"), toy.output / "status.json"
        toy.wait_for_checkpoint(job)
        # Later answers and files would lack the slowdown again, so all that are seen count.
        found = defaultdict(set)

        def has_caught_up():
            for metric, labels in prometheus_labels(get(url + "/metrics")).items():
                found[metric] |= labels
            found["status.json"] |= field_paths(json.loads(status_file.read_text()))
            return logged("caught_up")

        job.wait_until(has_caught_up, "the slow rank caught up", poll=0.2)
        job.signal_rank(0, signal.SIGUSR1)
        job.finish(75)
    assert_kept("names of a straggler", found | event_fields(toy.output))
