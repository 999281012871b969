# shellcheck shell=bash
# The real loader and its validation layer, in front of the software driver. That driver runs
# kernels on the opencl target's device, and so shares its cache of compiled kernels.
# shellcheck source=scripts/targets/opencl.sh
source "${BASH_SOURCE[0]%/*}/opencl.sh"
driver=$REFSYCL_BUILD/tests/lib/libze_software_driver.so
[[ -f $driver ]] || absent "the software driver is not built; it needs Level Zero and OpenCL headers"
export ONEAPI_DEVICE_SELECTOR="level_zero:*" ZE_ENABLE_ALT_DRIVERS=$driver
export ZE_ENABLE_VALIDATION_LAYER=1 ZE_ENABLE_PARAMETER_VALIDATION=1
