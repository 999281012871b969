# The tests of kernels again at -O2, where the host device's loops are inlined, and the native CPU
# device's kernels are vectorised and have their own mathematics. SPIR-V is optimised at every level,
# so these have none. They are no part of the site.
set(REFSYCL_SYCL_TARGETS host)
set(targets host)
if(REFSYCL_HAS_NATIVE_CPU)
  set(REFSYCL_SYCL_TARGETS native_cpu)
  list(APPEND targets native-cpu)
endif()
if(REFSYCL_HAS_DEVICE_COMPILER)
  refsycl_precompile_test_header(refsycl_optimised_header
    "${CMAKE_CURRENT_BINARY_DIR}/precompiled.pch" -fsycl-targets=host -O2)
endif()

get_property(programs GLOBAL PROPERTY REFSYCL_TAGGED_PROGRAMS)
list(FILTER programs INCLUDE REGEX "^(conformance-(kernels|models|builtins|types)|extension)-")
list(FILTER programs EXCLUDE REGEX "-checked$")
foreach(name IN LISTS programs)
  refsycl_test_variant(${name}-optimised ${name} refsycl_optimised_header -O2)
  foreach(target IN LISTS targets)
    if(name MATCHES "-precision$" AND target STREQUAL host) # It calls the same library at -O0.
      continue()
    endif()
    add_test(NAME optimised/${target}/${name}
      COMMAND "${PROJECT_SOURCE_DIR}/scripts/on-target.sh" "${PROJECT_BINARY_DIR}" ${target}
        $<TARGET_FILE:${name}-optimised> -w NoAssertions --allow-running-no-tests)
    set_tests_properties(optimised/${target}/${name} PROPERTIES LABELS "optimised;${target}")
  endforeach()
endforeach()
