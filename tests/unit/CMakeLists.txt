# Tests of the runtime's own classes, which reach its private headers.
file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
refsycl_test_program(unit ${sources})
target_link_libraries(unit PRIVATE refsycl)
target_include_directories(unit PRIVATE "$<TARGET_PROPERTY:refsycl_core,INCLUDE_DIRECTORIES>")
add_test(NAME unit COMMAND unit)

add_test(NAME refsycl-ls COMMAND refsycl-ls --verbose)
set_tests_properties(refsycl-ls PROPERTIES
  ENVIRONMENT "ONEAPI_DEVICE_SELECTOR=host:*"
  PASS_REGULAR_EXPRESSION
    "\\[host:0\\] cpu: .*aspects: cpu.*\\[opencl\\] absent: left out by ONEAPI_DEVICE_SELECTOR")
