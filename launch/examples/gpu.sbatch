#!/bin/bash
# Two nodes of four GPUs under srun.
# usage: KGTRAIN_DEVICE=cuda ./run exec sbatch launch/examples/gpu.sbatch CONFIG [KEY=VALUE...]
#SBATCH --job-name=kgtrain
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=8
#SBATCH --time=4:00:00
#SBATCH --signal=USR1@300
#SBATCH --open-mode=append
#SBATCH --requeue

# Five minutes before the limit SLURM signals the ranks, which save and exit with 75.
srun --mpi=pmix --kill-on-bad-exit=1 --cpus-per-task="$SLURM_CPUS_PER_TASK" kgtrain run "$@" device=cuda
code=$?
if ((code == 75)); then scontrol requeue "$SLURM_JOB_ID"; fi
exit "$code"
