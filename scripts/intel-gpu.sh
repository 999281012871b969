#!/usr/bin/env bash
# usage: intel-gpu.sh BUILD_DIR [DEVICE]
# Gives the SPIR-V of each kernel of the conformance, extension and lowering tests to Intel's compiler
# for GPUs, which needs no GPU. DEVICE is a name that ocloc knows; the default, pvc, has double.
# The log of each kernel that it rejects stays in BUILD_DIR/intel-gpu.
set -euo pipefail
build=$1 device=${2:-pvc}
command -v ocloc >/dev/null || { echo "ocloc, of Debian's intel-opencl-icd, is not installed" >&2 && exit 2; }
rm -rf "$build/intel-gpu"
mkdir -p "$build/intel-gpu"
cd "$build/intel-gpu"
"$build/bin/refsycl-c++" --extract-images=. "$build"/tests/bin/{conformance,extension,lowering}-*

# usage: judge DEVICE IMAGE
# The runtime never builds a kernel that needs double, or a sub-group size, which the device lacks.
judge() {
  local log=${2%.spv}.log
  if timeout 300 ocloc compile -spirv_input -device "$1" -file "$2" -out_dir "$2.out" >"$log" 2>&1; then
    rm "$2" "$log"
    echo compiled
  elif grep --quiet -e 'Double type is not supported' -e 'Unsupported required sub group size' \
    -e 'subgroup size [0-9]*, which is unsupported' "$log"; then
    rm "$2" "$log"
    echo unsuited
  else
    echo "rejected $PWD/$log"
  fi
  rm -rf "$2.out"
}
export -f judge

printf '%s\0' *.spv |
  xargs --null --max-args=1 --max-procs="${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
    bash -c 'judge "$@"' judge "$device" |
  awk -v device="$device" '
    { ++count[$1] }
    $1 == "rejected"
    END {
      printf "%d kernels for %s: %d compiled, %d need a feature that it lacks, %d rejected\n",
        NR, device, count["compiled"], count["unsuited"], count["rejected"]
      exit count["rejected"] > 0
    }'
