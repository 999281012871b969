# refsycl-c++, and the clang plugin that compiles kernels for devices. See docs/compiler.adoc.

option(REFSYCL_DEVICE_COMPILER "Compile kernels for devices, if clang 22 is found" ON)

find_program(REFSYCL_LLVM_CONFIG llvm-config-22 DOC "llvm-config of LLVM 22")
set(has_device_compiler OFF)
if(REFSYCL_DEVICE_COMPILER AND REFSYCL_LLVM_CONFIG)
  execute_process(COMMAND "${REFSYCL_LLVM_CONFIG}" --prefix
    OUTPUT_VARIABLE llvm_prefix OUTPUT_STRIP_TRAILING_WHITESPACE)
  find_program(REFSYCL_CLANG clang++ PATHS "${llvm_prefix}/bin" NO_DEFAULT_PATH)
  find_path(REFSYCL_CLANG_INCLUDE_DIR clang/Frontend/FrontendPluginRegistry.h
    PATHS "${llvm_prefix}/include" NO_DEFAULT_PATH)
  find_file(REFSYCL_LIBCLC nvptx64--.bc PATHS /usr/lib/clc /usr/share/clc "${llvm_prefix}/share/clc")
  if(REFSYCL_CLANG AND REFSYCL_CLANG_INCLUDE_DIR)
    set(has_device_compiler ON)
  endif()
