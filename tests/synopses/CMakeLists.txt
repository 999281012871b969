# The synopses of the specification, as C++ that compiles only if the headers have what they declare.
find_program(REFSYCL_RUBY ruby REQUIRED)
file(GLOB_RECURSE documents CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/spec/*.adoc" "${PROJECT_SOURCE_DIR}/extensions/*.adoc")
list(REMOVE_ITEM documents "${PROJECT_SOURCE_DIR}/spec/index.adoc") # It includes the others.
list(FILTER documents EXCLUDE REGEX "/extensions/proposed/")
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS "*.rb" "${PROJECT_SOURCE_DIR}/site/share/ruby/api/*.rb")
add_custom_command(OUTPUT probes.cpp
  COMMAND "${REFSYCL_RUBY}" "${CMAKE_CURRENT_SOURCE_DIR}/probes.rb" probes.cpp ${documents}
  DEPENDS ${documents} ${scripts} COMMENT "Turning the synopses into probes" VERBATIM)

add_custom_target(synopsis-probes DEPENDS probes.cpp)

refsycl_test_program(synopses declarations.cpp)
add_dependencies(synopses synopsis-probes)
target_compile_definitions(synopses PRIVATE COMPILER="${CMAKE_CXX_COMPILER}"
  SOURCES="${PROJECT_SOURCE_DIR}" BINARIES="${CMAKE_CURRENT_BINARY_DIR}" RUBY="${REFSYCL_RUBY}"
  NO_ERROR_LIMIT="$<IF:$<CXX_COMPILER_ID:GNU>,-fmax-errors=0,-ferror-limit=0>")
refsycl_tagged_test(synopses TARGETS host)
set_tests_properties(host/synopses PROPERTIES COST 10)

# This one reads the API that Doxygen extracts for the site.
add_test(NAME synopses/complete COMMAND "${REFSYCL_RUBY}" "${CMAKE_CURRENT_SOURCE_DIR}/complete.rb"
  "${PROJECT_BINARY_DIR}/api/xml" ${documents})
set_tests_properties(synopses/complete PROPERTIES LABELS site)
