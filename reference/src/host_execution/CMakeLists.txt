# Boost.Context is linked statically, so that a program needs no Boost to run.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.71 CONFIG REQUIRED COMPONENTS context)

refsycl_layer(refsycl_host_execution "${CMAKE_CURRENT_SOURCE_DIR}" refsycl_base Boost::context)
set_source_files_properties(properties.cpp PROPERTIES
  COMPILE_DEFINITIONS "REFSYCL_VERSION=\"${PROJECT_VERSION}\"")
