"""tokenizer.json against the `tokenizers` package: published files, and small ones with every other part."""

import json
import random
import shutil

import pytest
from huggingface_hub import hf_hub_download
from support.programs import ROOT, run
from support.text_probe import AWKWARD, probe, random_texts, real_texts
from tokenizers import AddedToken, Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers

PUBLISHED = ["google-t5/t5-small", "facebook/bart-base", "HuggingFaceTB/SmolLM2-135M"]
SEEDS = ROOT / "tests/fuzz/seeds"
BYTES = [f"<0x{byte:02X}>" for byte in range(256)]
LLAMA_3_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
)
ADDED = [
    AddedToken("<H>", normalized=True),
    AddedToken("<H>a", normalized=False),
    AddedToken("[L]", lstrip=True, normalized=False),
    AddedToken("[R]", rstrip=True, normalized=False),
    AddedToken("word", single_word=True, normalized=False),
    AddedToken("[é猫]", normalized=False),
]


def assert_alike(folder, texts):
    """Their ids, and their text for those ids and for random ones."""
    theirs = Tokenizer.from_file(str(folder / "tokenizer.json"))
    ids = [encoding.ids for encoding in theirs.encode_batch_fast(texts, add_special_tokens=False)]
    ours = probe("encode", folder, inputs=texts)
    assert [text for text, a, b in zip(texts, ours, ids, strict=True) if a != b][:5] == []
    generator = random.Random(2)
    limits = [300, theirs.get_vocab_size() + 9]
    ids += [[generator.randrange(generator.choice(limits)) for _ in range(12)] for _ in range(500)]
    decoded = zip(probe("decode", folder, inputs=ids), theirs.decode_batch(ids), strict=True)
    assert [(a, b) for a, b in decoded if a != b][:5] == []


def published(model, folder):
    shutil.copy(hf_hub_download(model, "tokenizer.json"), folder)
    return folder


@pytest.mark.parametrize("model", PUBLISHED)
def test_random_unicode(model, tmp_path):
    assert_alike(published(model, tmp_path), AWKWARD + random_texts(5000, seed=1))


@pytest.mark.parametrize("model", PUBLISHED)
def test_every_commongen_and_webnlg_text(model, tmp_path):
    texts = real_texts()
    assert len(texts) > 130_000 and sum("ж" in text for text in texts) > 5000
    assert_alike(published(model, tmp_path), texts)


def small_bpe(pre_tokenizer, alphabet=(), extra=(), **options):
    """Learnt from texts like the tested ones, so that its merges apply to them."""
    learner = Tokenizer(models.BPE())
    learner.pre_tokenizer = pre_tokenizer
    trainer = trainers.BpeTrainer(
        vocab_size=500,
        initial_alphabet=list(alphabet),
        limit_alphabet=max(len(alphabet), 40),
        show_progress=False,
    )
    learner.train_from_iterator(random_texts(300, seed=3), trainer)
    model = json.loads(learner.to_str())["model"]
    tokens = dict.fromkeys(["<unk>", *extra, *model["vocab"]])
    vocabulary = {token: index for index, token in enumerate(tokens)}
    tokenizer = Tokenizer(models.BPE(vocabulary, [tuple(pair) for pair in model["merges"]], **options))
    tokenizer.pre_tokenizer = pre_tokenizer
    return tokenizer


def like_llama_3_and_qwen():
    words = pre_tokenizers.Split(Regex(LLAMA_3_WORDS), "isolated")
    to_bytes = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    tokenizer = small_bpe(
        pre_tokenizers.Sequence([words, to_bytes]), alphabet, ["Ġtheing"], ignore_merges=True
    )
    tokenizer.normalizer, tokenizer.decoder = normalizers.NFC(), decoders.ByteLevel()
    return tokenizer


def like_roberta_with_a_prefix_space():
    tokenizer = small_bpe(
        pre_tokenizers.ByteLevel(add_prefix_space=True), pre_tokenizers.ByteLevel.alphabet()
    )
    tokenizer.decoder = decoders.ByteLevel()
    return tokenizer


