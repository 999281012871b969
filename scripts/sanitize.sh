#!/usr/bin/env bash
# usage: sanitize.sh [PRESET]...
# Runs the unit, scheduler and stress tests on the host device under the sanitizers of each preset,
# by default asan and tsan. Builds only those programs and the runtime, in build-sanitize/PRESET.
set -euo pipefail
cd "$(dirname "$0")/.."
(($# > 0)) || set -- asan tsan
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

programs=(
  stress unit runtime-{launches,lifetimes} conformance-models-commands
  conformance-runtime-{errors,event,host-task,queue} conformance-memory-buffer-{lifetime,order}
)

# usage: run_program BUILD_DIR NAME
# The two tests with a million commands would take minutes.
# shellcheck disable=SC2317 # xargs calls it.
run_program() {
  local output
  if output=$(scripts/on-target.sh "$1" host timeout 500 "$1/tests/bin/$2" '~*million*' -w NoAssertions 2>&1); then
    echo "$2 passed"
  else
    printf '%s\n%s FAILED\n' "$output" "$2"
    return 1
  fi
}
export -f run_program

status=0
for preset in "$@"; do
  build=$PWD/build-sanitize/$preset
  printf '\n==> Building with the preset %s\n' "$preset"
  cmake --preset "$preset" -B "$build" --log-level=NOTICE \
    -DREFSYCL_DEVICE_COMPILER=OFF -DREFSYCL_LEVEL_ZERO_INCLUDE_DIR=OFF
  cmake --build "$build" --parallel "$jobs" --target "${programs[@]}"
  printf '\n==> Running the tests of the preset %s\n' "$preset"
  printf '%s\0' "${programs[@]}" |
    xargs --null --max-procs="$jobs" --max-args=1 bash -c 'run_program "$@"' _ "$build" || status=1
done
exit "$status"
