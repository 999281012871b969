# How the test programs are built and registered with CTest.

find_package(Catch2 3 QUIET)
if(NOT Catch2_FOUND)
  include(FetchContent)
  FetchContent_Declare(Catch2 SYSTEM
    GIT_REPOSITORY https://github.com/catchorg/Catch2.git GIT_TAG v3.6.0 GIT_SHALLOW ON)
  FetchContent_MakeAvailable(Catch2)
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
set(REFSYCL_RESULTS_DIR "${PROJECT_BINARY_DIR}/results")
set(REFSYCL_TARGETS host opencl level-zero)

# What a program needs in order to run on the level-zero target.
add_custom_target(refsycl_level_zero_target)

# refsycl_test_program(NAME SOURCE...) builds a Catch2 program, with no device code.
function(refsycl_test_program name)
  add_executable(${name} ${ARGN})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${name} PRIVATE Catch2::Catch2WithMain)
  target_compile_options(${name} PRIVATE -O0)
endfunction()

# refsycl_tagged_test(NAME TARGETS target...) runs a Catch2 program once on each target, as the
# CTest test "TARGET/NAME". Its report, results/TARGET/NAME.xml, is evidence for clausetrace.
function(refsycl_tagged_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" TARGETS)
  if("level-zero" IN_LIST arg_TARGETS)
    add_dependencies(${name} refsycl_level_zero_target)
  endif()
  foreach(target IN LISTS arg_TARGETS)
    add_test(NAME ${target}/${name}
      COMMAND "${PROJECT_SOURCE_DIR}/scripts/report.sh" "${PROJECT_BINARY_DIR}" ${target}
        $<TARGET_FILE:${name}>)
    set_tests_properties(${target}/${name} PROPERTIES LABELS "tagged;${target}" SKIP_RETURN_CODE 77)
  endforeach()
  set_property(GLOBAL APPEND PROPERTY REFSYCL_TAGGED_PROGRAMS ${name})
endfunction()

# refsycl_sycl_tests(PREFIX) makes each source below the current folder a SYCL program of its own,
# so that a crash costs one file's results: memory/usm.cpp becomes PREFIX-memory-usm.
function(refsycl_sycl_tests prefix)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*.cpp")
  foreach(source IN LISTS sources)
    string(REGEX REPLACE "\\.cpp$" "" name "${prefix}-${source}")
    string(REPLACE "/" "-" name "${name}")
    refsycl_test_program(${name} "${source}")
    add_sycl_to_target(TARGET ${name})
    refsycl_tagged_test(${name} TARGETS ${REFSYCL_TARGETS})
  endforeach()
endfunction()
