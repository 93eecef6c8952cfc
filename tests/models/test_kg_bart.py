"""KG-BART against plain BART and against a transcription of its equations."""

import random

import pytest
import torch
from support.kg_bart_equations import Equations
from support.models import assert_same_gradients, probe, relative_error, roughen, under
from transformers import BartConfig, BartForConditionalGeneration

WIDTH = 16
CONFIG = BartConfig(
    vocab_size=50,
    d_model=WIDTH,
    encoder_layers=4,
    decoder_layers=3,
    encoder_ffn_dim=24,
    decoder_ffn_dim=24,
    encoder_attention_heads=2,
    decoder_attention_heads=4,
    init_std=0.2,
)
GRAFT = {"encoder": True, "decoder": True, "graft": True}


def make_example(lengths, with_neighbours):
    """Concepts of these token counts; some lack an entity (-1) or neighbours."""
    source, concepts = [0], []
    for length in lengths:
        neighbours = [[random.randrange(9), random.randrange(3)] for _ in range(random.choice([0, 1, 5]))]
        entity = random.randrange(-1, 9)
        concepts.append({"begin": len(source), "length": length, "entity": entity, "neighbours": neighbours})
        source += random.choices(range(4, 50), k=length)
    target = [0, *random.choices(range(4, 50), k=random.randrange(1, 8)), 2]
    return {
        "source": [*source, 2],
        "target": target,
        "concepts": concepts,
        "with_neighbours": with_neighbours,
    }


def make_job(folder, with_neighbours=True):
    random.seed(0)
    torch.manual_seed(0)
    roughen(BartForConditionalGeneration(CONFIG)).save_pretrained(folder / "model")
    sets = [[1, 2, 3], [1], [4, 1, 1, 2, 5, 1, 1], [2, 2]]
    examples = [make_example(lengths, with_neighbours) for lengths in sets]
    examples[0]["concepts"][0]["entity"] = -1

    def table(rows):
        return [*torch.randn(rows, WIDTH).tolist(), [0.0] * WIDTH]

    return {"model": folder / "model", "examples": examples, "entities": table(9), "relations": table(3)}


@pytest.mark.parametrize("precision", ["fp32", "bf16"])
def test_untrained_graft_equals_bart(precision, tmp_path):
    job = make_job(tmp_path) | {"precision": precision}
    assert torch.equal(probe(tmp_path, **job, graph=GRAFT)["logits"], probe(tmp_path, **job)["logits"])


@pytest.mark.parametrize(
    ("graph", "with_neighbours", "operators"),
    [
        (GRAFT, True, "tuned"),
        (GRAFT, True, "plain"),
        (GRAFT, False, "tuned"),
        (GRAFT | {"graft": False}, True, "tuned"),
        (GRAFT | {"encoder": False}, True, "tuned"),
        (GRAFT | {"decoder": False}, True, "tuned"),
    ],
)
def test_forward_and_backward_follow_the_equations(graph, with_neighbours, operators, tmp_path):
    job = make_job(tmp_path, with_neighbours)
    examples = job["examples"]
    ours = probe(
        tmp_path,
        **job,
        env={"KGTRAIN_OPERATORS": operators},
        graph=graph,
        random_graph=True,
        weights=True,
        gradients=True,
        batches=[[0, 1, 2, 3]],
        max_tokens=6,
    )
    weights = {name: value.double().requires_grad_() for name, value in under("model/", ours).items()}
    tables = [torch.tensor(job[name], dtype=torch.double) for name in ("entities", "relations")]
    equations = Equations(weights, CONFIG, graph, *tables)

    logits = torch.cat([equations.logits(example) for example in examples])
    assert relative_error(ours["logits"], logits) < 1e-5
    labels = torch.tensor([token for example in examples for token in example["target"]])
    torch.nn.functional.cross_entropy(logits, labels).backward()
    expected = {name: torch.zeros_like(w) if w.grad is None else w.grad for name, w in weights.items()}
    assert_same_gradients(under("gradients/", ours), expected)

    # The cache changes nothing: each greedy token is the best one given those before it.
    for index, example in enumerate(examples):
        written = ours[f"greedy/{index}"].tolist()
        assert equations.logits(example | {"target": written}).argmax(1).tolist()[1:] == written[1:]
        # Nor does moving it between beams.
        written = ours[f"last_beam/{index}"]
        chances = equations.logits(example | {"target": written.tolist()}).log_softmax(1)
        score = chances.gather(1, written[:, None])[1:].sum().item() / len(written)
        assert ours[f"last_score/{index}"].item() == pytest.approx(score, rel=1e-4)


def test_a_loss_does_not_depend_on_batch_mates(tmp_path):
    job = make_job(tmp_path)
    ours = probe(tmp_path, **job, graph=GRAFT, random_graph=True)
    targets = [torch.tensor(example["target"]) for example in job["examples"]]
    together = [
        torch.nn.functional.cross_entropy(logits, target, reduction="sum").item()
        for logits, target in zip(
            ours["logits"].split([len(target) for target in targets]), targets, strict=True
        )
    ]
    assert ours["losses_alone"].tolist() == pytest.approx(together, rel=1e-5)
