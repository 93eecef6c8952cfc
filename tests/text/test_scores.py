"""`kgtrain score` against the WebNLG 2020 leaderboard and the bert-score package, and `kgtrain extract`."""

import gzip
import json
from collections import defaultdict

import pytest
from support.meteor import meteor_jar
from support.programs import ROOT, real_data, run
from support.text_probe import RELEASE

# BLEU, METEOR, chrF++ and TER, from Table 2 of Guo et al. 2020.
PUBLISHED = {
    "id18-p2": (53.98, 0.417, 0.690, 0.406),
    "id30-osu": (53.54, 0.414, 0.688, 0.416),
    "id30_1-osu": (52.07, 0.413, 0.685, 0.444),
    "id34-fbconvai": (52.67, 0.413, 0.686, 0.423),
    "id5-bt5": (51.74, 0.411, 0.679, 0.435),
    "id35-fbconvai": (51.59, 0.409, 0.681, 0.431),
    "id23-nuig-dsi": (51.74, 0.403, 0.669, 0.417),
    "id2-cuni-ufal": (50.34, 0.398, 0.666, 0.435),
    "id15-dangnt-sgu": (40.73, 0.393, 0.646, 0.511),
    "id28-cyclegt": (44.56, 0.387, 0.637, 0.479),
}
CASES = [
    (
        "Falcon Tower stands in Montréval.",
        ["Falcon Tower is in Montréval.", "Montréval has the Falcon Tower."],
    ),
    ("It has 31 floors, and a roof garden.", ["The tower has 31 floors."]),
    ("", ["A dog catches a ball."]),
]


def call(*arguments, task="webnlg", **options):
    return run("kgtrain", "score", "--task", task, *arguments, **options)


def score(hypotheses, references, *flags, **options):
    return json.loads(call("--hyp", hypotheses, "--ref", references, *flags, "--json", **options).stdout)


def system(name):
    return real_data() / f"webnlg/outputs/rdf2text/{name}.txt.gz"


@pytest.fixture
def files(tmp_path):
    (tmp_path / "hyp").write_text("".join(text + "\n" for text, _ in CASES))
    lines = [json.dumps({"triples": ["a | b | c"], "texts": texts}) for _, texts in CASES]
    (tmp_path / "ref").write_text("\n".join(lines))
    return tmp_path / "hyp", tmp_path / "ref"


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_published_scores(name):
    scores = score(system(name), real_data() / RELEASE, "--pad-references")
    bleu, _, chrf, ter = PUBLISHED[name]
    assert round(scores["bleu"], 2) == bleu
    assert scores["chrf++"] == pytest.approx(chrf, abs=0.001)
    assert scores["ter"] == pytest.approx(ter, abs=0.003)
    sizes = {part: figures["entries"] for part, figures in scores["parts"].items()}
    assert sizes == {"seen": 490, "unseen_entities": 393, "unseen_categories": 896}
    assert "meteor" not in scores and set(scores["missing"]) == {
        "meteor",
        "bertscore",
        "bleurt",
        "entailment",
    }


# By sacreBLEU 2.6, with None for the references that an entry lacks.
def test_bleu_without_padding_is_sacrebleus(tmp_path):
    def bleu(file):
        return score(file, real_data() / RELEASE, "--metrics", "bleu")["bleu"]

    assert bleu(system("id23-nuig-dsi")) == pytest.approx(51.6721, abs=1e-4)
    lines = gzip.decompress(system("id18-p2").read_bytes()).decode().splitlines()
    (tmp_path / "half").write_text("".join(f"{line if i % 2 else ''}\n" for i, line in enumerate(lines)))
    assert bleu(tmp_path / "half") == pytest.approx(20.6139, abs=1e-4)


def test_the_published_meteor_and_a_clear_difference():
    flags = ["--versus", system("id28-cyclegt"), "--metrics", "meteor"]
    scores = score(system("id18-p2"), real_data() / RELEASE, *flags, env={"KGTRAIN_METEOR": meteor_jar()})
    assert scores["meteor"] == pytest.approx(PUBLISHED["id18-p2"][1], abs=0.003)
    assert scores["versus"]["meteor"]["score"] == pytest.approx(PUBLISHED["id28-cyclegt"][1], abs=0.003)
    assert scores["versus"]["meteor"]["p"] < 0.002


def test_the_bootstrap_tells_a_tie_from_a_lead():
    def versus(first, second):
        flags = ["--versus", system(second), "--metrics", "bleu", "--pad-references"]
        return score(system(first), real_data() / RELEASE, *flags)["versus"]["bleu"]

    tie, lead = versus("id5-bt5", "id23-nuig-dsi"), versus("id18-p2", "id2-cuni-ufal")
    assert tie["p"] > 0.9 and tie["low"] < 0 < tie["high"]
    assert lead["p"] < 0.002 and 2 < lead["low"] < 53.98 - 50.34 < lead["high"] < 5


# ReGen (Dognin et al. 2021) reports both.
@pytest.mark.parametrize(
    ("name", "exact"), [("id19-amazon-ai", (0.689, 0.689, 0.690)), ("id7-bt5", (0.682, 0.670, 0.701))]
)
def test_the_published_text_to_graph_scores(name, exact):
    scores = score(
        real_data() / f"webnlg/outputs/text2rdf/{name}.xml.gz", real_data() / RELEASE, task="text-to-graph"
    )
    assert [scores[f"exact_{kind}"] for kind in ("f1", "precision", "recall")] == pytest.approx(
        exact, abs=0.005
    )
    assert scores["strict_f1"] < scores["exact_f1"] < scores["partial_f1"] < scores["type_f1"]
    assert scores["parts"]["seen"]["entries"] == 606


