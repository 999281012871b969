find_package(Threads REQUIRED)

add_library(refsycl_headers INTERFACE)
target_include_directories(refsycl_headers INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")

add_library(refsycl SHARED)
add_library(SYCL::SYCL ALIAS refsycl)
set_target_properties(refsycl PROPERTIES EXPORT_NAME SYCL SOVERSION 0)
target_compile_features(refsycl PUBLIC cxx_std_20)
target_compile_options(refsycl INTERFACE
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-attributes=intel::;-Wno-attributes=sycl::>"
  "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-unknown-attributes>")
target_include_directories(refsycl PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(refsycl PUBLIC Threads::Threads PRIVATE ${CMAKE_DL_LIBS})

# refsycl_layer(NAME FOLDER USES... [PARTS SUBFOLDER...]) compiles one folder of the runtime. A layer
# can include the private headers of the layers that it uses and no others, which keeps dependencies
# one-way.
function(refsycl_layer name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" PARTS)
  list(TRANSFORM arg_PARTS REPLACE "(.+)" "${folder}/\\1/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp" ${arg_PARTS})
  add_library(${name} OBJECT ${sources})
  target_link_libraries(${name} PUBLIC refsycl_headers ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(refsycl PRIVATE "$<BUILD_INTERFACE:${name}>")

  # Its headers are reached as "FOLDER/header.hpp", through a directory that holds nothing else.
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  cmake_path(GET folder FILENAME prefix)
  set(view "${PROJECT_BINARY_DIR}/layers/${name}/reference")
  file(MAKE_DIRECTORY "${view}")
  file(CREATE_LINK "${folder}" "${view}/${prefix}" SYMBOLIC)
  target_include_directories(${name} PUBLIC "${view}")
endfunction()

refsycl_layer(refsycl_base src/base)
refsycl_layer(refsycl_builtins src/builtins)
add_subdirectory(src/host_execution)
add_subdirectory(src/backend)
refsycl_layer(refsycl_core src/core refsycl_backend refsycl_base
  PARTS execution memory plan program system)
refsycl_layer(refsycl_api src/api refsycl_core)

add_executable(refsycl-ls tools/refsycl_ls.cpp)
target_link_libraries(refsycl-ls PRIVATE refsycl)
target_include_directories(refsycl-ls PRIVATE "$<TARGET_PROPERTY:refsycl_core,INCLUDE_DIRECTORIES>")

# The checking mode quotes the specification, which takes clausetrace to read.
if(REFSYCL_BUILD_CLAUSETRACE)
  add_subdirectory(src/check)
endif()

add_subdirectory(compiler)
include(AddSYCLToTarget)
include(RefSYCLInstall)
