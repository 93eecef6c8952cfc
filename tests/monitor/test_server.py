"""The status server of a running job, with Prometheus and with clients that misbehave."""

import contextlib
import json
import shutil
import signal
import socket
import subprocess
import sys
import urllib.parse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.jobs import the_error, wait_until
from support.programs import read_jsonl
from support.web import AWKWARD_NAME, get

TOOLS = Path(sys.prefix) / "bin"


def address_of(job):
    url = urllib.parse.urlparse(job.url())
    return url.hostname, url.port


def step_of(job):
    return json.loads(get(job.url() + "/status"))["stages"][1]["step"]


def answer_to(job, request):
    with socket.create_connection(address_of(job), 20) as connection:
        connection.sendall(request)
        return connection.recv(65536).decode()


@contextlib.contextmanager
def prometheus(folder, target):
    """Yields a function that returns the series of a query."""
    job = {"job_name": "kgtrain", "scrape_interval": "1s", "static_configs": [{"targets": [target]}]}
    (folder / "prometheus.yml").write_text(json.dumps({"scrape_configs": [job]}))
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"

    def query(expression):
        try:
            return json.loads(get(f"http://{address}/api/v1/query?query={expression}"))["data"]["result"]
        except OSError:
            return []

    with subprocess.Popen([TOOLS / "prometheus", f"--web.listen-address={address}"], cwd=folder) as server:
        try:
            yield query
        finally:
            server.kill()


def test_prometheus_scrapes_a_job_whose_name_stays_text(toy, tmp_path):
    toy.output = tmp_path / AWKWARD_NAME
    with (
        toy.start("stages.fit.evaluate_every=5", ranks=2) as job,
        prometheus(tmp_path, "{}:{}".format(*address_of(job))) as query,
    ):
        (first,) = wait_until(lambda: query("kgtrain_loss"), "a scrape", poll=0.5)
        assert first["metric"]["stage"] == "fit"
        assert float(first["value"][1]) in [line["loss"] for line in read_jsonl(toy.fit / "metrics.jsonl")]
        step = query("kgtrain_step%7Bstage='fit'%7D")[0]["value"][1]
        wait_until(lambda: query(f"kgtrain_step>{step}"), "a later step", poll=0.5)
        assert query("kgtrain_run_info")[0]["metric"]["run"] == AWKWARD_NAME
        assert sorted(series["metric"]["rank"] for series in query("kgtrain_rank_step")) == ["0", "1"]
        assert len(query("kgtrain_step_part_seconds")) == 5 and query("kgtrain_score")

    events = read_jsonl(toy.output / "events.jsonl")
    assert any(AWKWARD_NAME in event.get("path", "") for event in events)
    assert len((toy.output / "job.log").read_text().splitlines()) == len(events)


@pytest.mark.skipif(not shutil.which("promtool"), reason="promtool is not on PATH")
def test_promtool_accepts_the_metrics(toy, tmp_path):
    toy.output = tmp_path / AWKWARD_NAME
    with toy.start("stages.fit.evaluate_every=5", ranks=2) as job:
        wait_until(lambda: "kgtrain_score" in get(job.url() + "/metrics"), "an evaluation")
        metrics = get(job.url() + "/metrics")
    check = subprocess.run(["promtool", "check", "metrics"], input=metrics, text=True, capture_output=True)
    assert (check.returncode, check.stdout + check.stderr) == (0, "")


def test_routes_and_refusals_on_another_port_than_one_in_use(toy):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        toy.start(f"monitor.port={taken.getsockname()[1]}") as job,
    ):
        assert address_of(job)[0] == "127.0.0.1"
        assert "the status server cannot use port" in job.log()
        assert get(job.url() + "/healthz?probe") == "ok\n"
        assert answer_to(job, b"HEAD /status HTTP/1.0\r\n\r\n").endswith("\r\n\r\n")
        for request, code in [
            (b"GET /../config.yaml HTTP/1.1\r\n\r\n", 404),
            (b"POST /status HTTP/1.1\r\nContent-Length: 0\r\n\r\n", 405),
            (b"\x00\xff garbage\r\n\r\n", 400),
            (b"GET / HTTP/1.1\r\nX: ".ljust(8192, b"x"), 431),
        ]:
            assert answer_to(job, request).startswith(f"HTTP/1.1 {code} ")
        job.wait_until(lambda: step_of(job) > 5, "some steps")


def test_slow_and_many_clients_are_bounded_and_training_goes_on(toy):
    with toy.start("monitor.hang_timeout_s=3", ranks=2) as job, contextlib.ExitStack() as held:
        toy.wait_for_checkpoint(job)
        descriptors = Path(f"/proc/{job.directory()['ranks'][0]['pid']}/fd")
        usual = len(list(descriptors.iterdir()))
        stalled = [held.enter_context(socket.create_connection(address_of(job), 20)) for _ in range(200)]
        for connection in stalled:
            with contextlib.suppress(ConnectionError):
                connection.sendall(b"GET /status HTTP/1.1\r\nX: ")
        before = step_of(job)
        assert len(list(descriptors.iterdir())) < usual + 75
        with ThreadPoolExecutor(200) as pool:
            assert max(pool.map(step_of, [job] * 200)) > before
        # With nobody to make way for, a stalled client still runs out of time.
        assert answer_to(job, b"GET /sta") == ""
        job.signal_rank(1, signal.SIGUSR1)
        job.finish(75)


@pytest.mark.parametrize("address", ["localhost", "300.0.0.1"])
def test_what_is_no_ip_address_is_refused(toy, address):
    assert "monitor.address" in the_error(toy.run(f"monitor.address={address}", ranks=2, expect=2))
    assert not toy.output.exists()


def test_the_server_and_tensorboard_can_be_turned_off(toy):
    with toy.start("monitor={server: false, tensorboard: false, hang_timeout_s: 0}") as job:
        toy.wait_for_checkpoint(job)
        assert list(job.directory()) == ["ranks"] and not (toy.fit / "tensorboard").exists()