def test_bertscore_equals_the_authors_package(files):
    from bert_score.utils import bert_cos_score_idf, get_model, model2layers
    from transformers import AutoTokenizer

    name = "FacebookAI/roberta-base"
    # The package asks for the space with an argument that Transformers 5 no longer reads.
    tokenizer = AutoTokenizer.from_pretrained(name, add_prefix_space=True)
    model = get_model(name, model2layers["roberta-base"])
    weights = defaultdict(lambda: 1.0, {tokenizer.sep_token_id: 0, tokenizer.cls_token_id: 0})
    theirs = sum(
        bert_cos_score_idf(model, texts, [text] * len(texts), tokenizer, weights, device="cpu").amax(0)
        for text, texts in CASES
        if text  # The package gives an empty text 0.
    )
    ours = score(*files, "--bertscore", name, ranks=2)
    expected = pytest.approx((theirs / len(CASES)).tolist(), abs=1e-5)
    assert [ours[f"bertscore_{kind}"] for kind in ("precision", "recall", "f1")] == expected


def test_the_official_files_and_the_table(files, tmp_path):
    table = call(
        "--hyp", files[0], "--ref", files[1], "--official-files", tmp_path / "out", "--references", 2
    ).stdout
    assert (tmp_path / "out/hypothesis").read_text().split("\n") == [text for text, _ in CASES]
    assert (tmp_path / "out/reference1").read_text().split("\n") == [CASES[0][1][1], "", ""]
    assert [line.split()[0] for line in table.splitlines() if "missing" in line] == [
        "bertscore",
        "bleurt",
        "entailment",
        "meteor",
    ]


def test_unequal_lengths_and_an_absent_meteor_are_errors(files):
    call("--hyp", files[0], "--ref", files[1], "--meteor", files[0].with_name("none.jar"), expect=2)
    files[0].write_text("one line")
    assert "1 lines, but the references have 3" in call("--hyp", files[0], "--ref", files[1], expect=2).stderr


def test_extracted_triples_are_scored(tmp_path):
    graphs = [[["A_&_B_<Ltd>", "founder", "Zoë_Quill"]], [["Falcon_Tower", "floorCount", "31"]]]
    (tmp_path / "ref").write_text("\n".join(json.dumps({"triples": graph}) for graph in graphs))
    (tmp_path / "store").write_text("A_&_B_<Ltd> | founder | Zoë_Quill\n")
    arguments = ["--input", "-", "--store", tmp_path / "store", ROOT / "samples/webnlg/release"]
    texts = "Zoe Quill founded A & B Ltd.\nFalcon Tower has 31 floors.\n"
    log = run("kgtrain", "extract", *arguments, "--output", tmp_path / "hyp", stdin=texts).stderr
    assert "texts that name no stored triple: 1" in log
    scores = score(tmp_path / "hyp", tmp_path / "ref", task="text-to-graph")
    assert (scores["exact_f1"], scores["triple_f1"]) == pytest.approx((1 / 2, 2 / 3))
    chosen = score(tmp_path / "hyp", tmp_path / "ref", "--metrics", "triple,exact_f1", task="text-to-graph")
    assert list(chosen["intervals"]) == ["exact_f1", "triple_f1"]
    lines = run("kgtrain", "extract", *arguments, "--json", stdin=texts).stdout.splitlines()
    assert [json.loads(line)["triples"] for line in lines] == [graphs[0], []]


def test_extract_writes_no_invalid_xml(tmp_path):
    (tmp_path / "store").write_text("Ida | knows\ufffe | Orm\n")
    arguments = ["extract", "--input", "-", "--store", tmp_path / "store"]
    assert "U+FFFE" in run("kgtrain", *arguments, stdin="Ida knows Orm.", expect=2).stderr
    line = json.loads(run("kgtrain", *arguments, "--json", stdin="Ida knows Orm.").stdout)
    assert line["triples"] == [["Ida", "knows\ufffe", "Orm"]]


def test_score_and_extract_take_a_tables_own_columns(tmp_path):
    (tmp_path / "table.csv").write_text(
        "Metal,Bond,Partner,Wording\nCo,binds,Orm,Co binds to the Orm.\nCO,harms,Ida,CO does harm to Ida.\n"
    )
    (tmp_path / "hyp").write_text("Co binds to the Orm.\nCO does harm to Ida.\n")
    columns = ["--columns", "subject=Metal,predicate=Bond,object=Partner,text=Wording"]
    assert score(tmp_path / "hyp", tmp_path / "table.csv", *columns)["bleu"] == pytest.approx(100)
    arguments = ["--input", tmp_path / "hyp", "--store", tmp_path / "table.csv", *columns, "--json"]
    result = run("kgtrain", "extract", *arguments)
    found = [json.loads(line)["triples"] for line in result.stdout.splitlines()]
    assert found == [[["Co", "binds", "Orm"]], [["CO", "harms", "Ida"]]] and "'CO' = 'Co'" in result.stderr
