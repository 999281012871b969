get_property(driver GLOBAL PROPERTY REFSYCL_DRIVER)

refsycl_test_program(compiler-command-line command_line.cpp)
target_link_libraries(compiler-command-line PRIVATE refsycl_driver)
add_test(NAME compiler-command-line COMMAND compiler-command-line)

add_test(NAME compiler-package COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/package.sh"
  "${PROJECT_BINARY_DIR}" "${CMAKE_COMMAND}" "${CMAKE_CXX_COMPILER}" "${CMAKE_CXX_FLAGS}")

if(NOT REFSYCL_HAS_DEVICE_COMPILER)
  return()
endif()

# One program from sources that are compiled apart, one of them for the host alone.
add_library(compiler-other-file STATIC other_file.cpp)
target_compile_options(compiler-other-file PRIVATE -O0 -fPIE)
refsycl_sycl_test_target(compiler-other-file)
add_library(compiler-host-only OBJECT host_only.cpp)
target_compile_options(compiler-host-only PRIVATE -O0)
target_link_libraries(compiler-host-only PRIVATE SYCL::SYCL)
refsycl_test_program(compiler-linking linking.cpp)
target_link_libraries(compiler-linking PRIVATE compiler-other-file compiler-host-only)
refsycl_sycl_test_target(compiler-linking)
refsycl_tagged_test(compiler-linking TARGETS ${REFSYCL_TARGETS})

refsycl_test_program(compiler-lockstep lockstep.cpp)
target_compile_options(compiler-lockstep PRIVATE -O2)
add_sycl_to_target(TARGET compiler-lockstep)
add_test(NAME compiler-lockstep COMMAND compiler-lockstep)
set_tests_properties(compiler-lockstep PROPERTIES ENVIRONMENT ONEAPI_DEVICE_SELECTOR=host:*)

refsycl_test_program(compiler-images images.cpp)
target_link_libraries(compiler-images PRIVATE refsycl_driver)
list(JOIN REFSYCL_TEST_FLAGS " " flags)
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/flags.rsp"
  "--launcher -- '${REFSYCL_CLANG}' ${flags} -include-pch '${REFSYCL_TEST_HEADER}' "
  "-I'${PROJECT_SOURCE_DIR}/reference/include'")
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/link-flags.rsp" "${CMAKE_CXX_FLAGS}")
target_compile_definitions(compiler-images PRIVATE
  DRIVER="${driver}" FLAGS_FILE="${CMAKE_CURRENT_BINARY_DIR}/flags.rsp"
  LINK_FLAGS_FILE="${CMAKE_CURRENT_BINARY_DIR}/link-flags.rsp")
add_dependencies(compiler-images refsycl_test_header refsycl)
refsycl_tagged_test(compiler-images TARGETS host)

add_test(NAME compiler-valid-images COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/valid-images.sh"
  "${PROJECT_BINARY_DIR}")
