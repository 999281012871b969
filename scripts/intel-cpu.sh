#!/usr/bin/env bash
# usage: intel-cpu.sh BUILD_DIR [PROGRAM]...
# Runs the conformance, extension and lowering tests, or the named programs, on Intel's OpenCL driver
# for CPUs, which `install-dependencies.sh --peers` installs. Reports stay in BUILD_DIR/intel-cpu.
set -euo pipefail
intel=$(cd "$(dirname "$0")/.." && pwd)/.deps/dpcpp
build=$1
shift
(($# > 0)) || set -- "$build"/tests/bin/{conformance,extension,lowering}-*
[[ -d $intel/etc/OpenCL/vendors ]] || { echo "Intel's OpenCL driver is not in $intel" >&2 && exit 2; }
rm -rf "$build/intel-cpu"
mkdir -p "$build/intel-cpu"

status=0
for program in "$@"; do
  report=$build/intel-cpu/${program##*/}
  # The driver needs the newer C++ library that is installed with it.
  LD_LIBRARY_PATH=$intel/lib OCL_ICD_VENDORS=$intel/etc/OpenCL/vendors ONEAPI_DEVICE_SELECTOR=opencl:cpu \
    timeout 600 "$program" --allow-running-no-tests --reporter console --reporter "xml::out=$report.xml" \
    >"$report.log" 2>&1 || { echo "${program##*/} failed: see $report.log" && status=1; }
done
awk -F '"' -v programs=$# '
  /<OverallResultsCases/ { ++ended; passed += $2; failed += $4; skipped += $8 }
  END { printf "%d of %d programs ran to their end: %d tests passed, %d failed, %d were skipped\n",
          ended, programs, passed, failed, skipped }' "$build"/intel-cpu/*.xml
exit "$status"
