"""Starts jobs in the background, and reads what they leave in a run's folder."""

import contextlib
import json
import os
import re
import signal
import subprocess
import tempfile
import time
import zlib
from pathlib import Path

import h5py

from support.programs import ROOT, command_line, read_jsonl, run


def wait_until(condition, what, timeout=120, poll=0.01):
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(poll)
    return value


def process_status(pid, field):
    """None once the process is gone."""
    try:
        return re.search(rf"^{field}:\s(\w+)", Path(f"/proc/{pid}/status").read_text(), re.MULTILINE)[1]
    except OSError:
        return None


def has_ended(pid):
    return process_status(pid, "State") in (None, "Z")


def checkpoint(stage, step):
    return Path(stage) / "checkpoints" / f"step-{step:08}.h5"


def checkpoint_steps(stage):
    return sorted(int(path.stem.removeprefix("step-")) for path in Path(stage).glob("checkpoints/step-*.h5"))


def tensors(path):
    """The bytes of every data set in a tensor file, as h5py reads them."""
    found = {}

    def visit(name, item):
        if isinstance(item, h5py.Dataset):
            found[name] = item[()].tobytes()

    with h5py.File(path, locking=False) as file:
        file.visititems(visit)
    return found


def stored_checksums(path):
    with h5py.File(path, locking=False) as file:
        return file["checksums"][:].tolist()


def checksums_by_zlib(path):
    """As docs/checkpoints.md specifies them."""
    contents = [content for name, content in sorted(tensors(path).items()) if name != "checksums"]
    return [
        zlib.crc32(whole[start : start + 262144])
        for whole in contents
        for start in range(0, len(whole), 262144)
    ]


def last_tensors(stage):
    return tensors(checkpoint(stage, checkpoint_steps(stage)[-1]))


def curve(stage, fields=("step", "loss", "grad_norm", "examples", "tokens")):
    return [tuple(line[field] for field in fields) for line in read_jsonl(stage / "metrics.jsonl")]


class Job:
    """A job in the background. Leaving its `with` block ends whatever is left of it."""

    def __init__(self, command, output, env=None):
        self._directory = Path(output) / "coordinator.json"
        self._stale = self.directory()
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.process = subprocess.Popen(
            command,
            cwd=ROOT,
            env={**os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=self._log,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            if self.started():
                for rank in self.directory()["ranks"]:
                    with contextlib.suppress(ProcessLookupError):
                        os.kill(rank["pid"], signal.SIGKILL)
            self.process.kill()
            self.process.wait()
        self._log.close()

    def directory(self):
        try:
            return json.loads(self._directory.read_text())
        except FileNotFoundError:
            return None

    def started(self):
        return self.directory() not in (None, self._stale)

    def url(self):
        self.wait_until(self.started, "its ranks started")
        return self.directory()["url"]

    def log(self):
        self._log.seek(0)
        return self._log.read()

    def wait_until(self, condition, what, poll=0.01):
        def met():
            assert self.process.poll() is None, f"the job ended before {what}:\n{self.log()}"
            return condition()

        return wait_until(met, what, poll=poll)

    def signal_rank(self, rank, number):
        self.wait_until(self.started, "its ranks started")
        os.kill(self.directory()["ranks"][rank]["pid"], number)

    def finish(self, expect=None, timeout=45):
        """Waits for that exit code, or for a failure of any kind, and returns the log."""
        code = self.process.wait(timeout)
        assert code not in (0, 75) if expect is None else code == expect, f"code {code}:\n{self.log()}"
        return self.log()


class Toy:
    """A run of tests/launch/toy_probe.cpp: the stages `count` and `fit`, under `folder`."""

    def __init__(self, folder):
        self.config = folder / "toy.yaml"
        self.data = folder / "data"
        self.output = folder / "out"
        self.data.mkdir()
        (self.data / "words.txt").write_text("dog frisbee\n")
        self.config.write_text(
            "log_every: 1\ncheckpoint: {every_steps: 5}\nstages:\n  count:\n  fit: {steps: 20}\n"
        )

    @property
    def fit(self):
        return self.output / "fit"

    def arguments(self, *more, command="run"):
        return [command, self.config, f"data={self.data}", f"output={self.output}", *more]

    def run(self, *more, **options):
        return run("toy_probe", *self.arguments(*more), **options).stderr

    def start(self, *more, ranks=1, env=None, launcher=()):
        """Starts a job of slow steps that would go on for long."""
        arguments = self.arguments("stages.fit.steps=100000", *more)
        command = [*launcher, *command_line("toy_probe", *arguments, ranks=ranks)]
        return Job(command, self.output, {"TOY_STEP_MS": "10", **(env or {})})

    def wait_for_checkpoint(self, job):
        job.wait_until(lambda: checkpoint_steps(self.fit), "its first checkpoint")

    def result(self):
        return json.loads((self.fit / "result.json").read_text())


def the_error(log):
    """The one error that a job printed."""
    errors = [line for line in log.splitlines() if "kgtrain: error" in line]
    assert len(errors) == 1, log
    return errors[0]
