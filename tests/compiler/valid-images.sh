#!/usr/bin/env bash
# usage: valid-images.sh BUILD_DIR
# Checks the SPIR-V of every kernel of every test program with spirv-val.
set -euo pipefail
build=$1
images=$(mktemp -d)
trap 'rm -rf "$images"' EXIT

"$build/bin/refsycl-c++" "--extract-images=$images" "$build"/tests/bin/*
status=0 count=0
for image in "$images"/*.spv; do
  spirv-val "$image" || { echo "in ${image##*/}" && status=1; }
  count=$((count + 1))
done
echo "$count images checked"
exit "$status"
