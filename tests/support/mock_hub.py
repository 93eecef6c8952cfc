"""A model hub on loopback that answers as huggingface.co does, and fails on request."""

import hashlib
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

COMMIT = "c0" * 20


class MockHub:
    """Serves `files` as the model owner/model. Weights are redirected to a second server, the store."""

    def __init__(self, files):
        self.files = files
        self.commit = COMMIT  # Of main.
        self.limits = []  # The headers of a 429, for each of the next requests to the hub.
        self.paths = []
        self.token = None  # If set, the hub demands it.
        self.faults = []  # One for each download from the store: cut, stall, busy, damage, no-range or slow.
        self.requests = []  # (server, method, file, headers)
        self.servers = {name: self._start(name) for name in ("hub", "store")}

    def url(self, server="hub"):
        # Two host names, as in reality: Hugging Face's client follows a redirect within one.
        host = "127.0.0.1" if server == "hub" else "localhost"
        return f"http://{host}:{self.servers[server].server_port}"

    def downloads(self):
        return [
            headers for server, method, _, headers in self.requests if (server, method) == ("store", "GET")
        ]

    def close(self):
        for server in self.servers.values():
            server.shutdown()
            server.server_close()

    def _start(self, name):
        hub = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                file = self.path.rsplit("/", 1)[1]
                hub.requests.append((name, self.command, file, self.headers))
                (hub._answer_as_hub if name == "hub" else hub._answer_as_store)(self, file)

            def do_HEAD(self):
                self.do_GET()

            def log_message(self, *_):
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return server

    def _answer_as_hub(self, request, file):
        self.paths.append(request.path)
        if self.limits:
            return _send(request, 429, b"", self.limits.pop(0))
        if self.token and request.headers["Authorization"] != f"Bearer {self.token}":
            return _send(request, 401)
        if file not in self.files or not request.path.startswith("/owner/model/resolve/"):
            return _send(request, 404)
        body = self.files[file]
        if file.endswith((".json", ".txt", ".model")):
            checksum = hashlib.sha1(b"blob %d\0" % len(body) + body).hexdigest()
            return _send(request, 200, body, {"X-Repo-Commit": self.commit, "ETag": f'"{checksum}"'})
        headers = {
            "X-Repo-Commit": self.commit,
            "X-Linked-Etag": f'"{hashlib.sha256(body).hexdigest()}"',
            "X-Linked-Size": len(body),
            "Location": f"{self.url('store')}/{file}",
        }
        return _send(request, 302, b"Moved", headers)

    def _answer_as_store(self, request, file):
        fault = self.faults.pop(0) if self.faults and request.command == "GET" else None
        if fault == "busy":
            return _send(request, 503, b"Busy")
        if fault == "slow":
            time.sleep(1)
        whole = self.files[file]
        start = 0 if fault == "no-range" else int(request.headers.get("Range", "bytes=0-")[6:-1])
        body = whole[start:][::-1] if fault == "damage" else whole[start:]
        headers = {"ETag": '"the-stores-own"'}
        if start:
            headers["Content-Range"] = f"bytes {start}-{len(whole) - 1}/{len(whole)}"
        _send(request, 206 if start else 200, body, headers, {"cut": 1000, "stall": 0}.get(fault))
        if fault == "stall":
            request.rfile.read(1)  # Until the client gives up.


def _send(request, status, body=b"", headers=None, limit=None):
    request.send_response(status)
    for name, value in {"Content-Length": len(body), **(headers or {})}.items():
        request.send_header(name, value)
    request.end_headers()
    if request.command == "GET":
        request.wfile.write(body[:limit])
