# The tool of `./run evidence`, and what it needs in the build that it makes. See docs/evidence.adoc.
if(NOT REFSYCL_HAS_DEVICE_COMPILER OR NOT TARGET refsycl-check)
  return()
endif()

find_program(REFSYCL_RUBY ruby REQUIRED)
add_test(NAME evidence/tool COMMAND "${REFSYCL_RUBY}" "${CMAKE_CURRENT_SOURCE_DIR}/tool_test.rb")
set_tests_properties(evidence/tool PROPERTIES ENVIRONMENT "CXX=${REFSYCL_CLANG}")

set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)

add_library(mutant_switch MODULE switch.cpp)
target_compile_options(mutant_switch PRIVATE -O2)

# These stand beside the tests' usual headers, and take their places when a SYCL header is patched.
set(REFSYCL_PRECOMPILED_SOURCE "${CMAKE_CURRENT_SOURCE_DIR}/standard.hpp")
refsycl_precompile_test_header(standard_header "${PROJECT_BINARY_DIR}/tests/standard.pch")
refsycl_precompile_test_header(standard_checked_header "${PROJECT_BINARY_DIR}/tests/standard-checked.pch"
  --check -gline-tables-only)

refsycl_test_program(canary canary.cpp)
refsycl_sycl_test_target(canary)
set(REFSYCL_CHECK ON)
refsycl_test_variant(canary-checked canary standard_checked_header -gline-tables-only)

add_custom_target(evidence-support)
add_dependencies(evidence-support mutant_switch standard_header refsycl_level_zero_target)
