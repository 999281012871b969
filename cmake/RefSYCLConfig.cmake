# find_package(RefSYCL) gives SYCL::SYCL, RefSYCL::compiler and add_sycl_to_target.

include(CMakeFindDependencyMacro)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/SYCLTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/RefSYCLTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddSYCLToTarget.cmake")

get_target_property(REFSYCL_DRIVER RefSYCL::compiler LOCATION)
set_property(GLOBAL PROPERTY REFSYCL_DRIVER "${REFSYCL_DRIVER}")

# CMake leaves out of each command the folders that the compiler searches anyway, as refsycl-c++ does
# this one. An editor that reads the commands needs it.
get_target_property(_refsycl_headers SYCL::SYCL INTERFACE_INCLUDE_DIRECTORIES)
file(REAL_PATH "${_refsycl_headers}" _refsycl_headers)
foreach(_refsycl_folder IN LISTS CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
  file(REAL_PATH "${_refsycl_folder}" _refsycl_real)
  if(_refsycl_real STREQUAL _refsycl_headers AND NOT _refsycl_real MATCHES "^/usr(/local)?/include$")
    list(REMOVE_ITEM CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES "${_refsycl_folder}")
  endif()
endforeach()
