# What the native CPU back end promises beyond SYCL, and in vectoriser/, code that is hard for it.
if(NOT REFSYCL_HAS_NATIVE_CPU)
  return()
endif()

get_property(driver GLOBAL PROPERTY REFSYCL_DRIVER)
set(REFSYCL_SYCL_TARGETS native_cpu)

# At -O0, only the kernels that use sub-groups have lanes.
function(optimised_test_program name)
  refsycl_test_program(${name} ${ARGN})
  target_compile_options(${name} PRIVATE -O2)
  add_sycl_to_target(TARGET ${name})
  refsycl_compile_together(${name})
endfunction()

# The tests compile small_kernel.cpp themselves; its target is for editors and the linter.
add_library(native-cpu-ranking OBJECT programs/ranking.cpp)
add_library(native-cpu-small-kernel OBJECT EXCLUDE_FROM_ALL programs/small_kernel.cpp)
target_compile_options(native-cpu-ranking PRIVATE -O0 -fPIE)
target_link_libraries(native-cpu-ranking PRIVATE SYCL::SYCL)
target_link_libraries(native-cpu-small-kernel PRIVATE SYCL::SYCL)

optimised_test_program(native-cpu-clauses device.cpp lanes.cpp waiting.cpp building.cpp)
target_link_libraries(native-cpu-clauses PRIVATE refsycl_driver)
target_compile_definitions(native-cpu-clauses PRIVATE
  DRIVER="${driver}"
  SMALL_KERNEL="${CMAKE_CURRENT_SOURCE_DIR}/programs/small_kernel.cpp"
  RANKING_OBJECT="$<TARGET_OBJECTS:native-cpu-ranking>"
  LINK_FLAGS_FILE="${CMAKE_CURRENT_BINARY_DIR}/../compiler/link-flags.rsp")
add_dependencies(native-cpu-clauses native-cpu-ranking)
refsycl_tagged_test(native-cpu-clauses TARGETS native-cpu)

optimised_test_program(native-cpu-vectoriser
  vectoriser/barriers.cpp vectoriser/indices.cpp vectoriser/launches.cpp vectoriser/memory.cpp)
# An offset is the simplest way to the entry that takes any launch.
target_compile_options(native-cpu-vectoriser PRIVATE -Wno-deprecated-declarations)
refsycl_untagged_test(native-cpu-vectoriser TARGETS native-cpu)

add_executable(native-cpu-debugged programs/debugged.cpp)
target_compile_options(native-cpu-debugged PRIVATE -O2 -g)
add_sycl_to_target(TARGET native-cpu-debugged)
add_test(NAME native-cpu/debugger
  COMMAND "${PROJECT_SOURCE_DIR}/scripts/on-target.sh" "${PROJECT_BINARY_DIR}" native-cpu
    gdb -batch -ex "break debugged.cpp:13" -ex run -ex backtrace $<TARGET_FILE:native-cpu-debugged>)
set_tests_properties(native-cpu/debugger PROPERTIES LABELS native-cpu
  PASS_REGULAR_EXPRESSION "#0 [^\n]*debugged.cpp:13\n.*native_cpu")
