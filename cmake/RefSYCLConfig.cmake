# find_package(RefSYCL) gives SYCL::SYCL, RefSYCL::compiler and add_sycl_to_target.

include(CMakeFindDependencyMacro)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/SYCLTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/RefSYCLTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddSYCLToTarget.cmake")

get_target_property(REFSYCL_DRIVER RefSYCL::compiler LOCATION)
set_property(GLOBAL PROPERTY REFSYCL_DRIVER "${REFSYCL_DRIVER}")
