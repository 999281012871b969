if(NOT REFSYCL_BUILD_CLAUSETRACE)
  return()
endif()

find_package(nlohmann_json 3.11 REQUIRED)

refsycl_test_program(trace-specimen specimen.cpp)

# Built only on request: the test `clausetrace/installed` builds it where `init` puts it.
refsycl_test_program(trace-starter "${PROJECT_SOURCE_DIR}/site/share/starter/tests/spec_test.cpp")
set_target_properties(trace-starter PROPERTIES EXCLUDE_FROM_ALL ON)

# This build's own compiler plays the other implementation.
set(peer_command "\"${CMAKE_CXX_COMPILER}\""
  "\"-I$<JOIN:$<TARGET_PROPERTY:Catch2::Catch2,INTERFACE_INCLUDE_DIRECTORIES>,\"$<COMMA> \"-I>\""
  "\"$<TARGET_FILE:Catch2::Catch2WithMain>\"" "\"$<TARGET_FILE:Catch2::Catch2>\"")
list(JOIN peer_command ", " peer_command)

refsycl_test_program(trace-tests workspace.cpp documents.cpp reports.cpp junit.cpp recordings.cpp
  locks.cpp editing.cpp evidence.cpp earlier_formats.cpp upstream.cpp trails.cpp
  transcripts.cpp navigation.cpp reference.cpp mutation.cpp mutants.cpp mutant_records.cpp)
target_include_directories(trace-tests PRIVATE "${PROJECT_SOURCE_DIR}/site/src")
target_link_libraries(trace-tests PRIVATE clausetrace-library nlohmann_json::nlohmann_json)
add_dependencies(trace-tests clausetrace trace-specimen)
target_compile_definitions(trace-tests PRIVATE
  BUILD_FOLDER="${PROJECT_BINARY_DIR}"
  CLAUSETRACE_DATA="${PROJECT_SOURCE_DIR}/site/share"
  CLAUSETRACE_PROGRAM="$<TARGET_FILE:clausetrace>"
  CTEST_PROGRAM="${CMAKE_CTEST_COMMAND}"
  DOXYFILE="${PROJECT_SOURCE_DIR}/cmake/Doxyfile"
  "PEER_COMMAND=${peer_command}"
  SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples"
  SCRIPTS="${PROJECT_SOURCE_DIR}/scripts"
  SPECIMEN_PROGRAM="$<TARGET_FILE:trace-specimen>"
  SPECIMEN_SOURCE="${CMAKE_CURRENT_SOURCE_DIR}/specimen.cpp")
add_test(NAME clausetrace/tests COMMAND trace-tests -w NoAssertions)

# A project outside this build finds Catch2 only if it is installed.
if(Catch2_FOUND)
  add_test(NAME clausetrace/installed
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/installed.sh" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}"
      -G "${CMAKE_GENERATOR}" "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}" "-DCatch2_DIR=${Catch2_DIR}")
endif()
