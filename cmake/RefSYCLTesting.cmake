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
file(GLOB REFSYCL_TARGETS CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/scripts/targets"
  "${PROJECT_SOURCE_DIR}/scripts/targets/*.sh")
list(TRANSFORM REFSYCL_TARGETS REPLACE "\\.sh$" "")
foreach(target IN LISTS REFSYCL_TARGETS)
  file(STRINGS "${PROJECT_SOURCE_DIR}/clausetrace.toml" traced REGEX "^${target} = ")
  if(NOT traced)
    message(FATAL_ERROR "The target ${target} needs a line under [results] in clausetrace.toml")
  endif()
endforeach()

# What a program needs in order to run on the level-zero target.
add_custom_target(refsycl_level_zero_target)

# Parsing the SYCL and Catch2 headers, twice, is most of the cost of a test program. The driver is
# told of the precompiled header directly, which keeps it out of compile_commands.json.
if(REFSYCL_HAS_DEVICE_COMPILER)
  get_property(driver GLOBAL PROPERTY REFSYCL_DRIVER)
  set(REFSYCL_TEST_HEADER "${PROJECT_BINARY_DIR}/tests/precompiled.pch")
  string(TOUPPER "${CMAKE_BUILD_TYPE}" configuration)
  separate_arguments(REFSYCL_TEST_FLAGS UNIX_COMMAND
    "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${configuration}} -O0 -std=c++20 -fPIE")
  set(catch_folders "$<TARGET_PROPERTY:Catch2::Catch2,INTERFACE_INCLUDE_DIRECTORIES>")
  add_custom_command(OUTPUT "${REFSYCL_TEST_HEADER}"
    COMMAND "${driver}" --launcher -- "${CMAKE_CXX_COMPILER}" ${REFSYCL_TEST_FLAGS}
      -I "${PROJECT_SOURCE_DIR}/reference/include" "-isystem$<JOIN:${catch_folders},;-isystem>"
      -fpch-instantiate-templates -MD -MF "${REFSYCL_TEST_HEADER}.d"
      -x c++-header "${PROJECT_SOURCE_DIR}/tests/support/precompiled.hpp" -o "${REFSYCL_TEST_HEADER}"
    DEPENDS refsycl-c++ refsycl_plugin DEPFILE "${REFSYCL_TEST_HEADER}.d"
    COMMENT "Precompiling the headers of the tests" COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(refsycl_test_header DEPENDS "${REFSYCL_TEST_HEADER}")
endif()

# refsycl_sycl_test_target(NAME) is add_sycl_to_target for a target that has the usual flags.
function(refsycl_sycl_test_target name)
  add_sycl_to_target(TARGET ${name})
  if(REFSYCL_HAS_DEVICE_COMPILER)
    get_property(launcher TARGET ${name} PROPERTY CXX_COMPILER_LAUNCHER)
    list(INSERT launcher 1 -include-pch "${REFSYCL_TEST_HEADER}")
    set_property(TARGET ${name} PROPERTY CXX_COMPILER_LAUNCHER ${launcher})
    get_property(sources TARGET ${name} PROPERTY SOURCES)
    set_property(SOURCE ${sources} APPEND PROPERTY OBJECT_DEPENDS "${REFSYCL_TEST_HEADER}")
    add_dependencies(${name} refsycl_test_header)
  endif()
endfunction()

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
  # The two share PoCL's cache, and side by side each would compile every kernel.
  if("level-zero" IN_LIST arg_TARGETS AND "opencl" IN_LIST arg_TARGETS)
    set_tests_properties(level-zero/${name} PROPERTIES DEPENDS opencl/${name})
  endif()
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
    # A macro that configures the SYCL headers would come too late for the precompiled ones.
    file(STRINGS "${source}" configures REGEX "^#define SYCL_")
    if(configures)
      add_sycl_to_target(TARGET ${name})
    else()
      refsycl_sycl_test_target(${name})
    endif()
    refsycl_tagged_test(${name} TARGETS ${REFSYCL_TARGETS})
  endforeach()
endfunction()
