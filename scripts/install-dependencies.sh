#!/usr/bin/env bash
# usage: install-dependencies.sh [--peers]
# Installs what is missing: Debian's packages on the system, and conda-forge's under .deps/.
# --peers adds DPC++, which the benchmarks and the comparison of implementations use.
set -euo pipefail
scripts=$(cd "$(dirname "$0")" && pwd)
deps=$scripts/../.deps

"$scripts/install-packages.sh" "$scripts/packages.txt"

conda=$(type -P micromamba mamba conda | head -n 1 || true)

# usage: provide ENVIRONMENT CONSEQUENCE PACKAGE...
# The stamp tells a whole environment from one whose installation was interrupted.
provide() {
  local prefix=$deps/$1 consequence=$2
  shift 2
  [[ ! -e $prefix/.installed ]] || return 0
  if [[ -z $conda ]]; then
    echo "Found no micromamba, mamba or conda with which to install $*: $consequence."
    return 0
  fi
  echo "Installing $* from conda-forge"
  rm -rf "$prefix"
  "$conda" create --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
  touch "$prefix/.installed"
}

mkdir -p "$deps"
pkg-config --atleast-version=3.3 catch2 ||
  provide catch2 "CMake will download and build it" catch2=3.6.0
provide pocl "the opencl and level-zero targets will not run" pocl-cpu=7.1
if [[ ${1:-} == --peers ]]; then
  provide dpcpp "nothing can be compared with DPC++" dpcpp_linux-64 intel-opencl-rt
fi
