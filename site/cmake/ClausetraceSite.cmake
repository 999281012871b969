# clausetrace_add_site(NAME [CONFIG file] [TESTS target...] [DEPENDS file-or-target...])
#
# Adds two targets for the project in CONFIG (default: clausetrace.toml in the current folder),
# in which {build} means the current binary folder:
#   NAME        writes the website, whatever the findings are
#   NAME-check  fails if there are findings
# Both first run the Catch2 programs in TESTS, each of which leaves {build}/results/PROGRAM.xml.
function(clausetrace_add_site name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" CONFIG "TESTS;DEPENDS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "clausetrace_add_site: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT arg_CONFIG)
    set(arg_CONFIG clausetrace.toml)
  endif()
  cmake_path(ABSOLUTE_PATH arg_CONFIG)

  set(run_tests)
  foreach(program IN LISTS arg_TESTS)
    list(APPEND run_tests COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:${program}>"
      "-DREPORT=${CMAKE_CURRENT_BINARY_DIR}/results/${program}.xml"
      -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
  endforeach()
  set(project --config "${arg_CONFIG}" --build-dir "${CMAKE_CURRENT_BINARY_DIR}")
  add_custom_target(${name} ${run_tests}
    COMMAND Clausetrace::clausetrace site ${project} --exit-zero
    COMMENT "Running the tests, and writing the site"
    DEPENDS ${arg_DEPENDS} VERBATIM USES_TERMINAL)
  add_custom_target(${name}-check ${run_tests}
    COMMAND Clausetrace::clausetrace check ${project}
    COMMENT "Running the tests, and checking the clauses"
    DEPENDS ${arg_DEPENDS} VERBATIM USES_TERMINAL)
endfunction()

# As a script, this file runs one program. A failing test is for clausetrace to report.
if(CMAKE_SCRIPT_MODE_FILE)
  get_filename_component(folder "${REPORT}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}")
  file(WRITE "${REPORT}" "")
  execute_process(COMMAND "${PROGRAM}" -r xml -w NoAssertions --out "${REPORT}")
endif()
