cmake_policy(VERSION 3.25)

set(REFSYCL_SYCL_TARGETS "" CACHE STRING
  "What add_sycl_to_target compiles kernels to, as in -fsycl-targets: spirv,ptx,native_cpu by default")
option(REFSYCL_CHECK "Have add_sycl_to_target build for the checking mode, as --check does" OFF)

# add_sycl_to_target(TARGET name [SOURCES source...]) makes a target a SYCL program or library.
#
# refsycl-c++ becomes the launcher of the target's C++ compiler, in front of any that it has, and of
# its linker. So the project keeps its own compiler, and compile_commands.json has plain commands.
# SOURCES is accepted for the sake of portable projects: a source with no kernel costs nothing more.
function(add_sycl_to_target)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" TARGET SOURCES)
  if(NOT TARGET "${arg_TARGET}" OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: add_sycl_to_target(TARGET existing-target [SOURCES source...])")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "add_sycl_to_target needs a Ninja or Makefile generator")
  endif()

  get_property(driver GLOBAL PROPERTY REFSYCL_DRIVER)
  set(options)
  if(REFSYCL_SYCL_TARGETS)
    string(REPLACE ";" "," options "-fsycl-targets=${REFSYCL_SYCL_TARGETS}")
  endif()
  if(REFSYCL_CHECK)
    list(APPEND options --check)
    if(TARGET refsycl-check)
      add_dependencies(${arg_TARGET} refsycl-check)
    endif()
  endif()
  if(CMAKE_CXX_COMPILER MATCHES "refsycl-c\\+\\+$")
    set_property(TARGET ${arg_TARGET} APPEND PROPERTY COMPILE_OPTIONS ${options})
    set_property(TARGET ${arg_TARGET} APPEND PROPERTY LINK_OPTIONS ${options})
  else()
    foreach(property CXX_COMPILER_LAUNCHER CXX_LINKER_LAUNCHER)
      get_property(launcher TARGET ${arg_TARGET} PROPERTY ${property})
      if(NOT driver IN_LIST launcher)
        set_property(TARGET ${arg_TARGET} PROPERTY ${property}
          "${driver}" ${options} --launcher ${launcher} --)
      endif()
    endforeach()
  endif()

  # As a property, since a target may use only one of the two forms of target_link_libraries.
  set_property(TARGET ${arg_TARGET} APPEND PROPERTY LINK_LIBRARIES SYCL::SYCL)
  set_property(TARGET ${arg_TARGET} APPEND PROPERTY INTERFACE_LINK_LIBRARIES SYCL::SYCL)
  if(TARGET refsycl-c++)
    add_dependencies(${arg_TARGET} refsycl-c++)
  endif()
endfunction()
