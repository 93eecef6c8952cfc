#!/bin/bash
# Two CPU nodes under mpirun. usage: ./run exec sbatch launch/examples/cpu.sbatch CONFIG [KEY=VALUE...]
#SBATCH --job-name=kgtrain
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=2
#SBATCH --exclusive
#SBATCH --time=4:00:00
#SBATCH --open-mode=append
#SBATCH --requeue

# max_minutes makes all ranks save and exit with 75 before the time limit.
mpirun --bind-to none "$(command -v kgtrain)" run "$@" max_minutes=230
code=$?
if ((code == 75)); then scontrol requeue "$SLURM_JOB_ID"; fi
exit "$code"
