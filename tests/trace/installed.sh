#!/usr/bin/env bash
# usage: installed.sh SOURCE_DIR BUILD_DIR [CMAKE_ARGUMENT]...
# clausetrace configures alone; and, installed alone and then moved, it starts a project whose
# CMake target traces a specification to a site.
set -euo pipefail
source=$1 build=$2
shift 2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cp -r "$source/site" alone
cmake -S alone -B alone/build "$@"

cmake --install "$build" --component clausetrace --prefix "$scratch/first"
mv first "moved prefix"
if grep -rIil sycl "moved prefix"; then
  echo "these installed files mention SYCL" >&2
  exit 1
fi

"moved prefix/bin/clausetrace" init project
cmake -S project -B project/build "-DCMAKE_PREFIX_PATH=$scratch/moved prefix" "$@"
cmake --build project/build --target site
grep -q '"status": "verified"' project/build/site/trace.json

sed -i 's/has no characters/has some characters/' project/spec/index.adoc
if cmake --build project/build --target site-check; then
  echo "a reworded clause passed the check" >&2
  exit 1
fi
