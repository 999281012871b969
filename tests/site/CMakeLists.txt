if(NOT REFSYCL_BUILD_CLAUSETRACE)
  return()
endif()
include(RefSYCLSite)

add_test(NAME browser/prepare COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/prepare.sh")
set_tests_properties(browser/prepare PROPERTIES FIXTURES_SETUP browser)

# The label makes these run after the target `site`, whose pages some of them read. `env` finds
# the Node.js that prepare.sh may have installed.
file(GLOB suites CONFIGURE_DEPENDS *.test.js)
foreach(suite IN LISTS suites)
  cmake_path(GET suite STEM name)
  add_test(NAME browser/${name} COMMAND env node --test-reporter=spec "${suite}")
  set_tests_properties(browser/${name} PROPERTIES FIXTURES_REQUIRED browser LABELS site
    ENVIRONMENT "CLAUSETRACE=$<TARGET_FILE:clausetrace>;SITE=${PROJECT_BINARY_DIR}/site"
    ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${PROJECT_SOURCE_DIR}/.deps/node/bin")
endforeach()
