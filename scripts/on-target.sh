#!/usr/bin/env bash
# usage: on-target.sh BUILD_DIR TARGET PROGRAM [ARGUMENT]...
# Runs a program so that it sees the devices of one target only. Exits with 77, and says why, if
# this machine lacks the target. Each target is a file in targets/, which sets its environment.
set -euo pipefail
scripts=$(cd "${0%/*}" && pwd)
export REFSYCL_BUILD=$1 REFSYCL_DEPS=${REFSYCL_DEPS:-$scripts/../.deps}
export REFSYCL_TARGET=$2
target=$2
shift 2

absent() {
  echo "target $target is absent: $*" >&2
  exit 77
}

if [[ $target == */* || ! -f $scripts/targets/$target.sh ]]; then
  targets=$(basename --suffix=.sh "$scripts"/targets/*.sh)
  echo "unknown target '$target': the targets are ${targets//$'\n'/, }" >&2
  exit 2
fi
# shellcheck source=/dev/null
source "$scripts/targets/$target.sh"
exec "$@"
