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
# One program runs on all of REFSYCL_TARGETS. The target `check` takes a build of its own.
list(REMOVE_ITEM REFSYCL_TARGETS check)

# What a program needs in order to run on the level-zero target.
add_custom_target(refsycl_level_zero_target)

# The default linker takes over twice as long for a test program. This one warns of a sanitizer's
# symbols, so those builds do without it.
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=gold REFSYCL_HAS_GOLD)

string(TOUPPER "${CMAKE_BUILD_TYPE}" configuration)
separate_arguments(REFSYCL_TEST_FLAGS UNIX_COMMAND
  "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${configuration}} -O0 -std=c++20 -fPIE")

set(REFSYCL_PRECOMPILED_SOURCE "${PROJECT_SOURCE_DIR}/tests/support/precompiled.hpp")

# refsycl_precompile_test_header(NAME FILE [OPTION]...) adds the target NAME, which writes FILE for
# the programs that are compiled with those options. Parsing the SYCL and Catch2 headers, twice,
# would be most of their cost.
function(refsycl_precompile_test_header name file)
  get_property(driver GLOBAL PROPERTY REFSYCL_DRIVER)
  set(catch_folders "$<TARGET_PROPERTY:Catch2::Catch2,INTERFACE_INCLUDE_DIRECTORIES>")
  add_custom_command(OUTPUT "${file}"
    COMMAND "${driver}" --launcher -- "${CMAKE_CXX_COMPILER}" ${REFSYCL_TEST_FLAGS} ${ARGN}
      -I "${PROJECT_SOURCE_DIR}/reference/include" "-isystem$<JOIN:${catch_folders},;-isystem>"
      -fpch-instantiate-templates -MD -MF "${file}.d"
      -x c++-header "${REFSYCL_PRECOMPILED_SOURCE}" -o "${file}"
    DEPENDS refsycl-c++ refsycl_plugin DEPFILE "${file}.d"
    COMMENT "Precompiling the headers for ${name}" COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${name} DEPENDS "${file}")
  set_target_properties(${name} PROPERTIES REFSYCL_HEADER_FILE "${file}")
endfunction()

if(REFSYCL_HAS_DEVICE_COMPILER)
  set(REFSYCL_TEST_HEADER "${PROJECT_BINARY_DIR}/tests/precompiled.pch")
  set(REFSYCL_CHECKED_HEADER "${PROJECT_BINARY_DIR}/tests/checked.pch") # See tests/variants/checked.
  refsycl_precompile_test_header(refsycl_test_header "${REFSYCL_TEST_HEADER}")
endif()

# refsycl_sycl_test_target(NAME [HEADER target]) is add_sycl_to_target with a precompiled header, by
# default the one for the usual flags. The driver is told of it directly, which keeps it out of
# compile_commands.json.
function(refsycl_sycl_test_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" HEADER "")
  if(NOT arg_HEADER)
    set(arg_HEADER refsycl_test_header)
  endif()
  add_sycl_to_target(TARGET ${name})
  if(REFSYCL_HAS_DEVICE_COMPILER)
    get_property(header TARGET ${arg_HEADER} PROPERTY REFSYCL_HEADER_FILE)
    get_property(launcher TARGET ${name} PROPERTY CXX_COMPILER_LAUNCHER)
    list(INSERT launcher 1 -include-pch "${header}")
    set_target_properties(${name} PROPERTIES CXX_COMPILER_LAUNCHER "${launcher}" REFSYCL_HAS_HEADER ON)
    get_property(sources TARGET ${name} PROPERTY SOURCES)
    set_property(SOURCE ${sources} APPEND PROPERTY OBJECT_DEPENDS "${header}")
    add_dependencies(${name} ${arg_HEADER})
  endif()
endfunction()

# refsycl_test_program(NAME SOURCE...) builds a Catch2 program, with no device code.
function(refsycl_test_program name)
  add_executable(${name} ${ARGN})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${name} PRIVATE Catch2::Catch2WithMain)
  target_compile_options(${name} PRIVATE -O0)
  if(REFSYCL_HAS_GOLD AND NOT "${CMAKE_EXE_LINKER_FLAGS} ${CMAKE_CXX_FLAGS}" MATCHES "-fuse-ld=|-fsanitize=")
    target_link_options(${name} PRIVATE -fuse-ld=gold)
  endif()
