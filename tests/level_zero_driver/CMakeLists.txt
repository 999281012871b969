# The software driver that stands behind the Level Zero loader on the level-zero target.
find_package(OpenCL QUIET)
if(NOT REFSYCL_LEVEL_ZERO_INCLUDE_DIR OR NOT OpenCL_FOUND)
  message(STATUS "No Level Zero headers or no OpenCL loader: the level-zero target is absent")
  return()
endif()

find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
set(reference "${PROJECT_SOURCE_DIR}/reference")
add_library(ze_software_driver MODULE ${sources}
  "${reference}/compiler/lowering/spirv_needs.cpp" "${reference}/src/backend/spirv_edit.cpp"
  "${reference}/src/backend/pocl_stack.cpp")
target_include_directories(ze_software_driver PRIVATE
  "${reference}/compiler" "${reference}/include" "${reference}/src")
target_include_directories(ze_software_driver SYSTEM PRIVATE "${REFSYCL_LEVEL_ZERO_INCLUDE_DIR}")
target_link_libraries(ze_software_driver PRIVATE OpenCL::OpenCL Threads::Threads)
target_compile_options(ze_software_driver PRIVATE -O0)
# Its thread runs until the process ends, so the loader must not be able to unmap it.
target_link_options(ze_software_driver PRIVATE LINKER:-z,nodelete)
set_target_properties(ze_software_driver PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/lib")
add_dependencies(refsycl_level_zero_target ze_software_driver)
# That file declares the entry points in another way than the headers do.
refsycl_compile_together(ze_software_driver APART empty_tables.cpp)
