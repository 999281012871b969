# shellcheck shell=bash
[[ $(uname -m) == x86_64 ]] || absent "it needs an x86-64 processor"
[[ -f $REFSYCL_BUILD/lib/refsycl/cpu.bc ]] || absent "it needs the device compiler, which needs clang 22"
export ONEAPI_DEVICE_SELECTOR="native_cpu:*"
