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

function(refsycl_level_zero_program name)
  refsycl_test_program(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE level_zero_native)
endfunction()

refsycl_level_zero_program(level-zero-driver driver.cpp)
refsycl_level_zero_program(level-zero-interop interop.cpp)
refsycl_level_zero_program(level-zero-faults faults.cpp)
refsycl_sycl_test_target(level-zero-interop)
refsycl_sycl_test_target(level-zero-faults)
refsycl_untagged_test(level-zero-driver TARGETS level-zero)
refsycl_tagged_test(level-zero-interop TARGETS level-zero)
refsycl_tagged_test(level-zero-faults TARGETS level-zero)
foreach(name driver interop faults)
  set_tests_properties(level-zero/level-zero-${name} PROPERTIES ENVIRONMENT REFSYCL_ZE_DEVICES=2)
endforeach()

add_test(NAME level-zero/breach-aborts
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/breach-aborts.sh" "${PROJECT_SOURCE_DIR}/scripts/on-target.sh"
    "${PROJECT_BINARY_DIR}" level-zero $<TARGET_FILE:level-zero-driver> "[abort]")
set_tests_properties(level-zero/breach-aborts PROPERTIES SKIP_RETURN_CODE 77)

# With SETTING in its environment, refsycl-ls must list the host device and give REASON.
function(refsycl_level_zero_absence name setting reason)
  add_test(NAME level-zero/${name}
    COMMAND "${PROJECT_SOURCE_DIR}/scripts/on-target.sh" "${PROJECT_BINARY_DIR}" level-zero
      env -u ONEAPI_DEVICE_SELECTOR "${setting}" $<TARGET_FILE:refsycl-ls>)
  set_tests_properties(level-zero/${name} PROPERTIES SKIP_RETURN_CODE 77
    PASS_REGULAR_EXPRESSION "\\[host:0\\].*\\[level_zero\\] absent: ${reason}")
endfunction()

refsycl_level_zero_absence(no-loader REFSYCL_LEVEL_ZERO_LOADER=libze_missing.so
  "no Level Zero loader: libze_missing.so")
refsycl_level_zero_absence(wrong-loader REFSYCL_LEVEL_ZERO_LOADER=libm.so.6
  "no Level Zero loader: libm.so.6 has no function zeInit")
refsycl_level_zero_absence(no-driver ZE_ENABLE_ALT_DRIVERS=libze_missing.so
  "the Level Zero loader found no driver")
refsycl_level_zero_absence(no-device REFSYCL_ZE_DEVICES=0 "a driver is left out: it has no usable device")
