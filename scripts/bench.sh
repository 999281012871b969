#!/usr/bin/env bash
# usage: bench.sh BUILD_DIR [--rounds N] [--install-peers] [PART]...
# Builds the programs of tests/bench/ for each target and each installed peer, runs them in turn,
# and prints our figure over the peer's. Writes BUILD_DIR/bench/{times.tsv,ratios.md,ratios.svg}.
# The parts are native, cpu, restrict, threads, check and gpu; by default, all that this machine can
# run. native compares the native CPU device with its peers, and cpu adds the other CPU devices.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
build=$1 rounds=3 parts=()
shift

add_parts() {
  local part
  for part in "$@"; do [[ " ${parts[*]} " == *" $part "* ]] || parts+=("$part"); done
}

while (($# > 0)); do
  case $1 in
  --rounds)
    [[ ${2:-} =~ ^[1-9][0-9]*$ ]] || { echo "--rounds takes a positive number" >&2 && exit 2; }
    rounds=$2
    shift
    ;;
  --install-peers) "$root/scripts/install-dependencies.sh" --peers ;;
  cpu) add_parts native cpu ;;
  native | restrict | threads | check | gpu) add_parts "$1" ;;
  *)
    echo "unknown argument '$1': there are --rounds N, --install-peers," \
      "native, cpu, restrict, threads, check and gpu" >&2
    exit 2
    ;;
  esac
  shift
