# shellcheck shell=bash
[[ $(uname -m) == x86_64 ]] || absent "it needs an x86-64 processor"
export ONEAPI_DEVICE_SELECTOR="native_cpu:*"
