#!/usr/bin/env bash
# usage: install-dependencies.sh [--peers]
# Installs what is missing: Debian's packages on the system, and conda-forge's under .deps/.
# --peers adds DPC++, which the benchmarks and the comparison of implementations use.
set -euo pipefail
scripts=$(cd "$(dirname "$0")" && pwd)

provide() { "$scripts/install-environment.sh" "$@"; }

# Side by side, since each keeps one processor busy at most.
provide pocl "the opencl and level-zero targets will not run" pocl-cpu=7.1 &
trap wait EXIT
"$scripts/install-packages.sh" "$scripts/packages.txt"
wait $!

pkg-config --atleast-version=3.3 catch2 ||
  provide catch2 "CMake will download and build it" catch2=3.6.0
if [[ ${1:-} == --peers ]]; then
  provide dpcpp "nothing can be compared with DPC++" dpcpp_linux-64 intel-opencl-rt
fi
