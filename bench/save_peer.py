"""The peer of bench/save.py, one process a rank under mpirun: PyTorch Distributed Checkpoint.

usage: save_peer.py FOLDER REPEATS, with the tensors' shapes in FOLDER/shapes.json
"""

import json
import os
import shutil
import sys
import time
from pathlib import Path

import torch
import torch.distributed as dist
import torch.distributed.checkpoint as dcp
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.tensor import Shard, empty


def main() -> None:
    folder, repeats = Path(sys.argv[1]), int(sys.argv[2])
    shapes = json.loads((folder / "shapes.json").read_text())
    rank, ranks = int(os.environ["OMPI_COMM_WORLD_RANK"]), int(os.environ["OMPI_COMM_WORLD_SIZE"])
    dist.init_process_group("gloo", f"file://{folder}/meeting", rank=rank, world_size=ranks)
    saving_group = dist.new_group()  # A background save's collectives must not mix with ours.
    mesh = init_device_mesh("cpu", (ranks,))
    noise = torch.randn(1000003)
    state = {name: empty(shape, device_mesh=mesh, placements=[Shard(0)]) for name, shape in shapes.items()}
    for tensor in state.values():
        for part in tensor.to_local().view(-1).split(len(noise)):
            part.copy_(noise[: len(part)])

    result: dict[str, list[float]] = {"foreground": [], "stall": []}
    for _ in range(repeats):
        for name, save in (("foreground", dcp.save), ("stall", dcp.async_save)):
            writer = dcp.FileSystemWriter(folder / "peer", sync_files=True)
            dist.barrier()
            start = time.perf_counter()
            outcome = save(state, storage_writer=writer, process_group=saving_group)
            dist.barrier()
            result[name].append(time.perf_counter() - start)
            if name == "stall":
                outcome.result()
            dist.barrier()
            if rank == 0:
                shutil.rmtree(folder / "peer")
    if rank == 0:
        print(json.dumps(result))
    dist.destroy_process_group()


if __name__ == "__main__":
    main()
