#!/usr/bin/env bash
# usage: install-packages.sh LIST
# Installs those Debian packages of a list, one to a line, that are missing.
set -euo pipefail
list=$1

if ! command -v apt-get >/dev/null; then
  echo "This system has no apt-get. Install your system's equivalents of the packages in $list."
  exit 0
fi

missing=()
while read -r package; do
  [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>&1) == installed ]] ||
    missing+=("$package")
done <"$list"
((${#missing[@]} > 0)) || exit 0

echo "Installing ${missing[*]}"
apt=(env DEBIAN_FRONTEND=noninteractive apt-get)
((EUID == 0)) || apt=(sudo "${apt[@]}")
"${apt[@]}" update
"${apt[@]}" install --yes --no-install-recommends "${missing[@]}"
