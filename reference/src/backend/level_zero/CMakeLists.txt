# Only the headers are needed to build: the loader is opened at run time.
find_path(REFSYCL_LEVEL_ZERO_INCLUDE_DIR level_zero/ze_api.h)
if(REFSYCL_LEVEL_ZERO_INCLUDE_DIR)
  refsycl_layer(refsycl_level_zero "${CMAKE_CURRENT_SOURCE_DIR}" refsycl_backend)
  target_include_directories(refsycl_level_zero SYSTEM PUBLIC "${REFSYCL_LEVEL_ZERO_INCLUDE_DIR}")
else()
  message(STATUS "No Level Zero headers: building without the Level Zero back end")
  refsycl_layer(refsycl_level_zero "${CMAKE_CURRENT_SOURCE_DIR}/absent" refsycl_backend)
endif()
