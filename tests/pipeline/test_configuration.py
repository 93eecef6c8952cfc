"""docs/configuration.md against the keys that the code reads, and their defaults."""

import json
import re

import pytest
from support.jobs import the_error
from support.programs import ROOT, run

PAGE = (ROOT / "docs/configuration.md").read_text()
TASKS = re.findall("`(.+?)`", re.search(r"^\| `task` \|.*?\|(.*)", PAGE, re.MULTILINE)[1])


def quoted(cell):
    return re.findall("`(.+?)`", cell)


def read_page():
    """Each dotted key's default. A column or a heading that names tasks puts the keys in their stages."""
    defaults = {}
    for line in PAGE.splitlines():
        cells = [cell.strip() for cell in line.split("|")[1:-1]]
        if line.startswith("## "):
            section = TASKS if line == "## Every stage" else quoted(line)
        elif cells and cells[0] == "Key":
            columns = [(section or [None]) if cell == "Default" else quoted(cell) for cell in cells]
        elif cells and cells[0] != "---":
            assert cells[-1], f"{cells[0]} has no meaning"
            for tasks, default in zip(columns, cells, strict=True):
                for key in (
                    f"stages.{task}.{key}" if task else key for task in tasks for key in quoted(cells[0])
                ):
                    assert key not in defaults, f"{key} is described twice"
                    defaults[key] = default
    return {key: default for key, default in defaults.items() if default != "-"}


DOCUMENTED = read_page()
REQUIRED = [key for key, default in DOCUMENTED.items() if default.startswith("required")]
WITH_LORA = [f"stages.{task}.lora={{}}" for task in ("pretrain", "finetune", "realizer", "multiple_choice")]


@pytest.fixture
def probe(tmp_path):
    """With a stage of each task, and only the required keys."""
    (tmp_path / "NAME.yaml").write_text(json.dumps({"stages": {task: {} for task in TASKS}}))

    def call(*settings, given=REQUIRED, expect=0):
        return run(
            "config_probe", tmp_path / "NAME.yaml", *(f"{key}=x" for key in given), *settings, expect=expect
        )

    return call


def as_value(text):
    try:
        return float(text.replace(",", ""))
    except ValueError:
        return text.strip("`")


def test_the_page_has_every_task_and_key_and_no_other(probe):
    error = the_error(probe("stages.other.task=unknown", expect=2).stderr)
    assert error.split("to one of ")[1].split(", ") == TASKS
    # Some keys are read only beside others.
    with_meteor = [
        f"stages.{task}.{setting}"
        for task in ("finetune", "realizer")
        for setting in ("select_by=meteor", f"meteor={__file__}")
    ]
    with_bertscore = ["stages.realizer.select_by=bertscore_f1", "stages.realizer.bertscore=x"]
    read = {key for one in (WITH_LORA, with_meteor, with_bertscore) for key in json.loads(probe(*one).stdout)}
    assert read == set(DOCUMENTED)


def test_the_defaults(probe):
    for key, value in json.loads(probe(*WITH_LORA).stdout).items():
        default = DOCUMENTED[key].split(";")[0]
        if value in (None, "[]"):
            assert default[0].isalpha(), f"{key} has no default value"
        elif key not in REQUIRED and not key.endswith(".task"):
            assert as_value(default) == as_value(value), key


@pytest.mark.parametrize("key", REQUIRED)
def test_a_required_key(probe, key):
    assert key.rsplit(".", 1)[0] in the_error(probe(given=set(REQUIRED) - {key}, expect=2).stderr)
