#!/usr/bin/env bash
# usage: report.sh BUILD_DIR TARGET PROGRAM
# Runs a Catch2 program on a target and leaves in BUILD_DIR/results/TARGET/:
#   PROGRAM.xml       the report
#   PROGRAM.list.xml  its tests; clausetrace fails those that a crash or hang kept from the report
#   commit.txt        the commit that was tested
#   not-run.txt       only if this machine lacks the target: the reason. The exit status is 77.
# A program is stopped after REFSYCL_TEST_TIMEOUT seconds (default 500).
set -euo pipefail
scripts=${0%/*} build=$1 target=$2 program=$3
results=$build/results/$target
report=$results/${program##*/}
mkdir -p "$results"
rm -f "$report.xml"
: >"$report.list.xml"
git -C "$scripts" describe --always --dirty --abbrev=12 --exclude='*' >"$results/commit.txt" 2>/dev/null || true
timeout 60 "$program" --list-tests -r "xml::out=$report.list.xml" '*'

status=0
reason=$("$scripts/on-target.sh" "$build" "$target" true 2>&1) || status=$?
if ((status != 0)); then
  echo "$reason" >&2
  ((status != 77)) || echo "${reason#*is absent: }" >"$results/not-run.txt"
  exit "$status"
fi
rm -f "$results/not-run.txt"
"$scripts/on-target.sh" "$build" "$target" \
  timeout --kill-after=10 "${REFSYCL_TEST_TIMEOUT:-500}" "$program" \
  -r "xml::out=$report.xml" -r console -w NoAssertions --allow-running-no-tests || status=$?

# A program that dies after its last test, as in a static destructor, leaves a spotless report.
if ((status != 0)) && grep -qs '<OverallResultsCases [^>]* failures="0"' "$report.xml"; then
  rm "$report.xml"
fi
exit "$status"
