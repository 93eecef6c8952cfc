"""Starts `kgtrain serve` on loopback, and talks to it."""

import contextlib
import http.client
import json
import os
import re
import socket
import subprocess
import tempfile

from support.jobs import wait_until
from support.programs import ROOT


class Server:
    """Leaving its `with` block ends it."""

    def __init__(self, model, *flags, env=None):
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        command = ["kgtrain", "serve", model, "--port", 0, "--precision", "fp32", *flags]
        self.process = subprocess.Popen(
            list(map(str, command)), cwd=ROOT, env=os.environ | (env or {}), stderr=self._log
        )

    def __enter__(self):
        wait_until(lambda: self.process.poll() is not None or "listening on" in self.log(), "the server")
        assert self.process.poll() is None, self.log()
        self.url = re.search(r"listening on (\S+)", self.log())[1]
        self.port = int(self.url.rpartition(":")[2])
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._log.close()

    def log(self):
        self._log.seek(0)
        return self._log.read()

    def request(self, method, path, body=None, headers=None):
        with contextlib.closing(
            http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        ) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.read().decode()

    def post(self, body, headers=None):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        status, text = self.request("POST", "/generate", data, headers)
        return status, json.loads(text)

    def outputs(self, inputs, **settings):
        status, body = self.post({"inputs": inputs, **settings})
        assert status == 200, body
        return body["outputs"]

    def metric(self, name):
        text = self.request("GET", "/metrics")[1]
        return float(re.search(rf"^kgtrain_serve_{re.escape(name)} (\S+)", text, re.MULTILINE)[1])

    def connect(self, sent=b""):
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=120)
        connection.sendall(sent)
        return connection


def raw_post(body):
    data = json.dumps(body).encode()
    return b"POST /generate HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s" % (len(data), data)


def answer_on(connection):
    response = http.client.HTTPResponse(connection)
    response.begin()
    return response.status, json.loads(response.read())
