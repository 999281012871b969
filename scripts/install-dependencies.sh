#!/usr/bin/env bash
# Installs what is missing: Debian's packages on the system, and conda-forge's under .deps/.
set -euo pipefail
scripts=$(cd "$(dirname "$0")" && pwd)
deps=$scripts/../.deps

"$scripts/install-packages.sh" "$scripts/packages.txt"

conda=$(type -P micromamba mamba conda | head -n 1 || true)

# usage: provide ENVIRONMENT PACKAGE CONSEQUENCE
# The stamp tells a whole environment from one whose installation was interrupted.
provide() {
  local prefix=$deps/$1
  [[ ! -e $prefix/.installed ]] || return 0
  if [[ -z $conda ]]; then
    echo "Found no micromamba, mamba or conda with which to install $2: $3."
    return 0
  fi
  echo "Installing $2 from conda-forge"
  rm -rf "$prefix"
  "$conda" create --yes --prefix "$prefix" --override-channels --channel conda-forge "$2"
  touch "$prefix/.installed"
}

mkdir -p "$deps"
pkg-config --atleast-version=3.3 catch2 ||
  provide catch2 catch2=3.6.0 "CMake will download and build it"
provide pocl pocl-cpu=7.1 "the opencl and level-zero targets will not run"
