refsycl_test_program(stress random_graphs.cpp scale.cpp)
refsycl_sycl_test_target(stress)
refsycl_untagged_test(stress TARGETS host)
add_dependencies(stress refsycl_level_zero_target)

# The level-zero target's environment has both drivers, so without its selector one process sees
# the host device, an OpenCL device and two Level Zero devices.
add_test(NAME all-backends/stress
  COMMAND "${PROJECT_SOURCE_DIR}/scripts/on-target.sh" "${PROJECT_BINARY_DIR}" level-zero
    env -u ONEAPI_DEVICE_SELECTOR REFSYCL_ZE_DEVICES=2 $<TARGET_FILE:stress>
    "[all-backends],[every-device]" -w NoAssertions)
set_tests_properties(all-backends/stress PROPERTIES SKIP_RETURN_CODE 77)
