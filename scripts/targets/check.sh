# shellcheck shell=bash
# A program that is built with --check has the checking device, whatever the selector says. Any other
# must not run on the host device in its place, and pass for checked.
export ONEAPI_DEVICE_SELECTOR='!*:*'
libraries=$(readelf --dynamic "$(command -v "$1")" 2>/dev/null) || true
if [[ $libraries == *librefsycl.so* && $libraries != *librefsycl-check.so* ]]; then
  echo "$1 cannot run on the target check: compile and link it with --check" >&2
  exit 2
fi
