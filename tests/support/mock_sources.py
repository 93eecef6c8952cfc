"""A mirror of the data sets' hosts and a model hub, on loopback, with the samples as their content."""

import gzip
import hashlib
import io
import json
import re
import tarfile
import zipfile
from urllib.parse import quote, unquote

from transformers import AutoConfig, AutoModelForMaskedLM, AutoModelForSeq2SeqLM

from support.mock_hub import COMMIT, MockHub, _send
from support.programs import ROOT
from support.tiny_models import save_decoder_for_samples

SAMPLES = ROOT / "samples"
CONCEPTNET = "s3.amazonaws.com/conceptnet/downloads/2019/edges/conceptnet-assertions-5.7.0.csv.gz"
COMMONGEN = "storage.googleapis.com/huggingface-nlp/datasets/common_gen/commongen_data.zip"
CAPTIONS = "raw.githubusercontent.com/multi30k/dataset/a3d2e0d26b56/data/task2/raw"
GLOVE = "nlp.stanford.edu/data/glove.6B.zip"
WORDNET = "wordnetcode.princeton.edu/3.0/WordNet-3.0.tar.gz"
WEBNLG = "gitlab.com/shimorina/webnlg-dataset/-/archive/master/webnlg-dataset-master.zip"
ENRICHED = "github.com/ThiagoCF05/webnlg/archive/711a8ca37eff.zip"
OPENKE = "raw.githubusercontent.com/thunlp/OpenKE/64c4ec8157ab/benchmarks"
MODEL_CARD = b"---\nlanguage: en\nlicense: apache-2.0\ntags:\n- a\n---\nlicense: no\n"


class MockSources(MockHub):
    """`files` are by HOST/PATH or OWNER/MODEL/FILE. Each is redirected to the faulty store."""

    def environment(self, cache):
        return {
            "KGTRAIN_DATA_MIRROR": self.url() + "/",
            "HF_ENDPOINT": self.url(),
            "HF_HUB_CACHE": str(cache),
            "HF_HUB_OFFLINE": "",
            "HF_TOKEN": "",
            "no_proxy": "127.0.0.1,localhost",
        }

    def _answer_as_hub(self, request, _):
        path = re.sub("/resolve/[^/]+/", "/", request.path)[1:]
        if path not in self.files:
            return _send(request, 404)
        headers = {
            "X-Repo-Commit": COMMIT,
            "X-Linked-Etag": hashlib.sha256(self.files[path]).hexdigest(),
            "Location": f"{self.url('store')}/{quote(path, safe='')}",
        }
        return _send(request, 302, b"Moved", headers)

    def _answer_as_store(self, request, file):
        super()._answer_as_store(request, unquote(file))


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, body in members.items():
            archive.writestr(name, body)
    return buffer.getvalue()


def tarred(members):
    """A member whose content is a string is a link to it."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, body in members.items():
            entry = tarfile.TarInfo(name)
            if isinstance(body, str):
                entry.type, entry.linkname, body = tarfile.SYMTYPE, body, b""
            entry.size = len(body)
            archive.addfile(entry, io.BytesIO(body))
    return buffer.getvalue()


def members(folder, prefix):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {f"{prefix}{path.relative_to(folder)}": path.read_bytes() for path in files}


def wordnet_members():
    exceptions = {f"WordNet-3.0/dict/{kind}.exc": b"geese goose\n" for kind in ("noun", "verb", "adj", "adv")}
    return members(SAMPLES / "wordnet", "WordNet-3.0/dict/") | exceptions


def webnlg(sample, wanted, other):
    """A repository: the wanted release, with its dev split as test too, beside one that is not to be read."""
    files = members(SAMPLES / sample, wanted) | members(SAMPLES / sample / "dev", wanted + "test/")
    return zipped(files | {f"{other}{split}/1.xml": b"not XML" for split in ("train", "dev", "test")})


def openke(benchmark):
    def counted(lines):
        return "\n".join([str(len(lines)), *lines, ""]).encode()

    triples = [f"{head} {(head + step) % 50} {step - 1}" for head in range(50) for step in (1, 2, 3)]
    files = {
        "entity2id.txt": [f"e{index}\t{index}" for index in range(50)],
        "relation2id.txt": [f"r{index}\t{index}" for index in range(3)],
        "train2id.txt": [triple for index, triple in enumerate(triples) if index % 10 > 1],
        "valid2id.txt": triples[::10],
        "test2id.txt": triples[1::10],
    }
    return {f"{OPENKE}/{benchmark}/{name}": counted(lines) for name, lines in files.items()}


def captions():
    rows = map(json.loads, (SAMPLES / "commongen/commongen.train.jsonl").read_text().splitlines())
    lines = [text + "\n" for row in rows for text in row["scene"]]
    return {f"{CAPTIONS}/train.{n + 1}.en.gz": gzip.compress("".join(lines[n::5]).encode()) for n in range(5)}


def data_sets():
    commongen = members(SAMPLES / "commongen", "")
    sets = [json.loads(line)["concept_set"] for line in commongen["commongen.dev.jsonl"].splitlines()]
    commongen["commongen.test_noref.jsonl"] = "".join(f'{{"concept_set": "{one}", }}\n' for one in sets)
    vectors = (SAMPLES / "glove/vectors.txt").read_bytes()
    return {
        CONCEPTNET: gzip.compress((SAMPLES / "conceptnet/assertions.csv").read_bytes()),
        COMMONGEN: zipped(commongen),
        **captions(),
        GLOVE: zipped({f"glove.6B.{width}d.txt": vectors for width in (50, 100, 200, 300)}),
        WORDNET: tarred(wordnet_members()),
        WEBNLG: webnlg("webnlg/release", "master/release_v3.0/en/", "master/release_v3.0/ru/"),
        ENRICHED: webnlg("webnlg/enriched", "webnlg/data/v1.5/en/", "webnlg/data/v1.4/en/"),
        **{
            f"s3.amazonaws.com/commensenseqa/{split}_rand_split.jsonl": (
                SAMPLES / f"commonsenseqa/{split}.jsonl"
            ).read_bytes()
            for split in ("train", "dev")
        },
        **openke("FB15K237"),
        **openke("WN18RR"),
    }


def models(scratch):
    """Tiny models under the names that the shipped configurations use."""
    names = {
        "tiny-bart": ["facebook/bart-base", "facebook/bart-large"],
        "tiny-t5": ["google-t5/t5-small", "google-t5/t5-large"],
        "tiny-roberta": ["FacebookAI/roberta-base", "FacebookAI/roberta-large"],
    }
    files = {}
    for sample, aliases in names.items():
        folder = SAMPLES / "models" / sample
        kind = AutoModelForMaskedLM if "roberta" in sample else AutoModelForSeq2SeqLM
        config = AutoConfig.from_pretrained(folder)
        if sample == "tiny-bart":
            config.encoder_layers = 3  # As many as kg-bart-small.yaml keeps.
        kind.from_config(config).save_pretrained(scratch / sample)
        for name in aliases:
            files |= members(folder, name + "/") | members(scratch / sample, name + "/")
            files[name + "/README.md"] = MODEL_CARD
    decoder = save_decoder_for_samples(scratch / "decoder")
    (decoder / "README.md").write_bytes(MODEL_CARD)
    return files | members(decoder, "HuggingFaceTB/SmolLM2-135M/")
