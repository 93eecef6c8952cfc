"""Fails if a test was skipped, by the XML reports of pytest and GoogleTest in a folder."""

import html
import re
import sys
from pathlib import Path

# Hardware, which CI cannot install.
EXCUSED = (
    "needs a GPU",
    *(f"this CPU has no {kind} instructions" for kind in ("bf16", "VNNI", "AVX2", "AVX-512")),
)
# Not an XML parser: the ranks of one job may write over each other's report.
CASE = re.compile(r'<testcase\b[^>]*?\sname="([^"]*)"[^>]*>\s*<skipped\b([^>]*>[^<]*)')


def main(folder: Path) -> str | int:
    reports = sorted(folder.glob("*.xml"))
    if folder / "pytest.xml" not in reports or len(reports) < 2:
        return f"{folder} lacks pytest's or GoogleTest's reports"
    skipped = {
        f"{name} was skipped: {' '.join(html.unescape(reason).split())}"
        for report in reports
        for name, reason in CASE.findall(report.read_text(errors="replace"))
        if not any(excuse in reason for excuse in EXCUSED)
    }
    return "\n".join(sorted(skipped)) or 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
