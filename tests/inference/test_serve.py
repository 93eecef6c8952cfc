"""`kgtrain serve`, on loopback."""

import contextlib
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.jobs import the_error, wait_until
from support.programs import ROOT, run
from support.runs import generate_json
from support.server import Server, answer_on, raw_post
from support.web import Browser

GRAPH = "Falcon_Tower | floorCount | 31"
DEV = {
    "realizer": [ROOT / "samples/webnlg/release", "--split", "dev"],
    "finetune": [ROOT / "samples/commongen/commongen.dev.jsonl"],
}
# No token may come twice, and the vocabulary has about 500, so this search is long on any machine.
SLOW = {"inputs": [GRAPH] * 64, "beams": 1024, "no_repeat_ngram": 1, "length_penalty": 10}
ALLOW_SLOW = ["--max-request-beams", 1024]


@pytest.fixture(scope="module")
def server(trained):
    with Server(trained / "realizer", "--client-timeout", 2) as started:
        yield started


def without_scores(lines):
    """Those round by the batch."""
    return [line | {"candidates": [each | {"score": 0} for each in line["candidates"]]} for line in lines]


@pytest.mark.parametrize("stage", DEV)
def test_concurrent_requests_share_batches_and_get_the_texts_of_generate(trained, stage):
    searches = [{}, {"beams": 2, "n_best": 2, "constrained": True}, {"temperature": 0.9, "seed": 5}]
    flags = [[], ["--beams", 2, "--n-best", 2, "--constrained"], ["--temperature", 0.9, "--seed", 5]]
    expected = [generate_json(trained / stage, *DEV[stage], *each) for each in flags]
    calls = [(line, search) for lines, search in zip(expected, searches, strict=True) for line in lines]
    with Server(trained / stage) as own, ThreadPoolExecutor(len(calls)) as pool:
        served = list(pool.map(lambda call: own.outputs([call[0]["input"]], **call[1])[0], calls))
        assert without_scores(served) == without_scores(line for line, _ in calls)
        assert own.metric("inputs_total") == own.metric("latency_seconds_count") == len(calls)
        assert own.metric("batches_total") < len(calls) / 2
        assert own.outputs([line["input"] for line in expected[0]]) == expected[0]


