#!/usr/bin/env bash
# usage: package.sh BUILD_DIR CMAKE CXX CXX_FLAGS
# Installs RefSYCL, moves the installation, and builds the project in package/ in each way that a
# user can, also against the build tree.
set -euo pipefail
build=$1 cmake=$2 compiler=$3 flags=$4
project=$(cd "${0%/*}/package" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix="$scratch/moved prefix"

"$cmake" --install "$build" --component refsycl --prefix "$scratch/prefix" >/dev/null
mv "$scratch/prefix" "$prefix"

# usage: configure NAME OPTION...
configure() {
  "$cmake" -G Ninja -S "$project" -B "$scratch/$1" "-DCMAKE_CXX_FLAGS=$flags" \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:2}"
}

# usage: build_and_run NAME
# The program must run with no environment, and on OpenCL where this build has a device compiler.
build_and_run() {
  "$cmake" --build "$scratch/$1"
  env -i "$scratch/$1/program"
  [[ -f $prefix/lib/refsycl/plugin.so ]] || return 0
  "$project/../../../scripts/on-target.sh" "$build" opencl "$scratch/$1/program" || (($? == 77))
}

configure package "-DCMAKE_CXX_COMPILER=$compiler" "-DCMAKE_PREFIX_PATH=$prefix" -DROUTE=package
build_and_run package

configure compiler "-DCMAKE_CXX_COMPILER=$prefix/bin/refsycl-c++" -DROUTE=compiler
build_and_run compiler

configure tree "-DCMAKE_CXX_COMPILER=$compiler" "-DCMAKE_PREFIX_PATH=$build" -DROUTE=package
build_and_run tree

# An editor reads the commands, and never runs the compiler that they name.
configure both "-DCMAKE_CXX_COMPILER=$prefix/bin/refsycl-c++" "-DCMAKE_PREFIX_PATH=$prefix" -DROUTE=package
grep --quiet --fixed-strings "$prefix/include" "$scratch/both/compile_commands.json"
if command -v clang-tidy-22; then
  clang-tidy-22 --quiet "--config={Checks: '-*,misc-unused-alias-decls'}" -p "$scratch/compiler" \
    "$project/program.cpp"
fi

# Building this one would build all of RefSYCL again.
configure fetch "-DCMAKE_CXX_COMPILER=$compiler" -DROUTE=fetch
grep --quiet "refsycl-build/bin/refsycl-c++ --launcher" "$scratch/fetch/CMakeFiles/rules.ninja"
