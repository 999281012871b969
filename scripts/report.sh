#!/usr/bin/env bash
# usage: report.sh BUILD_DIR TARGET PROGRAM
# Runs a Catch2 program on a target and leaves in BUILD_DIR/results/TARGET/:
#   PROGRAM.xml       the report
#   PROGRAM.list.xml  its tests; clausetrace fails those that a hang or an exit kept from the report
#   PROGRAM.N.xml     only after a crash, or a breach on `check`: the report of each later test
#   commit.txt        the commit that was tested
#   not-run.txt       only if this machine lacks the target: the reason. The exit status is 77.
# A program is stopped after REFSYCL_TEST_TIMEOUT seconds (default 500). For one that uses no device,
# REFSYCL_SAME_AS may name a target on which it has just passed, and whose report is then copied.
set -euo pipefail
scripts=${0%/*} build=$1 target=$2 program=$3
results=$build/results/$target
report=$results/${program##*/}
mkdir -p "$results"
rm -f "$report.xml" "$report".[0-9]*.xml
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
[[ -z ${REFSYCL_SAME_AS:-} ]] || exec cp "$build/results/$REFSYCL_SAME_AS/${program##*/}.xml" "$report.xml"

# usage: run_tests REPORT [OPTION]...
run_tests() {
  local file=$1 status=0 errors
  shift
  { errors=$("$scripts/on-target.sh" "$build" "$target" \
    timeout --kill-after=10 "${REFSYCL_TEST_TIMEOUT:-500}" "$program" "$@" --order decl \
    -r "xml::out=$file" -r console -w NoAssertions --allow-running-no-tests 2>&1 >&3); } 3>&1 || status=$?
  [[ -z $errors ]] || echo "$errors" >&2
  if ((status != 0)) && grep -qs '<OverallResultsCases [^>]* failures="0"' "$file"; then
    # A program that dies after its last test, as in a static destructor, leaves a spotless report.
    rm "$file"
  elif stopped_at_breach "$status" "$file"; then
    echo "<Failure>$(sed 's/&/\&amp;/g; s/</\&lt;/g' <<<"$errors")</Failure>" >>"$file"
  fi
  return "$status"
}

# usage: stopped_at_breach STATUS REPORT
# The checking mode ends the program at once, in the middle of the test that is at fault.
stopped_at_breach() {
  [[ $target == check && $1 == 1 ]] && grep -qs '<TestCase ' "$2" && ! grep -q '</Catch2TestRun>' "$2"
}

# usage: crashed STATUS REPORT
# Catch2 fails the test in which a signal comes, and runs no other. `timeout` kills with 137.
crashed() { (($1 > 128 && $1 != 137)) && grep -qs '<FatalErrorCondition' "$2"; }

run_tests "$report.xml" || status=$?
if crashed "$status" "$report.xml" || stopped_at_breach "$status" "$report.xml"; then
  count=$("$program" --list-tests --verbosity quiet | wc -l)
  for ((next = $(grep -c '<TestCase ' "$report.xml"); next < count; ++next)); do
    run_tests "$report.$next.xml" --shard-count "$count" --shard-index "$next" || true
  done
fi
exit "$status"
