# Folders of SYCL tests that run on every target.

# refsycl_sycl_tests(PREFIX [APART FILE...] [BESIDE FILE...]) makes each source below the current folder a SYCL
# program: memory/usm.cpp becomes PREFIX-memory-usm. A unity build makes those only on request, and
# runs PREFIX-memory-together instead, which holds the folder's files and compiles in three fifths of
# their time. The files after APART stay programs of their own, and those after BESIDE make a second
# joint program, PREFIX-memory-beside.
function(refsycl_sycl_tests prefix)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "APART;BESIDE")
  # Such a file cannot stand in a namespace, minds which headers it sees, or changes the devices.
  string(JOIN "|" needs_own_program "^(struct|class|namespace|inline constexpr bool) (sycl|std|Catch)[: ]"
    "^#define SYCL_" "^#undef" "^#include <sycl/.*/" "setenv")
  set(groups "")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*.cpp")
  foreach(source IN LISTS sources)
    string(REGEX REPLACE "\\.cpp$" "" name "${prefix}-${source}")
    string(REPLACE "/" "-" name "${name}")
    _refsycl_suite_program(${name} "${source}")

    file(STRINGS "${source}" stays_apart REGEX "${needs_own_program}")
    if(stays_apart OR source IN_LIST arg_APART OR NOT REFSYCL_UNITY_BUILD)
      _refsycl_run_everywhere(${name})
    else()
      set_property(TARGET ${name} PROPERTY EXCLUDE_FROM_ALL ON)
      set(suffix together)
      if(source IN_LIST arg_BESIDE)
        set(suffix beside)
      endif()
      string(REGEX REPLACE "[^/]+$" ${suffix} group "${source}")
      string(REPLACE "/" "-" group "${prefix}-${group}")
      list(APPEND groups ${group})
      list(APPEND files_of_${group} "${CMAKE_CURRENT_SOURCE_DIR}/${source}")
    endif()
  endforeach()

  list(REMOVE_DUPLICATES groups)
  foreach(group IN LISTS groups)
    _refsycl_joint_program(${group} ${files_of_${group}})
    _refsycl_run_everywhere(${group})
  endforeach()
endfunction()

# tests/variants/checked builds it again with --check.
function(_refsycl_suite_program name source)
  refsycl_test_program(${name} "${source}")
  # A macro that configures the SYCL headers would come too late for the precompiled ones.
  file(STRINGS "${source}" configures REGEX "^#define SYCL_")
  if(configures)
    add_sycl_to_target(TARGET ${name})
  else()
    refsycl_sycl_test_target(${name})
  endif()
  set_property(GLOBAL APPEND PROPERTY REFSYCL_CHECKED_PROGRAMS ${name})
endfunction()

# Each file stands in a namespace of its own, after the headers of them all.
function(_refsycl_joint_program name)
  set(headers "#include \"support/one_platform.hpp\"")
  set(bodies "")
  foreach(file IN LISTS ARGN)
    file(STRINGS "${file}" includes REGEX "^#include")
    list(APPEND headers ${includes})
    cmake_path(GET file STEM stem)
    string(MAKE_C_IDENTIFIER "in_${stem}" scope)
    string(APPEND bodies "namespace ${scope} {\n#include \"${file}\"\n}\n")
  endforeach()
  list(JOIN headers "\n" headers)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "@headers@\n@bodies@" @ONLY)

  _refsycl_suite_program(${name} "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
  cmake_path(GET ARGV1 PARENT_PATH folder)
  target_include_directories(${name} PRIVATE "${folder}")
  set_property(TARGET ${name} PROPERTY EXPORT_COMPILE_COMMANDS OFF) # The linter has the files.
endfunction()

function(_refsycl_run_everywhere name)
  refsycl_tagged_test(${name} TARGETS ${REFSYCL_TARGETS})
  set_property(TARGET ${name} PROPERTY REFSYCL_IS_RUN ON)
endfunction()
