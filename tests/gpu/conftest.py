import pytest
from support.gpus import gpus
from support.layouts import STAGES, comparable_settings, for_stages, little_work
from support.runs import run_tiny


class DeviceRuns:
    """Short runs of all seven stages, with dropout, each made once."""

    TRAINING_STAGES = ("transe", *STAGES)
    STEPS = 3

    def __init__(self, folder):
        self.folder = folder
        self.done = {}
        self.common = [*comparable_settings(folder), *little_work(folder), "precision=fp32"]
        self.common += [*for_stages(f"steps={self.STEPS}", self.TRAINING_STAGES), "monitor.samples=0"]

    def run(self, output, device, *settings, ranks=1, expect=0):
        env = gpus(ranks) if device == "cuda" else None
        return run_tiny(
            output, *self.common, f"device={device}", *settings, ranks=ranks, expect=expect, env=env
        )

    def __call__(self, device, *settings, ranks=1):
        key = (device, settings, ranks)
        if key not in self.done:
            output = self.folder / f"run-{len(self.done)}"
            self.run(output, device, *settings, ranks=ranks)
            self.done[key] = output
        return self.done[key]


@pytest.fixture(scope="session")
def runs(tmp_path_factory):
    return DeviceRuns(tmp_path_factory.mktemp("devices"))
