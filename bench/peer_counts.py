"""Counts what Transformers asks of a GPU, by the rules of the simulated one (docs/simulated-gpu.md).

It runs on the CPU, with the fused dropout and attention that CUDA would choose. A training step uses tensors
without values. An operator on a list of tensors, such as fused AdamW, counts as one launch.
"""

import weakref
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch._subclasses import FakeTensorMode
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves
from transformers import AutoConfig, AutoModelForSeq2SeqLM
from workloads import Batch

NO_KERNEL = ("empty", "new_empty", "_unsafe_view", "lift_fresh", "device", "sym_")
READS_VALUES = ("_local_scalar_dense", "nonzero", "equal")
GATHERS = ("embedding", "index_select", "index", "gather")
OVERWRITES = ("copy_", "fill_", "zero_")


def tensors_in(values: Any) -> Iterator[torch.Tensor]:
    return (leaf for leaf in tree_leaves(values) if isinstance(leaf, torch.Tensor))


def touched_bytes(values: Any) -> int:
    """A broadcast dimension counts once."""
    return sum(
        tensor.element_size()
        * torch.Size(size for size, step in zip(tensor.shape, tensor.stride(), strict=True) if step).numel()
        for tensor in tensors_in(values)
    )


def moved_bytes(operator: Any, arguments: tuple[Any, ...], results: Any) -> int:
    name = operator.overloadpacket.__name__
    if name in GATHERS:
        return 2 * touched_bytes(results)
    total = 0 if operator._schema.is_mutable else touched_bytes(results)
    for declared, value in zip(operator._schema.arguments, arguments, strict=False):
        # Fused AdamW declares that it writes the gradients, but does so only to unscale them.
        written = declared.alias_info and declared.alias_info.is_write and declared.name != "grads"
        total += (2 if written and name not in OVERWRITES else 1) * touched_bytes(value)
    return total


class Counter(TorchDispatchMode):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.launches = self.syncs = self.moved_bytes = self.live_bytes = self.peak_bytes = 0
        self.storages: set[int] = set()

    def release(self, key: int, size: int) -> None:
        self.storages.discard(key)
        self.live_bytes -= size

    def track(self, values: Any) -> None:
        for storage in (tensor.untyped_storage() for tensor in tensors_in(values)):
            if id(storage) not in self.storages:
                self.storages.add(id(storage))
                self.live_bytes += storage.nbytes()
                weakref.finalize(storage, self.release, id(storage), storage.nbytes())
        self.peak_bytes = max(self.peak_bytes, self.live_bytes)

    def __torch_dispatch__(self, operator: Any, _: Any, arguments: Any = (), keywords: Any = None) -> Any:
        results = operator(*arguments, **(keywords or {}))
        name = operator.overloadpacket.__name__
        self.track(results)
        if not operator.is_view and not name.startswith(NO_KERNEL):
            self.launches += 1
            self.syncs += name in READS_VALUES
            self.moved_bytes += moved_bytes(operator, arguments, results)
        return results


def fused_dropout(x: torch.Tensor, p: float, training: bool, **_: Any) -> torch.Tensor:
    return torch.native_dropout(x, p, True)[0] if training and p > 0 else x


def fused_attention(
    *operands: torch.Tensor, attn_mask: Any = None, dropout_p: float = 0, is_causal: bool = False, **_: Any
) -> torch.Tensor:
    query, key, value = (operand.to(torch.bfloat16) for operand in operands)
    if attn_mask is not None:
        if attn_mask.dtype == torch.bool:
            attn_mask = torch.where(attn_mask, 0, -torch.inf)
        attn_mask = attn_mask.to(query.dtype).expand(*query.shape[:3], key.shape[2])
    attend = torch.ops.aten._scaled_dot_product_efficient_attention
    return attend(query, key, value, attn_mask, True, dropout_p, is_causal)[0]


class AsOnCuda(TorchFunctionMode):  # type: ignore[misc]
    def __torch_function__(self, function: Any, _: Any, arguments: Any = (), keywords: Any = None) -> Any:
        fused: dict[Any, Callable[..., Any]] = {
            torch.rand: lambda _: 1,  # LayerDrop draws on the host.
            torch.nn.functional.dropout: fused_dropout,
            torch.nn.functional.scaled_dot_product_attention: fused_attention,
        }
        return fused.get(function, function)(*arguments, **(keywords or {}))


def padded(batch: Batch, side: str, dtype: torch.dtype = torch.long) -> torch.Tensor:
    return torch.ones(len(batch), max(len(example[side]) for example in batch), dtype=dtype)


def count_training(model_folder: str, batches: list[Batch]) -> list[dict[str, int]]:
    """Each batch but the first, under bf16 autocast, with clipping and fused AdamW."""
    config = AutoConfig.from_pretrained(model_folder)
    counted = []
    with FakeTensorMode(allow_non_fake_inputs=True), Counter() as counter:
        model = AutoModelForSeq2SeqLM.from_config(config, dtype=torch.float32).train()
        optimizer = torch.optim.AdamW(model.parameters(), fused=True)
        for batch in batches:
            counter.launches = counter.moved_bytes = counter.peak_bytes = 0
            source, mask = padded(batch, "source"), padded(batch, "source", torch.bool)
            with AsOnCuda(), torch.autocast("cpu", torch.bfloat16):
                loss = model(source, mask, labels=padded(batch, "target"), use_cache=False).loss
            loss.backward()
            gradients = [parameter.grad for parameter in model.parameters()]
            torch._foreach_mul_(gradients, 1 / torch.stack(torch._foreach_norm(gradients)).norm())
            optimizer.step()
            del gradients
            optimizer.zero_grad()
            counted.append(
                {
                    "tokens": sum(len(example["source"]) + len(example["target"]) for example in batch),
                    "launches": counter.launches,
                    "moved_bytes": counter.moved_bytes,
                    "peak_bytes": counter.peak_bytes,
                    "state_bytes": 16 * model.num_parameters(),
                }
            )
    return counted[1:]


def count_beam_step(model_folder: str, inputs: int, beams: int, steps: int) -> dict[str, int]:
    """As tests/simulated_gpu/counting/count_beam_steps.cpp does."""
    torch.manual_seed(1)
    model = AutoModelForSeq2SeqLM.from_config(AutoConfig.from_pretrained(model_folder)).eval()
    source = torch.full((inputs, 5), 7)
    counters = []
    for tokens in (steps, 2 * steps):
        with Counter() as counter:
            texts = model.generate(source, num_beams=beams, max_new_tokens=tokens, early_stopping=True)
        if texts.shape[1] != 1 + tokens:
            raise RuntimeError("the search ended early")
        counters.append(counter)
    shorter, longer = counters
    return {
        "launches": (longer.launches - shorter.launches) // steps,
        "syncs": (longer.syncs - shorter.syncs) // steps,
    }
