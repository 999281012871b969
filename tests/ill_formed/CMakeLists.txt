# Rules that make a program ill-formed in a way that no requires-expression can observe. The tests
# run the compiler, which is the same for every target.
file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
refsycl_test_program(ill-formed ${sources})
set(compiler "'${CMAKE_CXX_COMPILER}' -std=c++20 -I'${PROJECT_SOURCE_DIR}/reference/include'")
target_compile_definitions(ill-formed PRIVATE "COMPILER_COMMAND=\"${compiler}\"")
refsycl_tagged_test(ill-formed TARGETS host)
