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
set(package_files
  "${CMAKE_CURRENT_LIST_DIR}/RefSYCLConfig.cmake" "${CMAKE_CURRENT_LIST_DIR}/AddSYCLToTarget.cmake"
  "${CMAKE_CURRENT_BINARY_DIR}/RefSYCLConfigVersion.cmake")
install(FILES ${package_files} DESTINATION ${package_dir} COMPONENT refsycl)

# The build tree is a package too.
export(EXPORT SYCLTargets NAMESPACE SYCL:: FILE "${PROJECT_BINARY_DIR}/SYCLTargets.cmake")
export(EXPORT RefSYCLTargets NAMESPACE RefSYCL:: FILE "${PROJECT_BINARY_DIR}/RefSYCLTargets.cmake")
foreach(file IN LISTS package_files)
  configure_file("${file}" "${PROJECT_BINARY_DIR}" COPYONLY)
endforeach()

install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION share/doc/refsycl COMPONENT refsycl)
