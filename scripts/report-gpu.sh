#!/usr/bin/env bash
# usage: report-gpu.sh RESULTS_DIR PROGRAM...
# Runs Catch2 programs on this machine's first CUDA GPU, or on the device that ONEAPI_DEVICE_SELECTOR
# names, and leaves the reports that `clausetrace record` takes.
# It needs nothing but the programs and their libraries, so they may
# have been built elsewhere. A program is stopped after REFSYCL_TEST_TIMEOUT seconds (default 500).
set -euo pipefail
export results=$1 ONEAPI_DEVICE_SELECTOR=${ONEAPI_DEVICE_SELECTOR:-cuda:0}
shift
mkdir -p "$results"

report() {
  local report=$results/${1##*/} status=0
  "$1" --list-tests -r "xml::out=$report.list.xml" '*'
  timeout --kill-after=10 "${REFSYCL_TEST_TIMEOUT:-500}" "$1" -r "xml::out=$report.xml" -r console \
    -w NoAssertions --allow-running-no-tests >"$report.log" 2>&1 || status=$?
  ((status == 0)) || echo "${1##*/} failed with status $status: see $report.log"
  ((status == 0))
}
export -f report

# shellcheck disable=SC2016
printf '%s\0' "$@" | xargs --null --max-procs=8 --max-args=1 bash -c 'report "$1"' -