def test_an_input_may_be_a_list(server):
    forms = [
        "A | p | B; A | q | 3",
        "A | p | B\nA | q | 3",
        ["A | p | B", "A | q | 3"],
        [["A", "p", "B"], ["A", "q", 3]],
    ]
    assert [line["input"] for line in server.outputs(forms)] == forms[:1] * 4


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b'{"inputs": [', 400, "the body:1"),
        (b'{"inputs": ["\xff | p | o"]}', 400, "the body:1"),
        (b'{"inputs": ' + b"[" * 100_000, 400, "the body:1"),
        (b"", 400, "the body:1"),
        ({"input": GRAPH}, 400, "no list of `inputs`"),
        ({"inputs": [GRAPH, "a | b"]}, 400, "inputs[1]: a triple needs 3 fields"),
        ({"inputs": [None]}, 400, "inputs[0]: "),
        ({"inputs": [[{"colour": "red"}]]}, 400, "inputs[0]: "),
        ({"inputs": [[GRAPH] * 257]}, 400, "more than 256 triples"),
        ({"inputs": [GRAPH], "beam": 2}, 400, "no setting 'beam'"),
        ({"inputs": [GRAPH], "beams": "2"}, 400, "`beams` must be a whole number from 0 to 16"),
        ({"inputs": [GRAPH], "max_tokens": 2**63}, 400, "`max_tokens` must be"),
        ({"inputs": [GRAPH], "n_best": 5}, 400, "raise `beams`"),
        ({"inputs": [GRAPH] * 65}, 413, "the limit is 64"),
        ({"inputs": ["x" * 3_000_000]}, 413, "more than 262144 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_gets_its_cause(server, body, status, cause):
    answer = server.post(body)
    assert answer[0] == status and cause in answer[1]["error"]
    assert server.outputs([GRAPH])


def test_an_input_that_the_model_refuses_fails_only_its_own_request(server):
    bodies = [{"inputs": [GRAPH]}] * 3 + [{"inputs": ["A | p | " + "qz " * 9000]}] + [{"inputs": [GRAPH]}] * 3
    with contextlib.ExitStack() as stack:
        connections = [stack.enter_context(server.connect(raw_post(body))) for body in bodies]
        answers = [answer_on(connection) for connection in connections]
    assert [status for status, _ in answers] == [200, 200, 200, 400, 200, 200, 200]
    assert "inputs[0]: this comes to" in answers[3][1]["error"]


def test_routes_methods_and_other_sites(server):
    assert server.request("GET", "/healthz?probe=1") == (200, "ok\n")
    assert server.request("HEAD", "/") == (200, "")
    assert [server.request(*call)[0] for call in [("GET", "/x"), ("GET", "/generate"), ("POST", "/")]] == [
        404,
        405,
        405,
    ]
    assert server.request("GET", "/", headers={"X": "x" * 9000})[0] == 431
    for headers in ({"Origin": "http://example.org"}, {"Host": "example.org"}):
        assert server.post({"inputs": [GRAPH]}, headers)[0] == 403
    with server.connect(b"\x16\x03\x01 hello\r\n\r\n") as connection:
        assert answer_on(connection)[0] == 400


def test_one_connection_takes_several_requests_and_a_body_that_waits_for_leave(server):
    head, body = raw_post({"inputs": [GRAPH]}).split(b"\r\n\r\n")
    with server.connect(head + b"\r\nExpect: 100-continue\r\n\r\n") as connection:
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(body)
        first = answer_on(connection)
        connection.sendall(raw_post({"inputs": [GRAPH]}))
        assert first[0] == 200 and answer_on(connection) == first


def test_stalled_clients_get_408_and_hold_nobody_up(server):
    request = raw_post({"inputs": [GRAPH]})
    with contextlib.ExitStack() as stack:
        stalled = [
            stack.enter_context(server.connect(request[:length])) for length in (10, len(request) - 1) * 50
        ]
        silent = stack.enter_context(server.connect())
        assert server.outputs([GRAPH])
        for connection in stalled:
            status, body = answer_on(connection)
            assert status == 408 and "in 2 s" in body["error"]
        assert silent.recv(1) == b""


def test_a_full_queue_and_a_late_answer_get_503_and_the_search_is_abandoned(trained):
    with Server(trained / "realizer", *ALLOW_SLOW, "--max-queue", 2, "--timeout", 5) as own:
        with own.connect(raw_post(SLOW)) as slow:
            own.request("GET", "/healthz")  # By now it has been read.
            wait_until(lambda: own.metric("queued_inputs") == 0, "the slow batch to start")
            with own.connect(raw_post({"inputs": [GRAPH] * 2})):
                wait_until(lambda: own.metric("queued_inputs") == 2, "a full queue")
                status, body = own.post({"inputs": [GRAPH]})
            assert status == 503 and "queue of 2 inputs is full" in body["error"]
            status, body = answer_on(slow)
            assert status == 503 and "not ready in 5 s" in body["error"]
        wait_until(lambda: own.post({"inputs": [GRAPH]})[0] == 200, "the model to be free")
        assert own.metric("inputs_total") < len(SLOW["inputs"])


def test_term_finishes_the_requests_under_way(trained):
    request = raw_post({"inputs": [GRAPH] * 64, "beams": 16})
    with (
        Server(trained / "realizer") as own,
        own.connect(request) as whole,
        own.connect(request[:-5]) as begun,
    ):
        with own.connect() as idle:
            own.request("GET", "/healthz")  # By now the others are accepted.
            own.process.send_signal(signal.SIGTERM)
            assert idle.recv(1) == b""
        with pytest.raises(ConnectionRefusedError):
            own.connect()
        begun.sendall(request[-5:])
        for connection in (whole, begun):
            status, body = answer_on(connection)
            assert status == 200 and len(body["outputs"]) == 64
        assert own.process.wait(60) == 0


def test_a_token_is_needed_off_loopback_and_then_checked(trained, tmp_path):
    def refusal(*flags, **options):
        return the_error(run("kgtrain", "serve", trained / "realizer", *flags, expect=2, **options).stderr)

    assert "needs a token" in refusal("--address", "0.0.0.0", env={"KGTRAIN_TOKEN": ""})
    assert "one process" in refusal(ranks=2)
    (tmp_path / "token").write_text("\n")
    assert "one word" in refusal("--token-file", tmp_path / "token")
    (tmp_path / "token").write_bytes(b"\xef\xbb\xbfs3cret\r\n")
    with Server(trained / "realizer", "--token-file", tmp_path / "token") as own:
        given = [
            {},
            {"Authorization": "Bearer s3cre"},
            {"Authorization": "Bearer s3creT"},
            {"Authorization": "Bearer s3cret"},
        ]
        assert [own.post({"inputs": [GRAPH]}, headers)[0] for headers in given] == [401, 401, 401, 200]
        assert [own.request("GET", path)[0] for path in ("/metrics", "/healthz", "/")] == [401, 200, 200]
        assert "s3cret" not in own.request("GET", "/")[1] + own.log()
        assert "cannot listen on port" in refusal("--port", own.port)


@pytest.mark.skipif(not shutil.which("promtool"), reason="promtool is not on PATH")
def test_promtool_accepts_the_metrics(server):
    server.outputs([GRAPH])
    metrics = server.request("GET", "/metrics")[1]
    check = subprocess.run(["promtool", "check", "metrics"], input=metrics, text=True, capture_output=True)
    assert (check.returncode, check.stdout + check.stderr) == (0, "")


def test_the_page_writes_a_text_and_a_name_stays_text(server):
    name = "<script>window.hacked=1</script><img src=x onerror=window.hacked=1>"
    graph = f"{name} | floorCount | 31"
    [expected] = server.outputs([graph])
    with Browser() as browser:

        def submit(text, shown):
            browser.value("document.getElementById('input').value = arguments[0]", text)
            browser.value("document.querySelector('button').click()")
            return wait_until(lambda: browser.texts(shown), "an answer")

        browser.open(server.url)
        assert submit(graph, "#answer .prose") == [expected["candidates"][0]["text"], expected["source"]]
        assert name in browser.texts("#answer .warning")[0]
        assert browser.errors() == [] and browser.count("#answer script, #answer img") == 0
        assert browser.value("window.hacked") is None
        assert "a triple needs 3 fields" in submit("a | b", "#answer .error")[0]
