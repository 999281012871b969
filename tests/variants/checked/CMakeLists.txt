# The SYCL tests again, built with --check, for the target `check`. They show the checking mode's
# false alarms and the tests' own undefined behaviour, and there a missing acquire or release fails.
if(NOT TARGET refsycl-check)
  return()
endif()

set(REFSYCL_CHECK ON)
set(REFSYCL_SYCL_TARGETS "")
if(REFSYCL_HAS_DEVICE_COMPILER)
  # Lines would add an eighth to the time of compiling, and only a report shows them. To find the place
  # of one, configure with -DREFSYCL_CHECKED_DEBUG=-gline-tables-only.
  set(REFSYCL_CHECKED_DEBUG -g0 CACHE STRING "The debug information of the tests that are built with --check")
  set(options ${REFSYCL_CHECKED_DEBUG})
  refsycl_precompile_test_header(refsycl_checked_header "${REFSYCL_CHECKED_HEADER}" --check ${options})
endif()

get_property(programs GLOBAL PROPERTY REFSYCL_CHECKED_PROGRAMS)
foreach(name IN LISTS programs)
  refsycl_test_variant(${name}-checked ${name} refsycl_checked_header ${options})
  # That pass is over a quarter of the cost, and the original has been through it.
  target_compile_definitions(${name}-checked PRIVATE __REFSYCL_NO_DEVICE_PASS__)
  get_property(is_run TARGET ${name} PROPERTY REFSYCL_IS_RUN)
  if(is_run)
    refsycl_tagged_test(${name} PROGRAM ${name}-checked TARGETS check)
    # Their waits would otherwise come last, with a processor idle.
    if(name MATCHES "runtime-together$")
      set_tests_properties(check/${name} PROPERTIES COST 5)
    endif()
  else()
    set_property(TARGET ${name}-checked PROPERTY EXCLUDE_FROM_ALL ON)
  endif()
endforeach()