def like_llama_2():
    tokenizer = small_bpe(pre_tokenizers.Metaspace(), extra=BYTES, unk_token="<unk>", byte_fallback=True)
    tokenizer.pre_tokenizer = None
    tokenizer.normalizer = normalizers.Sequence([normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")])
    steps = [decoders.Replace("▁", " "), decoders.ByteFallback(), decoders.Fuse(), decoders.Strip(" ", 1, 0)]
    tokenizer.decoder = decoders.Sequence(steps)
    return tokenizer


def with_a_space_only_at_the_start():
    words = pre_tokenizers.Metaspace(prepend_scheme="first", split=False)
    tokenizer = small_bpe(words, unk_token="<unk>", fuse_unk=True)
    tokenizer.decoder = decoders.Metaspace(prepend_scheme="first")
    return tokenizer


def unigram_with_byte_fallback():
    generator = random.Random(4)
    pieces = sorted(small_bpe(pre_tokenizers.Metaspace()).get_vocab().keys() - {"<unk>"})
    scores = [(piece, -generator.randint(8, 40) / 4) for piece in [*BYTES[1:], *pieces]]
    tokenizer = Tokenizer(models.Unigram([("<unk>", 0.0), *scores], unk_id=0, byte_fallback=True))
    spaces = normalizers.Replace(Regex(" {2,}"), " ")
    tokenizer.normalizer = normalizers.Sequence([normalizers.NFKC(), normalizers.Strip(left=False), spaces])
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.Digits(), pre_tokenizers.Metaspace(prepend_scheme="never")]
    )
    tokenizer.decoder = decoders.Sequence(
        [decoders.ByteFallback(), decoders.Metaspace(prepend_scheme="never")]
    )
    return tokenizer


@pytest.mark.parametrize(
    "make",
    [
        like_llama_3_and_qwen,
        like_roberta_with_a_prefix_space,
        like_llama_2,
        with_a_space_only_at_the_start,
        unigram_with_byte_fallback,
    ],
)
def test_other_models_parts_with_added_tokens(make, tmp_path):
    tokenizer = make()
    tokenizer.add_special_tokens(["<unk>"])
    tokenizer.add_tokens(ADDED)
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    pieces = [*(token.content for token in ADDED), " theing"]
    assert_alike(tmp_path, AWKWARD + random_texts(2000, seed=5, pieces=pieces))


@pytest.mark.parametrize("invert", [False, True])
@pytest.mark.parametrize(
    "behavior", ["removed", "isolated", "merged_with_previous", "merged_with_next", "contiguous"]
)
def test_every_way_to_split(behavior, invert, tmp_path):
    tokenizer = small_bpe(pre_tokenizers.Digits(), unk_token="<unk>")
    # Metaspace marks the start of each word, so every cut shows.
    cut = pre_tokenizers.Split(Regex(r"[\s.-]|\d+"), behavior, invert)
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([cut, pre_tokenizers.Metaspace()])
    tokenizer.normalizer = normalizers.NFKD() if invert else normalizers.NFD()
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    assert_alike(tmp_path, random_texts(300, seed=6))


@pytest.mark.parametrize("model", PUBLISHED)
def test_special_tokens_in_a_users_text_stay_text(model, tmp_path):
    theirs = Tokenizer.from_file(str(published(model, tmp_path) / "tokenizer.json"))
    special = {id: token.content for id, token in theirs.get_added_tokens_decoder().items() if token.special}
    text = " a ".join(special.values())
    assert set(theirs.encode(text).ids) > special.keys()
    (ids,) = probe("encode", tmp_path, inputs=[text])
    # T5 has no piece for "<".
    assert {special[id] for id in ids if id in special} == ({"<unk>"} if "t5" in model else set())


@pytest.mark.parametrize(
    ("key", "change", "message"),
    [
        ("model", {"type": "WordPiece"}, "the model 'WordPiece' is not supported"),
        ("model", {"dropout": 0.1}, "BPE dropout is not supported"),
        ("model", {"end_of_word_suffix": "</w>"}, "end_of_word_suffix is not supported"),
        ("model", {"merges": ["a b", "b b"]}, "`model.merges[1]` has tokens that are not in the vocabulary"),
        ("model", {"vocab": {"a": 1.5}}, "`model.vocab.a` is not a whole number"),
        ("model", {"vocab": None}, "`model.vocab` is missing"),
        (
            "normalizer",
            {"normalizers": [{"type": "Nmt"}]},
            "'Nmt' is not supported (at `normalizer.normalizers[0]`)",
        ),
        ("normalizer", {"type": "Precompiled", "precompiled_charsmap": "AAAA"}, "is cut short or damaged"),
        ("normalizer", {"type": "Replace", "pattern": {"Regex": "(a"}}, "the regular expression '(a'"),
        ("normalizer", {"type": "Replace", "pattern": {"Regex": r"\h"}}, r"\h in a regular expression"),
        ("normalizer", {"type": "Replace", "pattern": {"Regex": "(a*)*b"}, "content": ""}, "is too slow"),
        (
            "pre_tokenizer",
            {"type": "BertPreTokenizer"},
            "the pre-tokenizer 'BertPreTokenizer' is not supported",
        ),
        ("decoder", {"type": "CTC"}, "the decoder 'CTC' is not supported"),
    ],
)
def test_what_is_broken_or_not_implemented_is_refused_by_name(key, change, message, tmp_path):
    content = json.loads((SEEDS / "bpe-tokenizer.json").read_text())
    content[key] |= change
    (tmp_path / "tokenizer.json").write_text(json.dumps(content))
    error = run("text_probe", "encode", tmp_path, stdin=json.dumps("a" * 40), expect=2).stderr
    assert message in error and "tokenizer.json" in error
