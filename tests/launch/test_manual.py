"""The links within README.md and docs/."""

import re
from collections import Counter
from urllib.parse import unquote

import pytest
from support.programs import ROOT

README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").glob("*.md"))


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings: a repeated one gets -1, -2 and so on."""
    headings = re.findall(r"^#+ +(.+?) *$", prose(page), re.MULTILINE)
    names = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{name}-{n}" if n else name for name, count in names.items() for n in range(count)}


def relative_links(page):
    targets = re.findall(r"\]\(([^)\s]+)[^)]*\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    return [unquote(target) for target in targets if not re.match(r"[a-z]+:", target)]


def broken_links(page):
    broken = []
    for link in relative_links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            broken.append(link)
    return broken


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_every_link_and_anchor_resolves(page):
    assert broken_links(page) == []


def test_the_readme_links_to_every_page():
    assert {f"docs/{page.name}" for page in PAGES} - set(relative_links(README)) == set()


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    (tmp_path / "other.md").write_text("# `kgtrain plan`\n```\n# A comment\n```\n")
    page = tmp_path / "page.md"
    page.write_text(
        "# Top\n[a](#top) [b](other.md#kgtrain-plan) [c](gone.md) [`d`](other.md#a-comment) [e\nf](#end)\n"
    )
    assert broken_links(page) == ["gone.md", "other.md#a-comment", "#end"]
