"""The ways in which the checks start a program: alone, or on several ranks."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from .commands import Command, Commands
from .verdicts import Skipped

MPIRUN: Command = ["mpirun", "--oversubscribe", "--bind-to", "none"]

# As kgtrain asks. It runs in a process of its own, since a broken driver can hang.
COUNT_GPUS = """
import ctypes
count = ctypes.c_int(0)
status = ctypes.CDLL("libcudart.so.13").cudaGetDeviceCount(ctypes.byref(count))
print(count.value if status == 0 else 0)
"""


@dataclass(frozen=True)
class Launcher:
    device: str
    ranks: int = 1
    one_gpu: bool = False  # For all the ranks.

    def require_device(self, commands: Commands) -> None:
        """The test programs would pass on the CPU alone if a rank had no GPU."""
        if self.device == "cpu":
            return
        needed = 1 if self.one_gpu else self.ranks
        if (found := int(commands.run([sys.executable, "-c", COUNT_GPUS]))) < needed:
            raise Skipped(f"needs {needed} GPU(s), and CUDA finds {found}")

    def settings(self, rank: int) -> Command:
        if self.device == "cpu":
            return ["CUDA_VISIBLE_DEVICES="]
        if not self.one_gpu:
            return ["NCCL_DEBUG=WARN", "NCCL_DEBUG_FILE=/dev/stderr"]
        return [
            *Launcher(self.device).settings(rank),
            # NCCL refuses two ranks on one GPU of one host, so each rank poses as a host of its own.
            f"NCCL_HOSTID=rank-{rank}",
            "NCCL_NET=Socket",
            "NCCL_SOCKET_IFNAME=lo",
            "NCCL_MULTI_RANK_GPU_ENABLE=1",  # Lifts kgtrain's own refusal.
            f"CUDA_VISIBLE_DEVICES={os.environ.get('CUDA_VISIBLE_DEVICES', '0').split(',')[0]}",
        ]

    def __call__(self, *program: str | Path) -> Command:
        command = list(MPIRUN)
        for rank in range(self.ranks):
            command += ["-np", "1", "env", *self.settings(rank), *program, ":"]
        return command[:-1]
