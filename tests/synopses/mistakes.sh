#!/usr/bin/env bash
# usage: mistakes.sh COMPILER
# The probes must fail at each line of mistakes.adoc that is marked "wrong", and at no other.
set -euo pipefail
cd "$(dirname "$0")"
probes=$(mktemp --suffix=.cpp)
trap 'rm -f "$probes"' EXIT
./probes.rb "$probes" mistakes.adoc
limit=-fmax-errors=0
[[ $("$1" --version) != *clang* ]] || limit=-ferror-limit=0
diff <(grep --line-number '// wrong' mistakes.adoc | cut --delimiter=: --fields=1) \
  <("$1" -std=c++20 -w -fsyntax-only "$limit" -I.. -I../../reference/include "$probes" 2>&1 |
    sed --quiet --regexp-extended 's/^mistakes.adoc:([0-9]+):.*/\1/p' | sort --numeric-sort --unique)
