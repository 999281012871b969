# The target `site` writes the website from the reports that are in results/ already. It runs no
# test, and fails on a finding only after it has written the pages.

find_package(Doxygen REQUIRED)
file(GLOB_RECURSE public_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/reference/include/*")
set(api_dir "${PROJECT_BINARY_DIR}/api")
add_custom_command(OUTPUT "${api_dir}/xml/index.xml"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${api_dir}"
  COMMAND "${CMAKE_COMMAND}" -E env "REFSYCL_API_DIR=${api_dir}" "${DOXYGEN_EXECUTABLE}" cmake/Doxyfile
  DEPENDS "${PROJECT_SOURCE_DIR}/cmake/Doxyfile" ${public_headers}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" COMMENT "Extracting the API with Doxygen" VERBATIM)
add_custom_target(api-reference DEPENDS "${api_dir}/xml/index.xml")

set(REFSYCL_SITE_OPTIONS "$ENV{REFSYCL_SITE_OPTIONS}" CACHE STRING
  "More arguments for clausetrace, such as --deny;target-not-run")
foreach(command IN ITEMS site preview)
  add_custom_target(${command}
    COMMAND clausetrace ${command} --build-dir "${PROJECT_BINARY_DIR}" ${REFSYCL_SITE_OPTIONS}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM USES_TERMINAL)
  add_dependencies(${command} api-reference)
endforeach()