done
if ((${#parts[@]} == 0)); then
  parts=(native cpu restrict threads check)
  if command -v nvcc >/dev/null && nvidia-smi >/dev/null 2>&1; then parts+=(gpu); fi
fi

sources=$root/tests/bench dpcpp=$root/.deps/dpcpp
kernels=(triad dot matmul_tiled nbody stencil group_scan)
mkdir -p "$build/bench"
cd "$build/bench"
: >times.tsv

# usage: record RUNNER COMMAND...
# The command prints lines of "workload figure", and fails if a result is wrong.
record() {
  local runner=$1
  shift
  echo "  $runner" >&2
  "$@" | awk -v runner="$runner" -v OFS='\t' '{ print runner, $1, $2 }' >>times.tsv
}

# usage: whole NAME COMMAND...
# Prints the time and the peak memory of a whole process.
whole() {
  local name=$1 start end
  shift
  start=$(date +%s%N)
  command time --format=%M --output=peak.txt "$@" >/dev/null
  end=$(date +%s%N)
  echo "$name $((end - start))e-9"
  echo "${name}_memory $(<peak.txt)"
}

on() { "$root/scripts/on-target.sh" "$build" "$@"; }
ours=("$build/bin/refsycl-c++" -O2 -march=native)
icpx=(env "PATH=$dpcpp/bin:$PATH" icpx -fsycl -O2 -march=native)
on_host=(env 'ONEAPI_DEVICE_SELECTOR=host:*')
on_native=(env 'ONEAPI_DEVICE_SELECTOR=native_cpu:*')
# Intel's CPU driver needs the newer C++ library that is installed with it.
on_intel=(env "LD_LIBRARY_PATH=$dpcpp/lib" "OCL_ICD_VENDORS=$dpcpp/etc/OpenCL/vendors"
  ONEAPI_DEVICE_SELECTOR=opencl:cpu)
have_dpcpp() { [[ -x $dpcpp/bin/icpx ]]; }

build_native() {
  g++ -std=c++20 -O3 -march=native -fopenmp "$sources/triad_omp.cpp" -o triad_omp
  for program in bench shapes; do
    "${ours[@]}" "$sources/$program.cpp" -o "$program"
    have_dpcpp || continue
    "${icpx[@]}" "$sources/$program.cpp" -o "$program-dpcpp"
    # By default DPC++ may reorder and approximate floating-point arithmetic.
    "${icpx[@]}" -fp-model=precise "$sources/$program.cpp" -o "$program-precise"
  done
  have_dpcpp ||
    echo "DPC++ is not installed, so few ratios can be given. --install-peers installs it."
}

run_native() {
  for program in bench shapes; do
    record native-cpu "${on_native[@]}" "./$program"
    have_dpcpp || continue
    record dpcpp "${on_intel[@]}" "./$program-dpcpp"
    record dpcpp-precise "${on_intel[@]}" "./$program-precise"
  done
  record openmp ./triad_omp
  record compiler whole compile "${ours[@]}" "$sources/vector_add.cpp" -o vector_add
  # With no selector, as a user runs it, so the time includes the search for other devices.
  record native-cpu whole vector_add env -u ONEAPI_DEVICE_SELECTOR ./vector_add
  have_dpcpp || return 0
  record icpx whole compile "${icpx[@]}" "$sources/vector_add.cpp" -o vector_add-dpcpp
  record dpcpp whole vector_add "${on_intel[@]}" ./vector_add-dpcpp
}

# The part native always comes first, and gives this one its programs and its peers' figures.
build_cpu() { :; }

run_cpu() {
  record host on host ./bench
  record host whole vector_add "${on_host[@]}" ./vector_add
  for target in opencl level-zero; do
    if on "$target" true; then record "$target" on "$target" ./bench; fi
  done
  if have_dpcpp; then record opencl-intel "${on_intel[@]}" ./bench; fi
}

# usage: build_restrict [PREFIX OPTION]
build_restrict() {
  local compile=("${ours[@]}" "${@:2}" "$sources/restrict.cpp")
  "${compile[@]}" -o "${1:-}unrestricted"
  "${compile[@]}" '-DPROMISE=[[intel::kernel_args_restrict]]' -o "${1:-}restricted"
}

run_restrict() {
  for program in unrestricted restricted; do
    record "native-$program" "${on_native[@]}" "./$program"
  done
  on opencl true || return 0
  for program in unrestricted restricted; do record "$program" on opencl "./$program"; done
}

build_threads() { "${ours[@]}" "$sources/bench.cpp" -o bench; }

run_threads() {
  for ((threads = 1; threads <= $(nproc); threads *= 2)); do
    local limited=("REFSYCL_HOST_THREADS=$threads" ./bench "${kernels[@]}")
    record "threads-$threads" "${on_host[@]}" "${limited[@]}"
    record "native-threads-$threads" "${on_native[@]}" "${limited[@]}"
  done
}

build_check() {
  "${ours[@]}" --check "$sources/bench.cpp" -o bench-check
  "${ours[@]}" -g -fsanitize=thread -fsycl-targets=host "$sources/bench.cpp" -o bench-tsan
}

# The runtime is not instrumented, so ThreadSanitizer misses its ordering and would raise alarms.
run_check() {
  record check whole bench ./bench-check --reps 1
  record tsan whole bench "${on_host[@]}" TSAN_OPTIONS=report_bugs=0 ./bench-tsan --reps 1
}

# Both sides get machine code for this machine's first GPU.
build_gpu() {
  local arch
  arch=sm_$(nvidia-smi --id=0 --query-gpu=compute_cap --format=csv,noheader | tr -d .)
  "${ours[@]}" "--offload-arch=$arch" "$sources/bench.cpp" -o bench-gpu
  build_restrict gpu- "--offload-arch=$arch"
  nvcc -O2 -std=c++20 "-arch=$arch" "$sources/bench.cu" -o bench-cuda
}

run_gpu() {
  local on_gpu=(env ONEAPI_DEVICE_SELECTOR=cuda:0)
  record gpu "${on_gpu[@]}" ./bench-gpu --large --reps 20 "${kernels[@]}" submit_{wait,many,counting}
  record cuda ./bench-cuda --large --reps 20
  for program in gpu-unrestricted gpu-restricted; do
    record "$program" "${on_gpu[@]}" "./$program" --large
  done
}

echo "Building the benchmarks"
for part in "${parts[@]}"; do "build_$part"; done
for ((round = 1; round <= rounds; ++round)); do
  echo "Round $round of $rounds"
  for part in "${parts[@]}"; do "run_$part"; done
done

: >ratios.tsv
awk -f "$sources/ratios.awk" times.tsv "$sources/goals.tsv" | tee ratios.md
echo "Every figure taken is in $PWD/times.tsv"
if [[ -s ratios.tsv ]]; then
  "$sources/plot.rb" ratios.tsv >ratios.svg
  echo "The plot is at $PWD/ratios.svg"
fi
