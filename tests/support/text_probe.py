"""Calls text_probe."""

import functools
import json

from support.programs import real_data, run

RELEASE = "webnlg/webnlg-v3.0-en.tar.gz"
ENRICHED = "webnlg/webnlg-enriched-v1.5-en.tar.gz"


def probe(*arguments, inputs=()):
    stdin = "".join(json.dumps(item) + "\n" for item in inputs)
    # Not splitlines(), which also breaks at characters that JSON leaves unescaped.
    return [json.loads(line) for line in run("text_probe", *arguments, stdin=stdin).stdout.split("\n")[:-1]]


@functools.cache
def real_split(release, split):
    return probe("split", real_data() / release, split)


def real_entries():
    return [
        entry
        for release in (RELEASE, ENRICHED)
        for split in ("train", "dev", "test")
        for entry in real_split(release, split)
    ]


@functools.cache
def real_concept_sets(*names):
    return probe("concepts", *(real_data() / "commongen" / name for name in names))
