import json

from support.hosts import Hosts
from support.programs import run


def doctor(*arguments, **options):
    return run("kgtrain", "doctor", "--device", "cpu", *arguments, **options)


def test_reports_every_check(tmp_path):
    report = json.loads(doctor("--json", "--output", tmp_path, ranks=3).stdout)
    assert len(report["ranks"]) == 3
    assert all(rank["cores"] and rank["threads"] >= 1 for rank in report["ranks"])
    assert all(name in report["versions"] for name in ("kgtrain", "LibTorch", "MPI", "HDF5"))
    assert report["networks"] == {"MPI": "local"}
    assert [check["correct"] for check in report["collectives"]] == [True] * 4
    assert report["kernels"] and all(check["correct"] for check in report["kernels"])
    assert report["write_bytes_per_second"] > 0
    assert report["failures"] == []
    assert list(tmp_path.iterdir()) == []


def test_an_output_that_cannot_be_written_fails_after_the_other_checks(tmp_path):
    (tmp_path / "file").write_text("")
    result = doctor("--output", tmp_path / "file" / "run", ranks=2, expect=1)
    assert "all-reduce" in result.stdout
    assert result.stderr.count(str(tmp_path / "file")) == 1


def test_the_users_thread_count_stands(tmp_path):
    assert ", threads 3, cpu" in doctor("--output", tmp_path, env={"OMP_NUM_THREADS": "3"}).stdout


def test_cuda_without_a_gpu_is_bad_input():
    result = run("kgtrain", "doctor", "--device", "cuda", ranks=2, expect=2, env={"CUDA_VISIBLE_DEVICES": ""})
    assert result.stderr.count("the device is cuda, but") == 1


def test_sees_tcp_between_two_hosts(tmp_path):
    with Hosts(2) as hosts:
        result = run(
            *hosts.launcher(2), "kgtrain", "doctor", "--device", "cpu", "--json", "--output", tmp_path
        )
    report = json.loads(result.stdout)
    assert [rank["host"] for rank in report["ranks"]] == hosts.names
    assert report["networks"] == {"MPI": "tcp"}