endfunction()

# refsycl_test_variant(NAME ORIGINAL HEADER OPTION...) builds the SYCL test program ORIGINAL again,
# with more options, for which HEADER is precompiled. Call it in a folder of the variant's own, since
# the sources of a folder share what they depend on.
function(refsycl_test_variant name original header)
  get_property(folder TARGET ${original} PROPERTY SOURCE_DIR)
  get_property(sources TARGET ${original} PROPERTY SOURCES)
  add_executable(${name})
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}" NORMALIZE)
    target_sources(${name} PRIVATE "${source}")
  endforeach()
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS LINK_LIBRARIES LINK_OPTIONS)
    get_property(value TARGET ${original} PROPERTY ${property})
    set_property(TARGET ${name} PROPERTY ${property} "${value}")
  endforeach()
  target_compile_options(${name} PRIVATE ${ARGN})
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF # The linter has the original.
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/variants/bin")
  get_property(has_header TARGET ${original} PROPERTY REFSYCL_HAS_HEADER)
  if(has_header)
    refsycl_sycl_test_target(${name} HEADER ${header})
  else()
    add_sycl_to_target(TARGET ${name})
  endif()
endfunction()

# refsycl_tagged_test(NAME [PROGRAM program] TARGETS target...) runs a Catch2 program, by default
# NAME, once on each target, as the CTest test "TARGET/NAME". Its report, in results/TARGET/, is
# evidence for clausetrace.
function(refsycl_tagged_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" PROGRAM TARGETS)
  if(NOT arg_PROGRAM)
    set(arg_PROGRAM ${name})
  endif()
  if("level-zero" IN_LIST arg_TARGETS)
    add_dependencies(${arg_PROGRAM} refsycl_level_zero_target)
  endif()
  foreach(target IN LISTS arg_TARGETS)
    add_test(NAME ${target}/${name}
      COMMAND "${PROJECT_SOURCE_DIR}/scripts/report.sh" "${PROJECT_BINARY_DIR}" ${target}
        $<TARGET_FILE:${arg_PROGRAM}>)
    set_tests_properties(${target}/${name} PROPERTIES LABELS "tagged;${target}" SKIP_RETURN_CODE 77)
  endforeach()
  # The two share PoCL's cache, and side by side each would compile every kernel.
  if("level-zero" IN_LIST arg_TARGETS AND "opencl" IN_LIST arg_TARGETS)
    set_tests_properties(level-zero/${name} PROPERTIES DEPENDS opencl/${name})
  endif()
  set_property(GLOBAL APPEND PROPERTY REFSYCL_TAGGED_PROGRAMS ${arg_PROGRAM})
endfunction()

# refsycl_untagged_test(NAME TARGETS target...) is the same for a program whose tests name no clause.
# It leaves no report, and `./run site` neither builds nor runs it.
function(refsycl_untagged_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" TARGETS)
  if("level-zero" IN_LIST arg_TARGETS)
    add_dependencies(${name} refsycl_level_zero_target)
  endif()
  foreach(target IN LISTS arg_TARGETS)
    add_test(NAME ${target}/${name}
      COMMAND "${PROJECT_SOURCE_DIR}/scripts/on-target.sh" "${PROJECT_BINARY_DIR}" ${target}
        $<TARGET_FILE:${name}> -w NoAssertions --allow-running-no-tests)
    set_tests_properties(${target}/${name} PROPERTIES LABELS ${target} SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

include(RefSYCLSuites)
