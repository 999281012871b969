#!/usr/bin/env bash
# usage: lint.sh BUILD_DIR
# Checks the format of every source file and runs its language's linter. Reports all the findings.
set -euo pipefail
build=$1
cd "$(dirname "$0")/.."
scripts/install-packages.sh scripts/lint-packages.txt
command -v actionlint >/dev/null ||
  scripts/install-environment.sh actionlint "the check of the workflows will fail" actionlint=1.7
PATH=$PWD/.deps/actionlint/bin:$PWD/.deps/node/bin:$PATH

status=0

# usage: check PATTERN... -- COMMAND...
check() {
  local patterns=()
  while [[ $1 != -- ]]; do patterns+=("$1") && shift; done
  shift
  printf '\n==> %s\n' "$*"
  git ls-files -z --cached --others --exclude-standard -- "${patterns[@]}" |
    xargs --null --no-run-if-empty --max-procs="$(nproc)" --max-args=8 "$@" || status=1
}

check '*.cpp' '*.cxx' '*.hpp' '*.cu' -- clang-format-22 --dry-run --Werror
check '*.sh' run .ci/run -- shellcheck --external-sources
check '*.rb' -- rubocop --format emacs
check '.github/workflows/*.yml' -- actionlint
tests/site/prepare.sh
check '*.js' '*.css' -- tests/site/node_modules/.bin/eslint --config tests/site/eslint.config.js
check tests/site/tsconfig.json -- tests/site/node_modules/.bin/tsc --project

# Sources that CMake does not build borrow a neighbour's flags, and need the headers besides.
tidy=(clang-tidy-22 --quiet --config-file=.clang-tidy --extra-arg=-w "--extra-arg=-I$PWD/reference/include")
check '*.cpp' ':!:tests/check/programs/*.cpp' -- "${tidy[@]}" -p "$build"
check 'tests/check/programs/apart/*.cpp' -- "${tidy[@]}" -p "$build"
# This one file includes the other programs of tests/check, in both of their forms.
"${tidy[@]}" -p "$build" "$build/tests/check/all_examples.cpp" || status=1
"${tidy[@]}" reference/compiler/library/*.cxx -- -std=c++20 -fsycl -fsycl-device-only || status=1
exit "$status"
