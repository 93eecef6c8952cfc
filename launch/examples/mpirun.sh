#!/bin/bash
# Runs a job under Open MPI on hosts that have no scheduler, and restarts it after a failure.
# usage: ./run exec launch/examples/mpirun.sh HOSTFILE CONFIG [KEY=VALUE...]
# The hosts need ssh without a password, and the same paths to the build, the data and the output.
hostfile=${1:?name a hostfile}
shift
# ssh gives the other hosts a fresh environment. -x NAME keeps a token off the command line.
passed=()
for name in $(compgen -e); do
  case $name in
    KGTRAIN_* | HF_* | HUGGING_FACE_HUB_TOKEN | TRANSFORMERS_OFFLINE | XDG_CACHE_HOME | NCCL_* | OMP_* | PYTORCH_* | \
      SSL_CERT_FILE | CURL_CA_BUNDLE | *_proxy | *_PROXY) passed+=(-x "$name") ;;
  esac
done
for attempt in 1 2 3 4; do
  "$(command -v mpirun)" --hostfile "$hostfile" --bind-to none "${passed[@]}" "$(command -v kgtrain)" run "$@"
  code=$?
  # Done, bad input, or stopped on request.
  if ((code == 0 || code == 2 || code == 75)); then break; fi
  echo "attempt $attempt failed with code $code" >&2
done
exit "$code"
