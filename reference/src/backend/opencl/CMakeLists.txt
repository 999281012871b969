# Only the headers are needed here: the loader is opened at run time.
find_path(REFSYCL_OPENCL_INCLUDE_DIR CL/cl_ext.h DOC "The folder that holds the OpenCL headers")
if(REFSYCL_OPENCL_INCLUDE_DIR)
  refsycl_layer(refsycl_opencl "${CMAKE_CURRENT_SOURCE_DIR}" refsycl_backend refsycl_base)
  target_include_directories(refsycl_opencl SYSTEM PRIVATE "${REFSYCL_OPENCL_INCLUDE_DIR}")
else()
  message(STATUS "No OpenCL headers: the OpenCL back end is left out")
  refsycl_layer(refsycl_opencl absent refsycl_backend)
endif()
