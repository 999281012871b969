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
add_library(compiler-default-sub-group OBJECT default_sub_group.cpp)
target_include_directories(compiler-default-sub-group PRIVATE ..)
target_compile_options(compiler-default-sub-group PRIVATE -O0 -fPIE)
target_link_libraries(compiler-default-sub-group PRIVATE Catch2::Catch2)
refsycl_sycl_test_target(compiler-default-sub-group)
# Given to the driver directly, since the linter's clang does not know the option.
get_property(launcher TARGET compiler-default-sub-group PROPERTY CXX_COMPILER_LAUNCHER)
list(INSERT launcher 1 -fsycl-default-sub-group-size=2)
set_property(TARGET compiler-default-sub-group PROPERTY CXX_COMPILER_LAUNCHER "${launcher}")
refsycl_test_program(compiler-linking linking.cpp)
target_link_libraries(compiler-linking PRIVATE
  compiler-other-file compiler-host-only compiler-default-sub-group)
refsycl_sycl_test_target(compiler-linking)
refsycl_tagged_test(compiler-linking TARGETS ${REFSYCL_TARGETS})

# More cases of what tests/extensions checks.
refsycl_test_program(compiler-dialect complex.cpp variables.cpp other_variables.cpp)
refsycl_sycl_test_target(compiler-dialect)
refsycl_untagged_test(compiler-dialect TARGETS ${REFSYCL_TARGETS})

refsycl_test_program(compiler-lockstep lockstep.cpp)
set(remarks "${CMAKE_CURRENT_BINARY_DIR}/lockstep.yaml")
target_compile_options(compiler-lockstep PRIVATE -O2 -fno-sanitize=all
  "-foptimization-record-file=${remarks}" -foptimization-record-passes=refsycl-lockstep)
target_compile_definitions(compiler-lockstep PRIVATE REMARKS_FILE="${remarks}")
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

refsycl_test_program(compiler-building building.cpp)
target_link_libraries(compiler-building PRIVATE refsycl_driver)
target_compile_definitions(compiler-building PRIVATE
  DRIVER="${driver}" INCLUDE_FOLDER="${PROJECT_SOURCE_DIR}/reference/include"
  LINK_FLAGS_FILE="${CMAKE_CURRENT_BINARY_DIR}/link-flags.rsp")
add_dependencies(compiler-building refsycl-c++ refsycl)
refsycl_tagged_test(compiler-building TARGETS host)
set_tests_properties(host/compiler-images host/compiler-building PROPERTIES COST 10)

refsycl_test_program(compiler-kernels
  libraries.cpp later_file.cpp local_types.cpp sub_group_sizes.cpp)
target_link_libraries(compiler-kernels PRIVATE ${CMAKE_DL_LIBS})
refsycl_sycl_test_target(compiler-kernels)
refsycl_tagged_test(compiler-kernels TARGETS ${REFSYCL_TARGETS})
foreach(value 1 2)
  add_library(loaded_library_${value} MODULE loaded_library.cpp)
  target_compile_options(loaded_library_${value} PRIVATE -O0 -DVALUE=${value})
  set_target_properties(loaded_library_${value} PROPERTIES
    CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/lib")
  add_sycl_to_target(TARGET loaded_library_${value})
  add_dependencies(compiler-kernels loaded_library_${value})
  target_compile_definitions(compiler-kernels PRIVATE
    LIBRARY_${value}="$<TARGET_FILE:loaded_library_${value}>")
endforeach()

find_package(OpenCL QUIET)
if(OpenCL_FOUND)
  # It calls the real loader only through dlsym, so the linker must not drop that.
  add_library(narrow_opencl MODULE narrow_loader.cpp)
  set_target_properties(narrow_opencl PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/lib")
  target_compile_definitions(narrow_opencl PRIVATE CL_TARGET_OPENCL_VERSION=300)
  target_link_options(narrow_opencl PRIVATE LINKER:--no-as-needed)
  target_link_libraries(narrow_opencl PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})

  refsycl_test_program(compiler-code-table code_table.cpp)
  target_compile_definitions(compiler-code-table PRIVATE
    NARROW_LOADER="$<TARGET_FILE:narrow_opencl>")
  add_dependencies(compiler-code-table narrow_opencl)
  block()
    set(REFSYCL_SYCL_TARGETS spirv nvidia_gpu_sm_80 nvidia_gpu_sm_90)
    refsycl_sycl_test_target(compiler-code-table)
  endblock()
  refsycl_tagged_test(compiler-code-table TARGETS opencl level-zero)
endif()

add_test(NAME compiler-valid-images COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/valid-images.sh"
  "${PROJECT_BINARY_DIR}")
