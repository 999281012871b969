# Tests that see the runtime's private headers, or call OpenCL themselves.

function(refsycl_backend_test name)
  refsycl_test_program(${name} ${ARGN})
  refsycl_sycl_test_target(${name})
endfunction()

# The layers come first, so that they, and not the library, define what the program calls.
refsycl_test_program(backend-contract contract.cpp group_size.cpp)
target_link_libraries(backend-contract PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,refsycl_layers>")
refsycl_sycl_test_target(backend-contract)
refsycl_untagged_test(backend-contract TARGETS ${REFSYCL_TARGETS})

find_package(OpenCL QUIET)
if(NOT OpenCL_FOUND)
  return()
endif()

refsycl_backend_test(backend-opencl opencl_devices.cpp opencl_host_task.cpp opencl_interop.cpp
  opencl_kernels.cpp opencl_launches.cpp)
target_link_libraries(backend-opencl PRIVATE OpenCL::OpenCL)
refsycl_tagged_test(backend-opencl TARGETS opencl)

# It calls the real loader only through dlsym, so the linker must not drop that.
add_library(mock_opencl SHARED mock_loader.cpp)
set_target_properties(mock_opencl PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/lib")
target_include_directories(mock_opencl PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_compile_definitions(mock_opencl PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_options(mock_opencl PRIVATE LINKER:--no-as-needed)
target_link_libraries(mock_opencl PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})

refsycl_backend_test(backend-faults descriptions.cpp faults.cpp)
target_link_libraries(backend-faults PRIVATE mock_opencl OpenCL::OpenCL)
target_compile_definitions(backend-faults PRIVATE
  "MOCK_LOADER=\"$<TARGET_FILE:mock_opencl>\"" "REFSYCL_LS=\"$<TARGET_FILE:refsycl-ls>\"")
add_dependencies(backend-faults refsycl-ls)
refsycl_tagged_test(backend-faults TARGETS opencl)

# PoCL has unified shared memory, so the mock is the only way to the other half of the back end.
add_test(NAME opencl/backend-contract-on-svm
  COMMAND "${PROJECT_SOURCE_DIR}/scripts/on-target.sh" "${PROJECT_BINARY_DIR}" opencl
    $<TARGET_FILE:backend-contract>)
set_tests_properties(opencl/backend-contract-on-svm PROPERTIES LABELS opencl SKIP_RETURN_CODE 77
  ENVIRONMENT "REFSYCL_OPENCL_LOADER=$<TARGET_FILE:mock_opencl>")
