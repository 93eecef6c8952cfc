#pragma once

// The parts of a batch script that are the same for every job. They read the variables that its head sets.
namespace kgtrain {

constexpr const char* kShieldOpenMpiDaemons = R"script(
# The TERM that warns of a preemption would end mpirun's daemons on the other nodes at once.
if env --block-signal=TERM true 2>/dev/null; then
  export PRTE_MCA_prte_launch_agent="env --block-signal=TERM ${PRTE_MCA_prte_launch_agent:-prted}"
elif ((SLURM_JOB_NUM_NODES > 1)); then
  echo "warning: this env has no --block-signal, so a preempted job cannot save; set slurm.launcher=srun"
fi
)script";

constexpr const char* kBatchScriptBody = R"script(
say() { echo "$(date '+%F %T') job $SLURM_JOB_ID: $*"; }

# The node that this attempt's errors name. Another comes before this one, which is evidently alive.
failed_node() {
  local hosts host
  hosts=$(tail -c "+$((events_before + 1))" -- "$output/events.jsonl" 2>/dev/null | grep -F '"event":"failure"' |
    sed -E 's/.*"message":"rank [0-9]+ \(([^)]*)\).*/\1/; t; s/.*"host":"([^"]*)".*/\1/')
  host=$({ grep -vxF "$HOSTNAME" <<<"$hosts"; echo "$hosts"; } | head -n 1)
  sinfo -hN --nodes="$SLURM_JOB_NODELIST" -o '%N %n' |
    awk -v host="${host%%.*}" '{ sub(/\..*/, "", $2) } $1 == host || $2 == host { print $1; exit }'
}

# Sets $avoided to the nodes that the job avoids, with that one, unless it then could never start.
avoid_failed_node() {
  local node earlier
  node=$(failed_node)
  [[ -n $node ]] || return
  earlier=$(squeue -h --jobs="$SLURM_JOB_ID" -o %x)
  if sbatch --test-only --exclude="${earlier:+$earlier,}$node" "$0" >/dev/null 2>&1; then
    avoided=${earlier:+$earlier,}$node
    say "avoiding $node from now on"
  else
    say "cannot do without $node; submit with --nodes MIN-MAX for a job that can go on with fewer nodes"
  fi
}

warned=0
trap 'warned=1' USR1 USR2
started=$output/.job-$SLURM_JOB_ID.started
touch -- "$started"
echo "$SLURM_JOB_ID" >"$output/job.id"
events_before=$(stat -c %s -- "$output/events.jsonl" 2>/dev/null || echo 0)
say "starting on $SLURM_JOB_NODELIST, after ${SLURM_RESTART_COUNT:-0} restarts"

# SLURM warns of the time limit with a signal to this shell, but of a preemption with TERM to the job's steps.
# This step only listens for that. It ends when this shell closes its input.
exec {listener}> >(
  srun --overlap --nodes=1 --ntasks=1 --ntasks-per-node=1 --cpus-per-task=1 --mem=0 --gres=none --mpi=none \
    --job-name=preemption-listener --quiet bash -c 'trap "exit 75" TERM; read -r; exit 0' 2>/dev/null
  case $? in
    0) ;;
    75) say "SLURM is ending the job" && kill -USR1 $$ ;;
    *) say "no step listens for a preemption any more" ;;
  esac
)

# A launcher that is still starting would die of the signal, so it goes on once the ranks have said that they are up.
"${launcher[@]}" "${command[@]}" {listener}>&- &
job=$!
while kill -0 "$job" 2>/dev/null; do
  if ((warned)) && [[ $output/coordinator.json -nt $started ]]; then
    warned=0
    say "asking the ranks to save and stop"
    kill -USR1 "$job"
  fi
  sleep 0.5
done
wait "$job"
code=$?
exec {listener}>&-
# srun can exit 0 although it launched no task, so success needs the ranks' own word, from this attempt.
status=$output/status.json
if ((code == 0)) && { [[ $status -ot $started ]] || ! grep -qF '"state":"done"' -- "$status"; }; then
  say "the launcher exited with 0, but the ranks did not finish"
  code=1
fi
rm -f -- "$started"

# Failures count since the last orderly stop. Bad input (2) would only fail again.
failures_file=$output/.job-$SLURM_JOB_ID.failures
failures=$(($(cat -- "$failures_file" 2>/dev/null || echo 0) + 1))
rm -f -- "$failures_file"
avoided=
if ((code == 0 || code == 2)); then
  say "ended with code $code"
  exit "$code"
elif ((code == 75)); then
  say "stopped with a checkpoint; requeueing"
elif ((failures <= max_failures)) && echo "$failures" >"$failures_file"; then
  say "failed with code $code; requeueing, $failures of $max_failures times"
  avoid_failed_node
else
  say "failed with code $code; giving up"
  exit "$code"
fi
# Only a waiting job can be changed, and requeueing sends this shell TERM.
trap '' TERM
scontrol requeue "$SLURM_JOB_ID"
if [[ -n $avoided ]]; then scontrol update "JobId=$SLURM_JOB_ID" "ExcNodeList=$avoided"; fi
exit "$code"
)script";

}  // namespace kgtrain
