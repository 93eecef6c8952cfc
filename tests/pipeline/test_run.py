"""The command line, the stage runner and the step loop, over toy stages."""

import json

import pytest
import yaml
from support.jobs import checkpoint_steps, curve, the_error
from support.programs import read_jsonl, run


def test_help_and_version():
    assert "submit" in run("kgtrain", "--help").stdout
    assert run("kgtrain", "--version").stdout.startswith("kgtrain 0.")


@pytest.mark.parametrize(("arguments", "ranks"), [([], 1), (["run"], 1), (["train"], 2)])
def test_a_bad_command_is_one_error(arguments, ranks):
    assert "--help" in the_error(run("kgtrain", *arguments, ranks=ranks, expect=2).stderr)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["checkpoint.kep=1"], "the nearest known key is 'checkpoint.keep'"),
        (["shard_group=node"], "use all, host or a number"),
        (["stages.a/b.steps=1"], "cannot name a stage"),
        (["stages.late.task=count", "stages.late.file=gone.txt"], "gone.txt: the stage 'late' reads this"),
        (["stages.fit.init_from=runs/gone"], "runs/gone: there is no such stage"),
        (["monitor.interface=none0"], "no interface 'none0'"),
        (["--until", "fot"], "use one of count, fit"),
        (["--stop-at", "fit:1x"], "not STAGE:STEP"),
        (["--stop-at", "count:1"], "does not train"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(toy, arguments, message):
    assert message in the_error(toy.run(*arguments, expect=2))
    assert not toy.output.exists()


def test_srun_without_pmix_is_refused_before_anything_is_written(toy):
    step = {"SLURM_STEP_ID": "0", "SLURM_STEP_NUM_TASKS": "2"}
    assert "--mpi=pmix" in toy.run(env=step, expect=2)
    assert not toy.output.exists()
    toy.run(env={"SLURM_NTASKS": "2", "SLURM_PROCID": "0"})  # A batch script may run a lone process.


def test_the_run_folder(toy):
    toy.run("log_every=8", "trace.from_step=3", "trace.steps=2", ranks=2, env={"TOY_STEP_MS": "5"})
    config = yaml.safe_load((toy.output / "config.yaml").read_text())
    assert (config["log_every"], config["stages"]["fit"]["batch_size"]) == (8, 4)
    assert not (toy.output / "coordinator.json").exists()
    assert json.loads((toy.output / "count/result.json").read_text())["bytes"] == 12
    assert checkpoint_steps(toy.fit) == [10, 15, 20]

    lines = read_jsonl(toy.fit / "metrics.jsonl")
    assert [line["step"] for line in lines] == [8, 16, 20]
    assert lines[-1]["dev_loss"] == toy.result()["scores"]["dev_loss"]
    for line in lines:
        assert line["tokens_per_second"] == pytest.approx(line["tokens"] / line["seconds"], rel=0.01)
        assert line["flops_per_second"] == pytest.approx(1e6 / line["seconds"], rel=0.01)
        assert line["compute_seconds"] >= 0.005
        assert line["peak_memory_bytes"] > 1e7
    assert lines[1]["saving_seconds"] > 0

    events = json.loads((toy.fit / "trace.json").read_text())["traceEvents"]
    assert sorted(event["pid"] for event in events if event["name"] == "toy block") == [0, 0, 1, 1]
    assert {"compute", "communication"} <= {event.get("cat") for event in events}


def test_a_complete_stage_is_skipped_even_when_moved(toy, tmp_path):
    toy.run("--until", "count")
    assert not toy.fit.exists()
    assert "count: already complete" in toy.run()
    toy.data = toy.data.rename(tmp_path / "other data")
    toy.output = toy.output.rename(tmp_path / "other output")
    log = toy.run(
        f"stages.count.file={toy.data}/words.txt", "stages.fit.micro_batch_tokens=9", "sharding=none"
    )
    assert log.count("already complete") == 2


def test_a_key_that_a_later_version_adds_counts_only_once_it_is_set(toy):
    toy.run()
    result = toy.result()
    del result["provenance"]["settings"]["best_mean"]
    (toy.fit / "result.json").write_text(json.dumps(result))
    assert "fit: already complete" in toy.run()
    assert "best_mean was unset and is now 3" in toy.run("stages.fit.best_mean=3", expect=2)


def test_a_changed_stage_is_redone_only_on_request(toy):
    aside = ["stages.aside.task=count"]
    toy.run(*aside)
    before = toy.result()
    error = the_error(toy.run(*aside, "stages.fit.steps=10", expect=2))
    assert "steps was 20 and is now 10" in error and "--redo fit" in error
    (toy.data / "words.txt").write_text("cat frisbee\n")
    assert "words.txt has changed" in toy.run(*aside, expect=2)
    assert "--redo would remove this" in toy.run(f"stages.fit.init_from={toy.fit}", "--redo", "fit", expect=2)
    assert toy.result() == before

    toy.run("stages.fit.steps=10", "--redo", "count")
    assert checkpoint_steps(toy.fit) == [5, 10]
    assert (toy.output / "aside/result.json").exists()


def test_what_may_change_on_resume(toy):
    assert "beyond the stage's 20 steps" in toy.run("--stop-at", "fit:21", expect=2)
    toy.run("--stop-at", "fit:7", expect=75)
    assert not (toy.fit / "result.json").exists()
    for change, message in [
        ("stages.fit.batch_size=8", "batch_size was 4 and is now 8"),
        ("stages.fit.size=7", "size was 1001 and is now 7"),
        ("seed=2", "seed was 1 and is now 2"),
        ("stages.fit.steps=6", "at step 7, beyond the 6 steps"),
    ]:
        error = the_error(toy.run(change, expect=2))
        assert message in error and "--redo" in error

    log = toy.run("stages.fit.steps=30", "stages.fit.learning_rate=0.02", ranks=3)
    assert "learning_rate was 0.01 and is now 0.02, steps was 20 and is now 30" in log
    assert "continuing at step 8" in log
    assert curve(toy.fit, ("step", "lr")) == [(step, 0.01 if step < 8 else 0.02) for step in range(1, 31)]


def test_the_best_checkpoint_is_kept_across_a_resume(toy):
    settings = ["stages.fit.evaluate_every=3", "stages.fit.best_mean=0.1", "checkpoint.keep=1"]
    toy.run(*settings, "--stop-at", "fit:11", expect=75)
    toy.run(*settings)
    lines = read_jsonl(toy.fit / "metrics.jsonl")
    best = min((line for line in lines if "dev_loss" in line), key=lambda line: line["dev_loss"])
    assert checkpoint_steps(toy.fit) == [best["step"], 20] == [6, 20]
    assert toy.result()["checkpoint"] == "checkpoints/step-00000006.h5"
    assert abs(toy.result()["mean_weight"] - 0.1) == pytest.approx(best["dev_loss"])


def test_without_checkpoints_a_stage_cannot_complete(toy):
    assert "nothing was saved" in toy.run("checkpoint.enabled=false", expect=75)
    assert len(curve(toy.fit)) == 20
    assert not checkpoint_steps(toy.fit) and not (toy.fit / "result.json").exists()
