# shellcheck shell=bash
export ONEAPI_DEVICE_SELECTOR="host:*"
