"""The peer: Transformers and PyTorch on the batches of a JSON job, started by mpirun as we are.

The job's setting is `single`, `ddp` or `fsdp2`, with `+packed` for a decoder's examples in one row and
`+compile` for torch.compile. Prints each step's seconds, the peak memory and the matrix rate, as
bench/train_steps.cpp does.
"""

import json
import os
import resource
import sys
import time
from pathlib import Path
from typing import Any

import torch
import torch.distributed as dist
from torch.distributed.fsdp import MixedPrecisionPolicy, fully_shard
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM

RANK = int(os.environ["OMPI_COMM_WORLD_RANK"])
RANKS = int(os.environ["OMPI_COMM_WORLD_SIZE"])


def layers_of(model: Any) -> list[Any]:
    return [module for module in model.modules() if type(module).__name__.endswith(("T5Block", "coderLayer"))]


def add_ballast(model: Any, parameters: int) -> None:
    """Transformers has no KG-BART. For a memory figure, square matrices stand in for its graph layers."""
    width = model.config.d_model
    stacks = [model.get_encoder().layers, model.get_decoder().layers]
    upper = [layer for stack in stacks for layer in stack[len(stack) // 2 :]]
    for layer in upper:
        count = round(parameters / len(upper) / width**2)
        layer.final_layer_norm = torch.nn.Sequential(
            *(torch.nn.Linear(width, width, bias=False) for _ in range(count)), layer.final_layer_norm
        )


class TargetLoss(torch.nn.Module):  # type: ignore[misc]  # The linters' environment lacks PyTorch.
    """A decoder that computes logits only where there is a label. Its own loss takes them everywhere."""

    def __init__(self, job: dict[str, Any], dtype: torch.dtype) -> None:
        super().__init__()
        # Frozen weights need no fp32 copy.
        self.model = AutoModelForCausalLM.from_pretrained(
            job["model"], dtype=dtype if "lora" in job else torch.float32
        )
        if lora := job.get("lora"):
            import peft  # A GPU host's own Python may lack it.

            peft.get_peft_model(
                self.model,
                peft.LoraConfig(r=lora["rank"], lora_alpha=lora["alpha"], target_modules="all-linear"),
            )

    def forward(self, labels: torch.Tensor, **inputs: Any) -> Any:
        states = self.model.model(**inputs).last_hidden_state
        logits = self.model.lm_head(states[labels >= 0])
        return {"loss": torch.nn.functional.cross_entropy(logits.float(), labels[labels >= 0])}


def is_decoder(job: dict[str, Any]) -> bool:
    return not AutoConfig.from_pretrained(job["model"]).is_encoder_decoder


def build_model(job: dict[str, Any], device: torch.device, dtype: torch.dtype) -> Any:
    setting = job["setting"]
    if "parameters" in job:
        # For peak memory: built without storage, so that no rank ever holds the whole model.
        with torch.device("meta"):
            model = AutoModelForSeq2SeqLM.from_config(
                AutoConfig.from_pretrained(job["model"]), dtype=torch.float32
            )
            if model.config.model_type == "bart":
                add_ballast(model, job["parameters"] - model.num_parameters())
    elif is_decoder(job):
        model = TargetLoss(job, dtype).to(device)
    elif job.get("pretrained", True):
        model = AutoModelForSeq2SeqLM.from_pretrained(job["model"], dtype=torch.float32).to(device)
    else:
        with device:
            model = AutoModelForSeq2SeqLM.from_config(
                AutoConfig.from_pretrained(job["model"]), dtype=torch.float32
            )
    model.train()
    if setting.endswith("+compile"):
        for layer in layers_of(model):
            layer.compile(dynamic=True)
    if setting.startswith("fsdp2"):
        mesh = dist.device_mesh.init_device_mesh(device.type, (RANKS,))
        for module in [*layers_of(model), model]:
            fully_shard(module, mesh=mesh, mp_policy=MixedPrecisionPolicy(dtype, reduce_dtype=torch.float32))
    if "parameters" in job:
        model.to_empty(device=device)
        with torch.no_grad():
            for buffer in model.buffers():
                buffer.zero_()
            for parameter in model.parameters():
                parameter.to_local().normal_(0, 0.02)
    if setting.startswith("ddp"):
        return torch.nn.parallel.DistributedDataParallel(
            model, gradient_as_bucket_view=True, broadcast_buffers=False
        )
    return model


def collate(examples: list[dict[str, list[int]]], device: torch.device) -> dict[str, torch.Tensor]:
    def pad(key: str, value: int) -> torch.Tensor:
        rows = [torch.tensor(example[key]) for example in examples]
        return torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=value).to(device)

    source = pad("source", -1)
    return {"input_ids": source.clamp(min=0), "attention_mask": source >= 0, "labels": pad("target", -100)}


def collate_prompts(
    examples: list[dict[str, list[int]]], device: torch.device, packed: bool
) -> dict[str, torch.Tensor]:
    columns = {
        "input_ids": [torch.tensor(each["source"] + each["target"][:-1]) for each in examples],
        "labels": [torch.tensor([-100] * (len(each["source"]) - 1) + each["target"]) for each in examples],
    }
    if packed:
        # Transformers finds the examples where the positions start again.
        columns["position_ids"] = [torch.arange(len(row)) for row in columns["input_ids"]]
        return {key: torch.cat(rows)[None].to(device) for key, rows in columns.items()}
    # Causal attention needs no mask for padding on the right.
    padding = {"input_ids": 0, "labels": -100}
    return {
        key: torch.nn.utils.rnn.pad_sequence(rows, True, padding[key]).to(device)
        for key, rows in columns.items()
    }


def gathered(value: float) -> list[float]:
    values = [0.0] * RANKS
    dist.all_gather_object(values, value)
    return values


def matrix_rate(device: torch.device, dtype: torch.dtype) -> float:
    size = 1536 if device.type == "cpu" else 8192
    matrix = torch.randn(size, size, device=device, dtype=dtype)
    seconds = []
    dist.barrier()
    for _ in range(10):
        start = time.perf_counter()
        (matrix @ matrix.T)[0, 0].item()
        seconds.append(time.perf_counter() - start)
    return sum(gathered(2 * size**3 / min(seconds)))


def main() -> None:
    job_file = Path(sys.argv[1])
    job = json.loads(job_file.read_text())
    device = torch.device(job["device"])
    if device.type == "cuda":
        torch.cuda.set_device(int(os.environ["OMPI_COMM_WORLD_LOCAL_RANK"]))
    dtype = torch.bfloat16 if job["precision"] == "bf16" else torch.float32
    store = f"file://{job_file.with_suffix('.store')}"
    dist.init_process_group("nccl" if device.type == "cuda" else "gloo", store, rank=RANK, world_size=RANKS)

    model = build_model(job, device, dtype)
    trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(trained, lr=1e-5, weight_decay=0, fused=True)
    # FSDP2 casts the weights itself.
    autocast = dtype != torch.float32 and not job["setting"].startswith("fsdp2")
    seconds, losses = [], []
    for batch in job["batches"]:
        share = batch[RANK::RANKS]
        inputs = (
            collate_prompts(share, device, "+packed" in job["setting"])
            if is_decoder(job)
            else collate(share, device)
        )
        start = time.perf_counter()
        with torch.autocast(device.type, torch.bfloat16, enabled=autocast):
            loss = model(**inputs, use_cache=False)["loss"]
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained, 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        seconds.append(time.perf_counter() - start)

    host_peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    peak = max(gathered(torch.cuda.max_memory_allocated() if device.type == "cuda" else host_peak))
    result = {
        "seconds": seconds,
        "losses": losses,
        "peak_bytes": peak,
        "matrix_rate": matrix_rate(device, dtype),
    }
    if RANK == 0:
        print(json.dumps(result))
    dist.destroy_process_group()


if __name__ == "__main__":
    main()
