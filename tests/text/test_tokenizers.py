"""Both tokenizers against Transformers'."""

import json
import random
import shutil

import pytest
from support.programs import ROOT, run
from support.text_probe import probe, real_concept_sets, real_entries
from transformers import AutoTokenizer

BART, T5 = "facebook/bart-base", "google-t5/t5-small"
TINY_BART, TINY_T5 = str(ROOT / "samples/models/tiny-bart"), str(ROOT / "samples/models/tiny-t5")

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


def folder_of(model):
    return json.loads(run("weights_probe", model, "description").stdout)["folder"]


def assert_equal_ids(model, texts):
    texts = sorted(set(texts))
    theirs = AutoTokenizer.from_pretrained(model)(texts, add_special_tokens=False)["input_ids"]
    ours = probe("encode", folder_of(model), inputs=texts)
    assert [text for text, a, b in zip(texts, ours, theirs, strict=True) if a != b][:5] == []
    return len(texts)


@pytest.mark.parametrize("model", [BART, T5, TINY_BART, TINY_T5])
def test_awkward_text(model):
    assert_equal_ids(model, AWKWARD)


def test_bpe_on_random_text_and_back():
    pieces = [*"ab'st l1.-é\u0301 \n\t\x1c\x85\u00a0\u200b\u2028\ufeff猫🙂\x00", "  ", "'re", "the", "ing"]
    generator = random.Random(1)
    texts = ["".join(generator.choices(pieces, k=generator.randint(1, 20))) for _ in range(5000)]
    assert_equal_ids(BART, texts)
    folder = folder_of(BART)
    assert probe("decode", folder, inputs=probe("encode", folder, inputs=texts)) == texts


@pytest.mark.parametrize("model", [BART, T5])
def test_decoding(model):
    tokenizer = AutoTokenizer.from_pretrained(model)
    generator = random.Random(2)
    limits = [300, len(tokenizer)]
    # Random ids break characters and include special tokens; the last id is beyond the vocabulary.
    cases = [[generator.randrange(generator.choice(limits)) for _ in range(12)] for _ in range(2000)]
    cases += tokenizer(AWKWARD)["input_ids"]
    theirs = tokenizer.batch_decode(cases, skip_special_tokens=True, clean_up_tokenization_spaces=False)
    ours = probe("decode", folder_of(model), inputs=[[*ids, 60000] for ids in cases])
    # SentencePiece drops all leading spaces, and Transformers only the first.
    assert ours == ([text.lstrip(" ") for text in theirs] if model == T5 else theirs)


@pytest.mark.parametrize("model", [TINY_BART, TINY_T5])
def test_special_tokens_in_a_users_text_stay_text(model):
    tokenizer = AutoTokenizer.from_pretrained(model)
    (ids,) = probe("encode", model, inputs=["a </s> <pad> <s> <mask> <extra_id_0>"])
    assert set(ids) & set(tokenizer.all_special_ids) <= {tokenizer.unk_token_id}


@pytest.mark.parametrize("model", [BART, T5])
def test_every_commongen_and_webnlg_text(model):
    sets = [
        *real_concept_sets("commongen.train.src.txt.gz", "commongen.train.tgt.txt.gz"),
        *real_concept_sets("commongen.dev.jsonl.gz"),
        *real_concept_sets("commongen.test_noref.jsonl"),
    ]
    entries = real_entries()
    texts = [text["text"] for entry in entries for text in entry["texts"]]
    texts += probe("fold", inputs=texts) + probe("linearise", inputs=[entry["triples"] for entry in entries])
    texts += [sentence for item in sets for sentence in item["sentences"]]
    texts += [" " + concept for item in sets for concept in item["concepts"]]
    assert assert_equal_ids(model, texts) > 120_000


@pytest.mark.parametrize(
    ("model", "name", "content", "message"),
    [
        (TINY_BART, "merges.txt", "#version: 0.2\nh e\nzz zz\n", "merges.txt:3: this merge's tokens"),
        (TINY_BART, "vocab.json", '{"a": -1}', "the id of 'a'"),
        (TINY_BART, "vocab.json", '{"a": 0}', "no token for byte 0"),
        (TINY_BART, "vocab.json", None, "there is no tokenizer here"),
        (TINY_T5, "spiece.model", "version https://git-lfs", "not a SentencePiece model"),
    ],
)
def test_broken_files_are_refused(model, name, content, message, tmp_path):
    folder = shutil.copytree(model, tmp_path / "model")
    (folder / name).unlink()
    if content:
        (folder / name).write_text(content)
    assert message in run("text_probe", "encode", folder, expect=2).stderr
