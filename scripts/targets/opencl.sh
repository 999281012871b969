# shellcheck shell=bash
pocl=$REFSYCL_DEPS/pocl/etc/OpenCL/vendors/pocl.icd
[[ -f $pocl ]] || absent "PoCL 7 is not installed in $REFSYCL_DEPS/pocl"
export ONEAPI_DEVICE_SELECTOR="opencl:*" OCL_ICD_VENDORS=${pocl%/*}
export POCL_CACHE_DIR=${POCL_CACHE_DIR:-$REFSYCL_BUILD/pocl-cache}
mkdir -p "$POCL_CACHE_DIR"
