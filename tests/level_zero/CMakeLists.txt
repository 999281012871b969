# Tests that call Level Zero themselves, and so run on the level-zero target only.
find_library(REFSYCL_LEVEL_ZERO_LOADER ze_loader)
find_program(REFSYCL_SPIRV_AS spirv-as)
if(NOT REFSYCL_LEVEL_ZERO_INCLUDE_DIR OR NOT REFSYCL_LEVEL_ZERO_LOADER OR NOT REFSYCL_SPIRV_AS)
  message(STATUS "No Level Zero loader or no spirv-as: its own tests are not built")
  return()
endif()

set(kernels "${CMAKE_CURRENT_BINARY_DIR}/kernels.spv")
add_custom_command(OUTPUT "${kernels}" DEPENDS kernels.spvasm VERBATIM
  COMMAND "${REFSYCL_SPIRV_AS}" --target-env spv1.2 -o "${kernels}"
    "${CMAKE_CURRENT_SOURCE_DIR}/kernels.spvasm")

add_library(level_zero_native STATIC native.cpp "${kernels}")
target_compile_definitions(level_zero_native PRIVATE "KERNELS_FILE=\"${kernels}\"")
target_compile_options(level_zero_native PRIVATE -O0)
target_include_directories(level_zero_native PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_include_directories(level_zero_native SYSTEM PUBLIC "${REFSYCL_LEVEL_ZERO_INCLUDE_DIR}")
target_link_libraries(level_zero_native PUBLIC "${REFSYCL_LEVEL_ZERO_LOADER}")

refsycl_test_program(level-zero-driver driver.cpp)
target_link_libraries(level-zero-driver PRIVATE level_zero_native)
refsycl_tagged_test(level-zero-driver TARGETS level-zero)
set_tests_properties(level-zero/level-zero-driver PROPERTIES ENVIRONMENT REFSYCL_ZE_DEVICES=2)

add_test(NAME level-zero/breach-aborts
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/breach-aborts.sh" "${PROJECT_SOURCE_DIR}/scripts/on-target.sh"
    "${PROJECT_BINARY_DIR}" level-zero $<TARGET_FILE:level-zero-driver> "[abort]")
set_tests_properties(level-zero/breach-aborts PROPERTIES SKIP_RETURN_CODE 77)
