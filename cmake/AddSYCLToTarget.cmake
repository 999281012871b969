# add_sycl_to_target(TARGET name [SOURCES source...]) makes a target a SYCL program or library.
function(add_sycl_to_target)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" TARGET SOURCES)
  set_property(TARGET ${arg_TARGET} APPEND PROPERTY LINK_LIBRARIES SYCL::SYCL)
endfunction()
