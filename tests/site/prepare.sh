#!/usr/bin/env bash
# Installs what the site's tests and the JavaScript linters need, if it is missing.
set -euo pipefail
cd "$(dirname "$0")"

for program in "${CHROMIUM:-chromium}" npm; do
  command -v "$program" >/dev/null || ../../scripts/install-packages.sh <(echo "$program")
done
command -v "${FIREFOX:-firefox-esr}" firefox >/dev/null || ../../scripts/install-packages.sh <(echo firefox-esr)
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
