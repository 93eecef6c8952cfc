"""Calls text_probe."""

import functools
import json
import random
import unicodedata

from support.programs import real_data, run

RELEASE = "webnlg/webnlg-v3.0-en.tar.gz"
ENRICHED = "webnlg/webnlg-enriched-v1.5-en.tar.gz"
RUSSIAN = "webnlg/webnlg-v3.0-ru.tar.gz"

AWKWARD = [
    "",
    " ",
    " word",
    "  two  spaces   and a tail  ",
    "tab\there\nnew line\r\n\n end",
    "it's I'll they'RE 'tis ''s o'clock",
    "3.14 1,000 ½ ² Ⅷ ٣",
    "Ångström naïve Ærø ıß café",
    "日本語のテキスト 한국어 Ελληνικά Русский עברית",
    "🙂 🇩🇰 a\u00a0b\u2003c\u3000d",
    "<H> a <R> b <T> {c} \\ ~^`",
    "Equally likely splits: 2700000000000 and 71000000.0",
    "a" * 3000,
]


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


@functools.cache
def real_texts():
    """Every text and name of WebNLG, in English and Russian, and every sentence and concept of CommonGen."""
    entries = real_entries()
    for split in ("train", "dev", "test"):
        entries += probe("split", real_data() / RUSSIAN, split, "ru")
    sets = [
        *real_concept_sets("commongen.train.src.txt.gz", "commongen.train.tgt.txt.gz"),
        *real_concept_sets("commongen.dev.jsonl.gz"),
        *real_concept_sets("commongen.test_noref.jsonl"),
    ]
    texts = {text["text"] for entry in entries for text in entry["texts"]}
    texts |= {name for entry in entries for triple in entry["triples"] for name in triple.values()}
    texts |= {sentence for item in sets for sentence in item["sentences"]}
    return sorted(texts | {" " + concept for item in sets for concept in item["concepts"]})


def random_texts(count, seed, pieces=()):
    """Mixtures of what tokenizers treat specially, of `pieces`, and of any other characters."""
    generator = random.Random(seed)
    tricky = [
        *"ab'stſ L1٣².-&#;<▁é\u0301\u0323ﬁ\n\r\t\x1c\x85\xa0\u200b\u200d\u2028\ufeff\ufffd猫ж🙂\x00\x04"
    ]
    tricky += [" ", " ", " ", "  ", "\r\n", "'re", "'LL", "the", "ing", "2024", "&#60;", *pieces]
    # Unicode 3.2 and emoji: ICU and `tokenizers` have different versions, and disagree on the newest.
    known = [c for c in map(chr, range(0x30000)) if unicodedata.ucd_3_2_0.category(c) not in ("Cn", "Cs")]
    pools = [tricky, tricky, tricky, known[:0x3000], known, [chr(code) for code in range(0x1F300, 0x1F5FF)]]
    return [
        "".join(generator.choice(generator.choice(pools)) for _ in range(generator.randint(1, 20)))
        for _ in range(count)
    ]
