# Rules that make a program ill-formed in a way that no requires-expression can observe. The tests
# run the compiler, which is the same for every target.
file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
refsycl_test_program(ill-formed ${sources})
refsycl_compile_together(ill-formed)
get_property(driver GLOBAL PROPERTY REFSYCL_DRIVER)
set(compiler "'${driver}' -std=c++20")
add_dependencies(ill-formed refsycl-c++)
if(REFSYCL_HAS_DEVICE_COMPILER)
  list(JOIN REFSYCL_TEST_FLAGS " " flags)
  set(compiler "'${driver}' --launcher -- c++ ${flags} -include-pch '${REFSYCL_TEST_HEADER}'")
  string(APPEND compiler " -I'${PROJECT_SOURCE_DIR}/reference/include' -ferror-limit=0")
  add_dependencies(ill-formed refsycl_test_header)
endif()
target_compile_definitions(ill-formed PRIVATE "COMPILER_COMMAND=\"${compiler}\""
  HAS_DEVICE_COMPILER=$<BOOL:${REFSYCL_HAS_DEVICE_COMPILER}>)
refsycl_tagged_test(ill-formed TARGETS ${REFSYCL_TARGETS})
