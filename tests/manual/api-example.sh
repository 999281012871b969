#!/usr/bin/env bash
# usage: api-example.sh BUILD_DIR TARGET PROGRAM
# On host, keeps the program's output for the site. On another target, fails unless the output is
# the host's. Exits with 77 if the target, or a feature that the program needs, is absent.
set -euo pipefail
build=$1 target=$2 program=$3
on_target=${0%/*}/../../scripts/on-target.sh

output=$("$on_target" "$build" "$target" "$program")
if [[ $target == host ]]; then
  mkdir -p "$build/results/examples"
  tee "$build/results/examples/${program##*/}.txt" <<<"$output"
else
  expected=$("$on_target" "$build" host "$program")
  diff --unified --label host --label "$target" <(echo "$expected") <(echo "$output")
fi
