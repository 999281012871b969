refsycl_sycl_tests(conformance APART builtins/precision.cpp kernels/specialization-constants.cpp)

target_sources(conformance-kernels-specialization-constants PRIVATE ../support/second_file.cpp)

# The true values against which the mathematical functions are measured.
find_path(MPFR_INCLUDE_DIR mpfr.h REQUIRED)
find_library(MPFR_LIBRARY mpfr REQUIRED)
target_include_directories(conformance-builtins-precision SYSTEM PRIVATE "${MPFR_INCLUDE_DIR}")
target_link_libraries(conformance-builtins-precision PRIVATE "${MPFR_LIBRARY}")
