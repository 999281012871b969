# Tests of the runtime's own classes, which reach its private headers.
file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
refsycl_test_program(unit ${sources})
target_link_libraries(unit PRIVATE refsycl_layers)
add_test(NAME unit COMMAND unit)
set_tests_properties(unit PROPERTIES ENVIRONMENT "ONEAPI_DEVICE_SELECTOR=host:*")

if(TARGET refsycl-check)
  add_test(NAME exports COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/exports.sh"
    $<TARGET_FILE:refsycl> $<TARGET_FILE:refsycl-check>)
endif()

add_test(NAME refsycl-ls COMMAND refsycl-ls --verbose)
set_tests_properties(refsycl-ls PROPERTIES
  ENVIRONMENT "ONEAPI_DEVICE_SELECTOR=host:*"
  PASS_REGULAR_EXPRESSION
    "\\[host:0\\] cpu: .*aspects: cpu.*\\[opencl\\] absent: left out by ONEAPI_DEVICE_SELECTOR")
