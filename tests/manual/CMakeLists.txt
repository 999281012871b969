# The manual is followed as a reader would follow it. The label `manual` marks the tests whose output
# the site shows.
add_test(NAME manual/runner COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/runner_test.rb")

# The pages show the checking mode and the diagnostics of the device compiler.
if(NOT TARGET refsycl-check OR NOT REFSYCL_HAS_DEVICE_COMPILER)
  message(NOTICE "The manual's transcripts will not run: they need the checking mode and clang 22")
  return()
endif()

add_test(NAME manual/README COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/readme.rb" "${PROJECT_BINARY_DIR}")

set(prefix "${CMAKE_CURRENT_BINARY_DIR}/prefix")
add_test(NAME manual/install COMMAND "${CMAKE_COMMAND}" --install "${PROJECT_BINARY_DIR}" --prefix "${prefix}")
add_test(NAME manual/uninstall COMMAND "${CMAKE_COMMAND}" -E rm -rf "${prefix}")
set_tests_properties(manual/install PROPERTIES LABELS manual FIXTURES_SETUP manual)
set_tests_properties(manual/uninstall PROPERTIES LABELS manual FIXTURES_CLEANUP manual)

file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.adoc")
foreach(page IN LISTS pages)
  file(STRINGS "${page}" transcripts REGEX "^\\[.*[.=]transcript[],.]")
  if(transcripts)
    cmake_path(GET page STEM name)
    list(LENGTH transcripts count) # The longest page starts first.
    add_test(NAME manual/${name}
      COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/follow.rb" "${PROJECT_BINARY_DIR}" "${prefix}" "${page}")
    set_tests_properties(manual/${name} PROPERTIES
      LABELS manual FIXTURES_REQUIRED manual SKIP_RETURN_CODE 77 COST ${count})
  endif()
endforeach()

# That page builds a project of its own, which finds Catch2 only if it is installed.
if(Catch2_FOUND)
  set_tests_properties(manual/tracing PROPERTIES ENVIRONMENT "Catch2_DIR=${Catch2_DIR}")
else()
  set_tests_properties(manual/tracing PROPERTIES DISABLED ON)
endif()
