#!/usr/bin/env bash
# usage: exports.sh LIBRARY CHECKER
# Outside namespace sycl the library may export only what the checker imports.
set -euo pipefail
names() { nm --dynamic --format=just-symbols "$@"; }

# A class is exported whole, so it is enough that the checker uses one of its members.
owners() { c++filt | sed --regexp-extended 's/\(.*//; s/^(([a-z_]+::){2}[a-z_]+)::.*/\1/' | sort --unique; }

exported=$(names --defined-only "$1")
grep --quiet '^_ZN4sycl5queue4waitEv$' <<<"$exported"
unneeded=$(comm -23 <(grep --invert-match '^_Z[A-Z]*4sycl' <<<"$exported" | owners) \
  <(names --undefined-only "$2" | owners))
[[ -z $unneeded ]] || { echo "exported for nobody:"$'\n'"$unneeded" && exit 1; }
