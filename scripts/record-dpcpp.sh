#!/usr/bin/env bash
# usage: record-dpcpp.sh [TEST_SOURCE]...
# Runs the conformance tests, or the named ones, with DPC++ on its CPU device, and records the
# results as the target "dpcpp". Needs a finished build, and DPC++ in .deps/dpcpp, where
# `install-dependencies.sh --peers` puts it. Reports stay in build/peers/dpcpp, so a later call
# that names a few sources renews those and keeps the rest.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
dpcpp=$root/.deps/dpcpp catch2=$root/.deps/catch2 results=$root/build/peers/dpcpp
if [[ ! -x $dpcpp/bin/icpx ]]; then
  echo "DPC++ is not in $dpcpp; run scripts/install-dependencies.sh --peers" >&2
  exit 2
fi
(($# > 0)) || rm -rf "$results"

with_dpcpp() {
  PATH=$dpcpp/bin:$PATH LD_LIBRARY_PATH=$dpcpp/lib OCL_ICD_VENDORS=$dpcpp/etc/OpenCL/vendors \
    ONEAPI_DEVICE_SELECTOR=opencl:cpu "$@"
}

with_dpcpp "$root/scripts/run-peer.rb" "$root/build" "$results" "$@" -- \
  icpx -fsycl -fsycl-device-code-split=per_kernel -std=c++20 -O1 -fp-model=precise -w -ferror-limit=0 \
  -isystem "$catch2/include" -L"$catch2/lib" -lCatch2Main -lCatch2 \
  "$(c++ -print-file-name=libmpfr.a)" "$(c++ -print-file-name=libgmp.a)"

device=$(with_dpcpp sycl-ls 2>/dev/null | sed -n '1s/^\[[^ ]* //p')
cd "$root"
build/bin/clausetrace record --results "$results" --out results/recorded/dpcpp \
  --device "$device" --driver "$(with_dpcpp icpx --version | sed -n 1p)"
