"""What the kernel and the status server say of a running process."""

import contextlib
import http.client
import re
import subprocess
import tempfile
import urllib.parse
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path


def thread_seconds(pid: int) -> dict[str, float]:
    """CPU time by thread name."""
    seconds: dict[str, float] = defaultdict(float)
    for task in Path(f"/proc/{pid}/task").iterdir():
        seconds[(task / "comm").read_text().strip()] += int((task / "schedstat").read_text().split()[0]) / 1e9
    return seconds


def resident_mib(pid: int, field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def cpu_and_memory(command: Sequence[str | Path]) -> list[str]:
    """Runs it, and returns its CPU seconds and peak GiB as a table's cells."""
    with tempfile.NamedTemporaryFile("r") as usage:
        subprocess.run(
            ["time", "-o", usage.name, "-f", "%U %S %M", *command], check=True, capture_output=True
        )
        user, system, kib = map(float, usage.read().split())
    return [f"{user + system:.1f}", f"{kib / 2**20:.2f}"]


def get(url: str) -> bytes:
    # Not urllib, whose opener takes 9 ms of a core that the ranks need to load TLS certificates.
    address = urllib.parse.urlparse(url)
    with contextlib.closing(http.client.HTTPConnection(address.netloc, timeout=30)) as connection:
        connection.request("GET", address.path)
        response = connection.getresponse()
        if response.status != 200:
            raise OSError(f"{url} answered {response.status}")
        return response.read()
