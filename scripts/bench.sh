#!/usr/bin/env bash
# usage: bench.sh BUILD_DIR [--rounds N] [--install-peers]
# Builds the programs of tests/bench/ for each target and each installed peer, runs them in turn,
# and prints our time over the peer's. Writes BUILD_DIR/bench/{times.tsv,ratios.md,ratios.svg}.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
build=$1 rounds=3
shift
while (($# > 0)); do
  case $1 in
  --rounds)
    [[ ${2:-} =~ ^[1-9][0-9]*$ ]] || { echo "--rounds takes a positive number" >&2 && exit 2; }
    rounds=$2
    shift
    ;;
  --install-peers) "$root/scripts/install-dependencies.sh" --peers ;;
  *) echo "unknown option '$1': there are --rounds N and --install-peers" >&2 && exit 2 ;;
  esac
  shift
done
"$root/scripts/install-packages.sh" "$root/scripts/bench-packages.txt"

sources=$root/tests/bench dpcpp=$root/.deps/dpcpp
flags=(-O2 -march=native)
mkdir -p "$build/bench"
cd "$build/bench"
: >times.tsv

# usage: record RUNNER COMMAND...
# The command prints lines of "workload figure", and fails if a result is wrong.
record() {
  local runner=$1
  shift
  echo "  $runner: ${*: -1}" >&2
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
ours=("$build/bin/refsycl-c++" "${flags[@]}")
icpx=(env "PATH=$dpcpp/bin:$PATH" icpx -fsycl "${flags[@]}")
# Intel's CPU driver needs the newer C++ library that is installed with it.
on_intel=(env "LD_LIBRARY_PATH=$dpcpp/lib" "OCL_ICD_VENDORS=$dpcpp/etc/OpenCL/vendors"
  ONEAPI_DEVICE_SELECTOR=opencl:cpu)
have_dpcpp() { [[ -x $dpcpp/bin/icpx ]]; }

echo "Building the benchmarks"
"${ours[@]}" "$sources/bench.cpp" -o bench
g++ -O3 -march=native -fopenmp "$sources/triad_omp.cpp" -o triad_omp
if have_dpcpp; then
  "${icpx[@]}" "$sources/bench.cpp" -o bench-dpcpp
else
  echo "DPC++ is not installed, so few ratios can be given. --install-peers installs it."
fi

for ((round = 1; round <= rounds; ++round)); do
  echo "Round $round of $rounds"
  record host on host ./bench
  record openmp ./triad_omp
  record compiler whole compile "${ours[@]}" "$sources/vector_add.cpp" -o vector_add
  record host whole vector_add env 'ONEAPI_DEVICE_SELECTOR=host:*' ./vector_add
  for target in opencl level-zero; do
    if on "$target" true; then record "$target" on "$target" ./bench; fi
  done
  if have_dpcpp; then
    record dpcpp "${on_intel[@]}" ./bench-dpcpp
    record opencl-intel "${on_intel[@]}" ./bench
    record icpx whole compile "${icpx[@]}" "$sources/vector_add.cpp" -o vector_add-dpcpp
    record dpcpp whole vector_add "${on_intel[@]}" ./vector_add-dpcpp
  fi
done

awk -f "$sources/ratios.awk" times.tsv "$sources/goals.tsv" | tee ratios.md
gnuplot "$sources/ratios.gnuplot"
echo "The plot is at $PWD/ratios.svg, and every time taken is in $PWD/times.tsv"
