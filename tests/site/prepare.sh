#!/usr/bin/env bash
# Installs what the site's tests and the linters of JavaScript and CSS need, if it is missing.
set -euo pipefail
cd "$(dirname "$0")"
scripts=../../scripts
PATH=$PWD/../../.deps/node/bin:$PATH

command -v "${CHROMIUM:-chromium}" >/dev/null || "$scripts/install-packages.sh" <(echo chromium)
command -v "${FIREFOX:-firefox-esr}" firefox >/dev/null || "$scripts/install-packages.sh" <(echo firefox-esr)

# Debian 12 has Node.js 18, on which Playwright does not run.
if ! command -v npm >/dev/null || ! node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; then
  "$scripts/install-environment.sh" node "install Node.js 20 or later yourself" nodejs=22
  hash -r
fi
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
