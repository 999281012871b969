if(NOT TARGET clausetrace)
  return()
endif()
include(RefSYCLSite)

add_test(NAME browser/prepare COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/prepare.sh")
set_tests_properties(browser/prepare PROPERTIES FIXTURES_SETUP browser)
foreach(suite IN ITEMS reader published)
  add_test(NAME browser/${suite} COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/${suite}.test.js")
  set_tests_properties(browser/${suite} PROPERTIES FIXTURES_REQUIRED browser
    ENVIRONMENT "CLAUSETRACE=$<TARGET_FILE:clausetrace>;SITE=${PROJECT_BINARY_DIR}/site")
endforeach()
# This one reads what the target `site` wrote.
set_tests_properties(browser/published PROPERTIES LABELS site)
