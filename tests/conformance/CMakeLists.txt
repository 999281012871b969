# Some tests of bundles have a driver build every kernel of their program, and a file that reads
# attributes makes its whole checked program need the device pass. So those keep to a small one.
refsycl_sycl_tests(conformance APART builtins/precision.cpp kernels/specialization-constants.cpp
  BESIDE kernels/bundle_choices.cpp kernels/bundle_compatibility.cpp kernels/bundle_translation.cpp
  kernels/bundles.cpp kernels/groups.cpp kernels/hierarchical.cpp kernels/kernel_objects.cpp)

target_sources(conformance-kernels-specialization-constants PRIVATE ../support/second_file.cpp)

# The true values against which the mathematical functions are measured.
find_path(MPFR_INCLUDE_DIR mpfr.h REQUIRED)
find_library(MPFR_LIBRARY mpfr REQUIRED)
target_include_directories(conformance-builtins-precision SYSTEM PRIVATE "${MPFR_INCLUDE_DIR}")
target_link_libraries(conformance-builtins-precision PRIVATE "${MPFR_LIBRARY}")
