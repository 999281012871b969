# The installation of the runtime, and its CMake package. Nothing in it names its own location.

include(CMakePackageConfigHelpers)
set(package_dir lib/cmake/RefSYCL)

install(TARGETS refsycl EXPORT SYCLTargets COMPONENT refsycl)
install(TARGETS refsycl-ls COMPONENT refsycl)
if(TARGET refsycl-check)
  install(TARGETS refsycl-check COMPONENT refsycl)
endif()
install(DIRECTORY include/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}" COMPONENT refsycl)
install(EXPORT SYCLTargets NAMESPACE SYCL:: DESTINATION ${package_dir} COMPONENT refsycl)
install(EXPORT RefSYCLTargets NAMESPACE RefSYCL:: DESTINATION ${package_dir} COMPONENT refsycl)

write_basic_package_version_file(RefSYCLConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES
  "${CMAKE_CURRENT_LIST_DIR}/RefSYCLConfig.cmake" "${CMAKE_CURRENT_LIST_DIR}/AddSYCLToTarget.cmake"
  "${CMAKE_CURRENT_BINARY_DIR}/RefSYCLConfigVersion.cmake"
  DESTINATION ${package_dir} COMPONENT refsycl)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION share/doc/refsycl COMPONENT refsycl)
