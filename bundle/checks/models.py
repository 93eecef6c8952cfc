"""Published models' shapes, to be filled with random weights: no trained ones fit in the bundle."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SHIPPED = Path(__file__).resolve().parents[1] / "share/kgtrain"


@dataclass(frozen=True)
class Model:
    name: str
    sample: str  # The tiny model that gives the tokenizer, and the settings that `shape` leaves alone.
    shape: dict[str, Any]
    # The ranges of an example's tokens, about as in the paper's data set.
    source_tokens: tuple[int, int]
    target_tokens: tuple[int, int]

    @property
    def sample_folder(self) -> Path:
        return SHIPPED / "samples/models" / self.sample

    def write(self, parent: Path) -> Path:
        folder = parent / self.name
        shutil.copytree(self.sample_folder, folder)
        config = folder / "config.json"
        config.write_text(json.dumps(json.loads(config.read_text()) | self.shape))
        return folder


def t5(name: str, width: int, layers: int) -> Model:
    shape = {
        "vocab_size": 32128,
        "d_model": width,
        "d_ff": 4 * width,
        "d_kv": 64,
        "num_heads": width // 64,
        "num_layers": layers,
        "num_decoder_layers": layers,
    }
    return Model(name, "tiny-t5", shape, source_tokens=(20, 115), target_tokens=(10, 55))


def bart(name: str, width: int, layers: int) -> Model:
    shape = {"vocab_size": 50265, "d_model": width, "max_position_embeddings": 1024}
    for stack in ("encoder", "decoder"):
        shape |= {
            f"{stack}_layers": layers,
            f"{stack}_ffn_dim": 4 * width,
            f"{stack}_attention_heads": width // 64,
        }
    return Model(name, "tiny-bart", shape, source_tokens=(5, 8), target_tokens=(8, 21))


T5_LARGE = t5("T5-large", 1024, 24)
T5_SMALL = t5("T5-small", 512, 6)
BART_LARGE = bart("BART-large", 1024, 12)
BART_BASE = bart("BART-base", 768, 6)
