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

set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_target_properties(refsycl PROPERTIES LINK_DEPENDS "${exports}")
target_link_options(refsycl PRIVATE "LINKER:--version-script=${exports}" LINKER:-Bsymbolic-functions)
# A frame that is larger than the guard below a work-item's stack must not step over it.
target_compile_options(refsycl INTERFACE
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:-fstack-clash-protection>")

# The same code with nothing hidden, for the project's own tools and tests.
add_library(refsycl_layers STATIC)
target_link_libraries(refsycl_layers PUBLIC refsycl_headers Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(refsycl_layers INTERFACE
  "$<TARGET_PROPERTY:refsycl_core,INCLUDE_DIRECTORIES>")

# A layer's headers are reached as "FOLDER/header.hpp", through a directory that holds nothing else.
function(refsycl_header_view name folder scope)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  cmake_path(GET folder FILENAME prefix)
  set(view "${PROJECT_BINARY_DIR}/layers/${name}/reference")
  file(MAKE_DIRECTORY "${view}")
  file(CREATE_LINK "${folder}" "${view}/${prefix}" SYMBOLIC)
  target_include_directories(${name} ${scope} "${view}")
endfunction()

# Parsing these is a third of the cost of a source of the runtime.
set(REFSYCL_STANDARD_HEADERS
  <algorithm> <array> <atomic> <chrono> <condition_variable> <cstring> <exception> <functional>
  <map> <memory> <mutex> <optional> <set> <span> <stdexcept> <string> <system_error> <thread>
  <tuple> <unordered_map> <variant> <vector>)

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
  target_link_libraries(refsycl_layers PRIVATE ${name})
  set_target_properties(${name} PROPERTIES VISIBILITY_INLINES_HIDDEN ON)
  # The library's few thread-local bytes are in static storage anyway, for the host's kernels.
  target_compile_options(${name} PRIVATE -fno-semantic-interposition -ftls-model=initial-exec)
  refsycl_header_view(${name} "${folder}" PUBLIC)
  if(name STREQUAL "refsycl_base")
    target_precompile_headers(${name} PRIVATE ${REFSYCL_STANDARD_HEADERS})
  else()
    target_precompile_headers(${name} REUSE_FROM refsycl_base)
  endif()
  refsycl_compile_together(${name})
endfunction()

refsycl_layer(refsycl_base src/base)
refsycl_layer(refsycl_builtins src/builtins)
add_subdirectory(src/host_execution)
add_subdirectory(src/backend)
# The graph is headers alone, and can reach nothing else of the project.
add_library(refsycl_graph INTERFACE)
refsycl_header_view(refsycl_graph src/core/graph INTERFACE)
refsycl_layer(refsycl_core src/core refsycl_graph refsycl_backend refsycl_base
  PARTS execution memory plan program system trace)
refsycl_layer(refsycl_api src/api refsycl_core)

add_executable(refsycl-ls tools/refsycl_ls.cpp)
target_link_libraries(refsycl-ls PRIVATE refsycl_layers)

# The checking mode quotes the specification, which takes clausetrace to read.
if(REFSYCL_BUILD_CLAUSETRACE OR REFSYCL_CLAUSETRACE)
  add_subdirectory(src/check)
endif()

add_subdirectory(compiler)
include(AddSYCLToTarget)
include(RefSYCLInstall)
