cmake_minimum_required(VERSION 3.25)
project(RefSYCL VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "An executable specification of SYCL 2020")

option(REFSYCL_BUILD_RUNTIME "Build the reference runtime and its compiler driver" ON)
option(REFSYCL_BUILD_CLAUSETRACE "Build the traceability tool" ${PROJECT_IS_TOP_LEVEL})
option(REFSYCL_BUILD_TESTS "Build the tests and the website" ${PROJECT_IS_TOP_LEVEL})
option(REFSYCL_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" ${PROJECT_IS_TOP_LEVEL})
set(REFSYCL_CLAUSETRACE "" CACHE FILEPATH "A clausetrace for the checking mode's build, if none is built")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The build tree has the shape of an installation, so the tools find their files in the same way.
set(CMAKE_INSTALL_LIBDIR lib)
include(GNUInstallDirs)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
add_compile_options(-Wall -Wextra $<$<BOOL:${REFSYCL_WARNINGS_AS_ERRORS}>:-Werror>)

include(RefSYCLUnity)

if(REFSYCL_CLAUSETRACE AND NOT REFSYCL_BUILD_CLAUSETRACE)
  add_executable(clausetrace IMPORTED)
  set_target_properties(clausetrace PROPERTIES IMPORTED_LOCATION "${REFSYCL_CLAUSETRACE}")
endif()
if(REFSYCL_BUILD_RUNTIME)
  add_subdirectory(reference)
endif()
if(REFSYCL_BUILD_CLAUSETRACE)
  # Not built in site/, which is where the website goes.
  add_subdirectory(site tracer)
endif()
if(REFSYCL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(PROJECT_IS_TOP_LEVEL)
  # What a user needs in order to build and run programs, without the tests.
  add_custom_target(products)
  foreach(product refsycl refsycl-check refsycl-ls refsycl-c++ clausetrace ze_software_driver)
    if(TARGET ${product})
      add_dependencies(products ${product})
    endif()
  endforeach()

  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_NAME refsycl)
  set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
  include(CPack)
endif()
