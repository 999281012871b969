# What the host device promises beyond SYCL.
if(NOT REFSYCL_BUILD_RUNTIME)
  return()
endif()

refsycl_test_program(host-device host_device.cpp stack_overflow.cpp)
target_link_libraries(host-device PRIVATE SYCL::SYCL)
target_compile_definitions(host-device PRIVATE "REFSYCL_LS=\"$<TARGET_FILE:refsycl-ls>\"")
add_dependencies(host-device refsycl-ls)
refsycl_tagged_test(host-device TARGETS host)

# What is inline needs no library.
add_executable(headers-alone headers_alone.cpp)
target_link_libraries(headers-alone PRIVATE refsycl_headers)
target_compile_options(headers-alone PRIVATE -O0 -Wno-attributes)
add_test(NAME headers-alone COMMAND headers-alone)