endif()
set(REFSYCL_HAS_DEVICE_COMPILER ${has_device_compiler} CACHE INTERNAL "")
set(has_native_cpu OFF)
if(has_device_compiler AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(has_native_cpu ON)
endif()
set(REFSYCL_HAS_NATIVE_CPU ${has_native_cpu} CACHE INTERNAL "")

# An installation has the headers here.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
file(GLOB header_folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/../include" ../include/*)
foreach(folder IN LISTS header_folders)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/reference/include/${folder}"
    "${PROJECT_BINARY_DIR}/include/${folder}" SYMBOLIC)
endforeach()

add_library(refsycl_driver OBJECT driver/command_line.cpp driver/system.cpp driver/target_options.cpp)
target_include_directories(refsycl_driver PUBLIC .
  "$<TARGET_PROPERTY:refsycl_base,INTERFACE_INCLUDE_DIRECTORIES>")
target_link_libraries(refsycl_driver PUBLIC refsycl_headers)
refsycl_compile_together(refsycl_driver)

add_executable(refsycl-c++ driver/main.cpp driver/compile.cpp driver/link.cpp)
refsycl_compile_together(refsycl-c++)
add_executable(RefSYCL::compiler ALIAS refsycl-c++)
set_target_properties(refsycl-c++ PROPERTIES EXPORT_NAME compiler)
set_property(GLOBAL PROPERTY REFSYCL_DRIVER "${PROJECT_BINARY_DIR}/bin/refsycl-c++")
set_target_properties(refsycl-c++ PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
target_link_libraries(refsycl-c++ PRIVATE refsycl_driver)
target_compile_definitions(refsycl-c++ PRIVATE
  REFSYCL_HAS_DEVICE_COMPILER=$<BOOL:${has_device_compiler}>
  REFSYCL_COMPILER="$<IF:$<BOOL:${has_device_compiler}>,${REFSYCL_CLANG},${CMAKE_CXX_COMPILER}>"
  REFSYCL_COMPILER_IS_CLANG=$<OR:$<BOOL:${has_device_compiler}>,$<CXX_COMPILER_ID:Clang>>
  REFSYCL_IGNORE_ATTRIBUTES="-Wno-$<$<CXX_COMPILER_ID:Clang>:unknown->attributes")

install(TARGETS refsycl-c++ EXPORT RefSYCLTargets COMPONENT refsycl)

# For editors. A clang++ in the same folder would read it too, so a prefix that may have one gets none.
configure_file(driver/clang++.cfg "${PROJECT_BINARY_DIR}/bin/clang++.cfg" COPYONLY)
install(CODE "set(editor_options \"${CMAKE_CURRENT_SOURCE_DIR}/driver/clang++.cfg\")" COMPONENT refsycl)
install(CODE [[
  if(NOT CMAKE_INSTALL_PREFIX MATCHES "^/usr(/local)?/?$" AND NOT EXISTS "${CMAKE_INSTALL_PREFIX}/bin/clang++")
    file(INSTALL "${editor_options}" DESTINATION "${CMAKE_INSTALL_PREFIX}/bin")
  endif()]] COMPONENT refsycl)

if(NOT has_device_compiler)
  message(STATUS "RefSYCL: no device compiler (clang-22, libclang-22-dev and llvm-22-dev), "
    "so kernels will run on the host device only")
  return()
endif()

# The clang that loads the plugin has every symbol that it needs, so it links no library.
file(GLOB plugin_sources CONFIGURE_DEPENDS plugin/*.cpp checking/*.cpp host/*.cpp lowering/*.cpp
  lowering/cpu/*.cpp lowering/hierarchy/*.cpp)
add_library(refsycl_plugin MODULE ${plugin_sources})
set(tool_dir "${PROJECT_BINARY_DIR}/lib/refsycl")
set_target_properties(refsycl_plugin PROPERTIES
  PREFIX "" OUTPUT_NAME plugin LIBRARY_OUTPUT_DIRECTORY "$<1:${tool_dir}>" VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(refsycl_plugin PRIVATE .)
target_include_directories(refsycl_plugin SYSTEM PRIVATE "${REFSYCL_CLANG_INCLUDE_DIR}")
target_link_libraries(refsycl_plugin PRIVATE refsycl_headers ${CMAKE_DL_LIBS})
if(NOT REFSYCL_LIBCLC)
  message(STATUS "RefSYCL: no libclc-22, so kernels that call maths functions cannot be made PTX")
  set(REFSYCL_LIBCLC /usr/lib/clc/nvptx64--.bc)
endif()
# glibc has the vector forms of most mathematical functions from version 2.35 on.
include(CheckLibraryExists)
check_library_exists(mvec _ZGVdN8v_tanhf "" REFSYCL_HAS_LIBMVEC)
target_compile_definitions(refsycl_plugin PRIVATE NDEBUG REFSYCL_LIBCLC="${REFSYCL_LIBCLC}"
  REFSYCL_HAS_LIBMVEC=$<BOOL:${REFSYCL_HAS_LIBMVEC}>)
# Its time goes into LLVM's own code, and it must suit a clang that has no sanitizer.
target_compile_options(refsycl_plugin PRIVATE -O0 -fno-sanitize=all)
target_link_options(refsycl_plugin PRIVATE -fno-sanitize=all)
# g++ takes twice as long as clang over LLVM's headers.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set_property(TARGET refsycl_plugin PROPERTY CXX_COMPILER_LAUNCHER
    "${CMAKE_CURRENT_SOURCE_DIR}/instead-of.sh" "${REFSYCL_CLANG}")
endif()

refsycl_compile_together(refsycl_plugin)

set(libraries)
foreach(name common spirv ptx ptx_math cpu cpu_math)
  add_custom_command(OUTPUT "${tool_dir}/${name}.bc"
    COMMAND "${REFSYCL_CLANG}" -std=c++20 -fsycl -fsycl-device-only -O2 -Xclang -disable-llvm-passes
      -fno-builtin -Wall -Wextra -I "${PROJECT_SOURCE_DIR}/reference/include"
      -c -emit-llvm "${CMAKE_CURRENT_SOURCE_DIR}/library/${name}.cxx" -o "${tool_dir}/${name}.bc"
    DEPENDS library/${name}.cxx library/library.hpp library/elementary.hpp library/complex.hpp
      library/gpu_elementary.hpp
      ../include/sycl/detail/abi/device_intrinsics.hpp ../include/sycl/detail/group/group_instructions.hpp
      ../include/sycl/detail/group/cpu_collectives.hpp ../include/sycl/detail/group/shuffles.hpp
    COMMENT "Compiling the device library ${name}.bc" VERBATIM)
  list(APPEND libraries "${tool_dir}/${name}.bc")
endforeach()
file(MAKE_DIRECTORY "${tool_dir}")
add_custom_target(refsycl_device_libraries DEPENDS ${libraries})
add_dependencies(refsycl-c++ refsycl_plugin refsycl_device_libraries)

install(TARGETS refsycl_plugin DESTINATION lib/refsycl COMPONENT refsycl)
install(FILES ${libraries} DESTINATION lib/refsycl COMPONENT refsycl)
