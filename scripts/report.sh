#!/usr/bin/env bash
# usage: report.sh BUILD_DIR TARGET PROGRAM
# Runs a Catch2 program on a target and writes BUILD_DIR/results/TARGET/PROGRAM.xml.
# Exits with 77 if this machine lacks the target.
set -euo pipefail
build=$1 target=$2 program=$3
report=$build/results/$target/${program##*/}.xml
mkdir -p "${report%/*}"
rm -f "$report"
exec "${0%/*}/on-target.sh" "$build" "$target" "$program" \
  -r "xml::out=$report" -r console -w NoAssertions --allow-running-no-tests
