"""A made-up file with ConceptNet 5.7's format, size and skew of degrees.

One end of an edge is any node. The other follows a Zipf law, so that English has hubs of over 10,000 edges.
The graph has no communities, which makes it harder to partition than the real one.
"""

import gzip
import multiprocessing
import string
from functools import partial
from pathlib import Path

import numpy as np

LINES = 34_074_917
ENGLISH_SHARE = 0.1
NODES_PER_EDGE = 0.34
ZIPF_OFFSET = 25
LINES_AT_ONCE = 200_000
RELATIONS = ["RelatedTo", "FormOf", "DerivedFrom", "HasContext", "IsA", "Synonym", "UsedFor", "AtLocation"]
LANGUAGES = ["fr", "it", "de", "es", "ru", "pt", "ja", "nl", "zh", "la", "fi", "en"]
SENSES = ["", "", "/n", "/n", "/v", "/a", "/r", "/n/wn/artifact"]
SYLLABLES = [consonant + vowel for consonant in string.ascii_lowercase[1:21] for vowel in "aeiou"]
DETAILS = (
    '{"dataset": "/d/wiktionary/%s", "license": "cc:by-sa/4.0", "sources": [{"contributor": '
    '"/s/resource/wiktionary/%s", "process": "/s/process/wikiparsec/2"}], "weight": 1.0}'
)


def term(node: int, hubs: list[str]) -> str:
    if node < len(hubs):
        return hubs[node]
    return (
        SYLLABLES[node // 10**6 % 100]
        + SYLLABLES[node // 10**4 % 100]
        + SYLLABLES[node // 100 % 100]
        + SYLLABLES[node % 100]
    )


def chunk(first: int, lines: int, hubs: list[str]) -> bytes:
    """One gzip member. Like the real file's, its lines are sorted, and so compress about as well."""
    count = min(LINES_AT_ONCE, lines - first)
    draw = np.random.default_rng(first)
    nodes = int(lines * ENGLISH_SHARE * NODES_PER_EDGE)
    heads = np.sort(draw.integers(nodes, size=count))
    tails = (ZIPF_OFFSET * ((1 + nodes / ZIPF_OFFSET) ** draw.random(count) - 1)).astype(int)
    senses = draw.integers(len(SENSES), size=(2, count))
    text = []
    for line, (head, tail, head_sense, tail_sense) in enumerate(
        zip(*np.vstack([heads, tails, senses]).tolist(), strict=True)
    ):
        english = line < count * ENGLISH_SHARE
        if english:  # The sorted heads' first tenth would leave out most nodes.
            head = int(draw.integers(nodes))
        source = "en" if english else LANGUAGES[line * (len(LANGUAGES) - 1) // count]
        target = "en" if english or line % 3 == 0 else source
        relation = RELATIONS[(line // 512 + first // LINES_AT_ONCE) % len(RELATIONS)]
        start = f"/c/{source}/{term(head, hubs)}{SENSES[head_sense]}"
        end = f"/c/{target}/{term(tail, hubs)}{SENSES[tail_sense]}"
        details = DETAILS % (source, source)
        text.append(f"/a/[/r/{relation}/,{start}/,{end}/]\t/r/{relation}\t{start}\t{end}\t{details}\n")
    return gzip.compress("".join(text).encode(), 4)


def write(path: Path, lines: int, hubs: list[str]) -> None:
    """`hubs` name the best connected nodes."""
    unfinished = path.with_suffix(".part")
    with multiprocessing.Pool() as pool, unfinished.open("wb") as file:
        file.writelines(pool.imap(partial(chunk, lines=lines, hubs=hubs), range(0, lines, LINES_AT_ONCE)))
    unfinished.rename(path)
