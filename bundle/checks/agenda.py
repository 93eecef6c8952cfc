"""Takes checks in order, whatever becomes of each, and writes the report."""

import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .commands import Commands
from .verdicts import Failed, Skipped

LONGEST_DETAIL = 300


@dataclass(frozen=True)
class Check:
    name: str
    time_share: float  # Beside those of the other checks.
    run: Callable[[Commands], str]


def attempt(check: Check, commands: Commands) -> tuple[str, str]:
    """The verdict, and the figures or the reason."""
    try:
        return "passed", check.run(commands)
    except Skipped as reason:
        return "skipped", str(reason)
    except Failed as reason:
        return "FAILED", str(reason)
    except Exception as error:  # Such as a missing program, or output that cannot be read.
        traceback.print_exc(file=commands.log)
        return "FAILED", f"{type(error).__name__}: {error}"


def run_checks(checks: list[Check], heading: str, seconds: float, output: Path) -> bool:
    """Writes report.txt and log.txt in `output` as it goes, and returns whether no check failed.

    A check has its share of `seconds` and what earlier ones left over, so a hang costs later ones nothing
    of their own shares.
    """
    output.mkdir(parents=True, exist_ok=True)
    all_shares = sum(check.time_share for check in checks)
    width = max(len(check.name) for check in checks)
    verdicts: Counter[str] = Counter()
    with (output / "report.txt").open("w") as report, (output / "log.txt").open("w") as log:

        def say(line: str) -> None:
            print(line, flush=True)
            print(line, file=report, flush=True)

        say(f"{heading}\n")
        start = deadline = time.monotonic()
        for check in checks:
            began = time.monotonic()
            deadline += seconds * check.time_share / all_shares
            print(f"==== {check.name}", file=log, flush=True)
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                verdict, detail = attempt(check, Commands(Path(folder), log, deadline))
            verdicts[verdict] += 1
            took = time.monotonic() - began
            say(f"{verdict:7} {check.name:{width}} {took:3.0f} s  {detail[:LONGEST_DETAIL]}")
        say(
            f"\n{verdicts['passed']} passed, {verdicts['FAILED']} failed and {verdicts['skipped']} skipped, "
            f"in {time.monotonic() - start:.0f} s. log.txt has every command and its output."
        )
    return verdicts["FAILED"] == 0
