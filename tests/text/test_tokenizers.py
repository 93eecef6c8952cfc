"""spiece.model, and vocab.json with merges.txt, against Transformers."""

import json
import random
import shutil

import pytest
from huggingface_hub import hf_hub_download
from support.programs import ROOT, run
from support.text_probe import AWKWARD, probe, real_entries, real_texts
from transformers import AutoTokenizer

BART, T5 = "facebook/bart-base", "google-t5/t5-small"
TINY_BART, TINY_T5 = str(ROOT / "samples/models/tiny-bart"), str(ROOT / "samples/models/tiny-t5")


def folder_of(model, folder):
    """The model's tokenizer without its tokenizer.json."""
    if model in (TINY_BART, TINY_T5):
        return model
    for name in ["spiece.model"] if model == T5 else ["vocab.json", "merges.txt"]:
        shutil.copy(hf_hub_download(model, name), folder)
    return folder


def assert_equal_ids(model, texts, tmp_path):
    texts = sorted(set(texts))
    theirs = AutoTokenizer.from_pretrained(model)(texts, add_special_tokens=False)["input_ids"]
    ours = probe("encode", folder_of(model, tmp_path), inputs=texts)
    assert [text for text, a, b in zip(texts, ours, theirs, strict=True) if a != b][:5] == []
    return len(texts)


@pytest.mark.parametrize("model", [BART, T5, TINY_BART, TINY_T5])
def test_awkward_text(model, tmp_path):
    assert_equal_ids(model, AWKWARD, tmp_path)


def test_bpe_on_random_text_and_back(tmp_path):
    pieces = [*"ab'st l1.-é\u0301 \n\t\x1c\x85\u00a0\u200b\u2028\ufeff猫🙂\x00", "  ", "'re", "the", "ing"]
    generator = random.Random(1)
    texts = ["".join(generator.choices(pieces, k=generator.randint(1, 20))) for _ in range(5000)]
    assert_equal_ids(BART, texts, tmp_path)
    folder = folder_of(BART, tmp_path)
    assert probe("decode", folder, inputs=probe("encode", folder, inputs=texts)) == texts


@pytest.mark.parametrize("model", [BART, T5])
def test_decoding(model, tmp_path):
    tokenizer = AutoTokenizer.from_pretrained(model)
    generator = random.Random(2)
    limits = [300, len(tokenizer)]
    # Random ids break characters and include special tokens; the last id is beyond the vocabulary.
    cases = [[generator.randrange(generator.choice(limits)) for _ in range(12)] for _ in range(2000)]
    cases += tokenizer(AWKWARD)["input_ids"]
    theirs = tokenizer.batch_decode(cases, skip_special_tokens=True, clean_up_tokenization_spaces=False)
    ours = probe("decode", folder_of(model, tmp_path), inputs=[[*ids, 60000] for ids in cases])
    # SentencePiece drops all leading spaces, and Transformers only the first.
    assert ours == ([text.lstrip(" ") for text in theirs] if model == T5 else theirs)


@pytest.mark.parametrize("model", [TINY_BART, TINY_T5])
def test_special_tokens_in_a_users_text_stay_text(model):
    tokenizer = AutoTokenizer.from_pretrained(model)
    (ids,) = probe("encode", model, inputs=["a </s> <pad> <s> <mask> <extra_id_0>"])
    assert set(ids) & set(tokenizer.all_special_ids) <= {tokenizer.unk_token_id}


@pytest.mark.parametrize("model", [BART, T5])
def test_commongen_and_webnlg(model, tmp_path):
    texts = real_texts() + probe("linearise", inputs=[entry["triples"] for entry in real_entries()])
    # test_tokenizer_json.py gives all of them to the same subword models.
    assert assert_equal_ids(model, texts[::4], tmp_path) > 30_000


@pytest.mark.parametrize(("model", "first"), [(TINY_BART, 512), (TINY_T5, 600)])
def test_added_tokens_json(model, first, tmp_path):
    folder = shutil.copytree(model, tmp_path / "model")
    (folder / "added_tokens.json").write_text(json.dumps({"<R>": first + 1, "<H>": first, "[X]": first + 2}))
    (folder / "special_tokens_map.json").write_text(json.dumps({"additional_special_tokens": ["[X]"]}))
    texts = ["<H> Old Mill <R> location", "a<R>b"]
    theirs = AutoTokenizer.from_pretrained(folder)([*texts, "[X]"], add_special_tokens=False)["input_ids"]
    *ours, special = probe("encode", folder, inputs=[*texts, "[X]"])
    assert ours == theirs[:2] and ours[0][0] == first
    assert theirs[2] == [first + 2] and first + 2 not in special
    assert probe("decode", folder, inputs=[[first, first + 2]]) == ["<H>"]


@pytest.mark.parametrize(
    ("model", "name", "content", "message"),
    [
        (TINY_BART, "merges.txt", "#version: 0.2\nh e\nzz zz\n", "merges.txt:3: this merge's tokens"),
        (TINY_BART, "vocab.json", '{"a": -1}', "the id of 'a'"),
        (TINY_BART, "vocab.json", '{"a": 0}', "no token for byte 0"),
        (TINY_BART, "vocab.json", None, "there is no tokenizer here"),
        (TINY_BART, "added_tokens.json", '{"<H>": 5}', "gives '<H>' the id 5, which is another token's"),
        (TINY_BART, "added_tokens.json", '{"a": 600}', "gives 'a' the id 600, but it has the id"),
        (
            TINY_BART,
            "tokenizer_config.json",
            '{"tokenizer_class": "Qwen2Tokenizer"}',
            "a Qwen2Tokenizer cannot",
        ),
        (TINY_T5, "spiece.model", "version https://git-lfs", "not a SentencePiece model"),
    ],
)
def test_broken_files_are_refused(model, name, content, message, tmp_path):
    folder = shutil.copytree(model, tmp_path / "model")
    (folder / name).unlink(missing_ok=True)
    if content:
        (folder / name).write_text(content)
    assert message in run("text_probe", "encode", folder, expect=2).stderr
