# What each header of sycl_khr_split_headers gives on its own. The tests run the plain compiler.
refsycl_test_program(split-headers headers.cpp)
target_compile_definitions(split-headers PRIVATE
  "COMPILER_COMMAND=\"'${CMAKE_CXX_COMPILER}' -std=c++20 -I'${PROJECT_SOURCE_DIR}/reference/include'\""
  "SCRATCH=\"${CMAKE_CURRENT_BINARY_DIR}\"")
refsycl_tagged_test(split-headers TARGETS host)
set_tests_properties(host/split-headers PROPERTIES COST 10)
