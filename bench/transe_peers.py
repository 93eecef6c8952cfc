"""TransE in plain PyTorch, PyKEEN and PyTorch-BigGraph. Each trains without end and yields its progress."""

import logging
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from contenders import CORES
from torch.nn.functional import logsigmoid

BATCH = 1024
MARGIN = {1: 9.0, 2: 12.0}
# The peers' rates are usual ones, not tuned. Adam's is a share of the deviation of the rows' first values.
ADAM_RATE = 0.06
BIGGRAPH_RATE = 0.1


@dataclass(frozen=True)
class Shape:
    dimensions: int
    norm: int
    negatives: int

    def __str__(self) -> str:
        return f"{self.dimensions} dimensions, L{self.norm}, {self.negatives} negatives"

    @property
    def initial_bound(self) -> float:
        return float((MARGIN[self.norm] + 2) / self.dimensions ** (1 / self.norm))


@dataclass
class Progress:
    positives: int
    seconds: float
    entities: torch.Tensor
    # By relation: what to add to a head to find its tail, and to a tail to find its head.
    to_tail: torch.Tensor
    to_head: torch.Tensor


def timed_steps(
    triples: torch.Tensor, loss_of: Callable[[torch.Tensor], torch.Tensor], tables: list[torch.Tensor]
) -> Iterator[Progress]:
    for table in tables:
        table.requires_grad_()
    optimizer = torch.optim.Adam(tables, ADAM_RATE * float(tables[0].detach().std()), fused=True)
    while True:
        start = time.monotonic()
        optimizer.zero_grad()
        loss_of(triples[torch.randint(len(triples), (BATCH,))]).backward()
        optimizer.step()
        entities, relations = (table.detach() for table in tables)
        yield Progress(BATCH, time.monotonic() - start, entities, relations, -relations)


def counts(triples: torch.Tensor) -> tuple[int, int]:
    return int(triples[:, [0, 2]].max()) + 1, int(triples[:, 1].max()) + 1


def plain(triples: torch.Tensor, shape: Shape, entity_count: int) -> Iterator[Progress]:
    """Each positive has negatives of its own, for its head or its tail."""
    bound, margin = shape.initial_bound, MARGIN[shape.norm]
    entities, relations = (
        torch.empty(rows, shape.dimensions).uniform_(-bound, bound)
        for rows in (entity_count, counts(triples)[1])
    )
    look_up = torch.nn.functional.embedding

    def loss_of(batch: torch.Tensor) -> torch.Tensor:
        sign = 1 if torch.rand(1) < 0.5 else -1
        kept, relation, replaced = (batch if sign > 0 else batch.flip(1)).T
        answers = torch.cat([replaced[:, None], torch.randint(entity_count, (BATCH, shape.negatives))], 1)
        point = look_up(kept, entities) + sign * look_up(relation, relations)
        scores = margin - (point[:, None] - look_up(answers, entities)).norm(shape.norm, dim=-1)
        negative = (scores[:, 1:].detach().softmax(1) * logsigmoid(-scores[:, 1:])).sum(1)
        return -(logsigmoid(scores[:, 0]) + negative).mean() / 2

    return timed_steps(triples, loss_of, [entities, relations])


def pykeen(triples: torch.Tensor, shape: Shape, entity_count: int) -> Iterator[Progress]:
    """Its model, sampler and loss, without the progress bars and bookkeeping of its training loop."""
    from pykeen.losses import NSSALoss
    from pykeen.models import TransE
    from pykeen.sampling import BasicNegativeSampler
    from pykeen.triples import CoreTriplesFactory

    factory = CoreTriplesFactory.create(triples, entity_count, counts(triples)[1])
    loss = NSSALoss(margin=MARGIN[shape.norm])
    model = TransE(
        triples_factory=factory,
        embedding_dim=shape.dimensions,
        scoring_fct_norm=shape.norm,
        entity_constrainer=None,
        loss=loss,
        random_seed=1,
    )
    tables = [
        next(table[0].parameters())
        for table in (model.entity_representations, model.relation_representations)
    ]
    for table in tables:
        torch.nn.init.uniform_(table, -shape.initial_bound, shape.initial_bound)
    sampler = BasicNegativeSampler(
        mapped_triples=triples, num_entities=entity_count, num_negs_per_pos=shape.negatives
    )

    def loss_of(batch: torch.Tensor) -> torch.Tensor:
        negatives, _ = sampler.sample(batch)
        negative_scores = model.score_hrt(negatives.view(-1, 3)).view(BATCH, -1)
        return loss.process_slcwa_scores(model.score_hrt(batch), negative_scores, num_entities=entity_count)

    return timed_steps(triples, loss_of, tables)


class EpochSeconds(logging.Handler):
    """BigGraph's own figure for its compute time, which leaves out loading and saving."""

    seconds = 0.0

    def emit(self, record: logging.LogRecord) -> None:
        if found := re.search(r"Processed \d+ edges in ([\d.]+) s", record.getMessage()):
            self.seconds = float(found[1])


def biggraph_settings(folder: Path, shape: Shape) -> dict[str, Any]:
    return {
        "entity_path": str(folder),
        "edge_paths": [str(folder / "edges")],
        "checkpoint_path": str(folder / "model"),
        "entities": {"all": {"num_partitions": 1}},
        "relations": [{"name": "all", "lhs": "all", "rhs": "all", "operator": "translation"}],
        "dynamic_relations": True,
        "dimension": shape.dimensions,
        "global_emb": False,
        "comparator": "l2",
        "loss_fn": "softmax",
        "lr": BIGGRAPH_RATE,
        "batch_size": BATCH,
        "num_batch_negs": 0,
        # It replaces both ends of every positive.
        "num_uniform_negs": shape.negatives // 2,
        "num_epochs": 10_000,
        "eval_fraction": 0,
        "hogwild_delay": 0,
        "workers": CORES,
    }


def biggraph(triples: torch.Tensor, shape: Shape, entity_count: int) -> Iterator[Progress]:
    """L2 only. It shares negatives too, and learns a relation's two directions apart."""
    import h5py
    from torchbiggraph.config import parse_config
    from torchbiggraph.model import make_model
    from torchbiggraph.train import train_and_report_stats
    from torchbiggraph.types import Side

    clock = EpochSeconds()
    logging.getLogger("torchbiggraph").addHandler(clock)
    logging.getLogger("torchbiggraph").setLevel(logging.INFO)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "entity_count_all_0.txt").write_text(f"{entity_count}\n")
        (folder / "dynamic_rel_count.txt").write_text(f"{counts(triples)[1]}\n")
        (folder / "edges").mkdir()
        with h5py.File(folder / "edges/edges_0_0.h5", "w") as edges:
            edges.attrs["format_version"] = 1
            edges["lhs"], edges["rel"], edges["rhs"] = triples.T.numpy()
        config = parse_config(biggraph_settings(folder, shape))
        model = make_model(config)
        for _ in train_and_report_stats(config, model):
            shifts = (side[0].translations.detach() for side in (model.lhs_operators, model.rhs_operators))
            yield Progress(
                len(triples), clock.seconds, model.get_embeddings("all", Side.LHS).detach(), *shifts
            )


PEERS = {"plain PyTorch": plain, "PyKEEN": pykeen, "PyTorch-BigGraph": biggraph}
