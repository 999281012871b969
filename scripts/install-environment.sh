#!/usr/bin/env bash
# usage: install-environment.sh NAME CONSEQUENCE PACKAGE...
# Installs conda-forge's packages in .deps/NAME, unless they are there. If nothing can install
# them, it prints the consequence and succeeds.
set -euo pipefail
deps=$(cd "$(dirname "$0")/.." && pwd)/.deps
prefix=$deps/$1 consequence=$2
shift 2

# The stamp tells a whole environment from one whose installation was interrupted.
[[ ! -e $prefix/.installed ]] || exit 0
mkdir -p "$deps"
conda=$(type -P micromamba mamba conda | head -n 1 || true)
if [[ -z $conda ]]; then
  echo "Found no micromamba, mamba or conda with which to install $*: $consequence."
  exit 0
fi
echo "Installing $* from conda-forge"
rm -rf "$prefix"
"$conda" create --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
touch "$prefix/.installed"
