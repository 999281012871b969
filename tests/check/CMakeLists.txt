# Each file of programs/ is a program with one mistake. A comment "// fix: TEXT" gives the corrected
# form of the line below it, and "// breach" marks a line that the report may name. Both forms are
# written to examples/, where the site finds them. All are compiled as one program, each in a
# namespace, but for those in apart/, which cannot stand in one: their tests compile them.
if(NOT TARGET refsycl-check)
  return()
endif()

set(examples "${CMAKE_CURRENT_BINARY_DIR}/examples")
file(GLOB_RECURSE programs CONFIGURE_DEPENDS programs/*.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${programs})
set(forms "")
set(table "")
foreach(program IN LISTS programs)
  cmake_path(GET program STEM LAST_ONLY name)
  file(READ "${program}" text)
  string(REGEX REPLACE " *// fix: [^\n]*\n" "" wrong "${text}")
  string(REGEX REPLACE "// fix: ([^\n]*)\n[^\n]*" "\\1" fixed "${text}")
  string(REGEX REPLACE " +// breach|^//[^\n]*\n" "" fixed "${fixed}")
  foreach(form wrong fixed)
    string(REPLACE ".wrong" "" stem "${name}.${form}")
    string(MAKE_C_IDENTIFIER "${stem}" scope)
    file(CONFIGURE OUTPUT "${examples}/${stem}.cpp" CONTENT "@${form}@" @ONLY)
    if(program MATCHES "/apart/[^/]*$")
      continue()
    endif()
    string(APPEND forms "namespace ${scope} {\n#include \"examples/${stem}.cpp\" // NOLINT(bugprone-suspicious-include)\n}\n")
    string(APPEND table "    {\"${stem}\", ${scope}::main},\n")
  endforeach()
endforeach()
# Each file of valid/ comes close to a mistake, and must raise no alarm.
file(GLOB valid_programs CONFIGURE_DEPENDS valid/*.cpp)
foreach(program IN LISTS valid_programs)
  cmake_path(GET program STEM name)
  string(MAKE_C_IDENTIFIER "${name}" scope)
  string(APPEND forms "namespace ${scope} {\n#include \"${program}\" // NOLINT(bugprone-suspicious-include)\n}\n")
  string(APPEND table "    {\"${name}\", ${scope}::main},\n")
endforeach()
configure_file(all_examples.cpp.in all_examples.cpp @ONLY)

add_library(check-unchecked OBJECT unchecked.cpp)
target_compile_options(check-unchecked PRIVATE -O2 -fno-sanitize=all)

# Optimised code has other accesses, inlined calls and duplicated barriers, so both are tested.
set(REFSYCL_CHECK ON)
foreach(level O0 O2)
  add_executable(check-examples-${level} "${CMAKE_CURRENT_BINARY_DIR}/all_examples.cpp")
  target_compile_options(check-examples-${level} PRIVATE -${level} -Wno-array-bounds) # Some overrun on purpose.
  target_link_libraries(check-examples-${level} PRIVATE check-unchecked)
  add_sycl_to_target(TARGET check-examples-${level})
endforeach()
if(REFSYCL_HAS_DEVICE_COMPILER) # Quicker to compile, and to look a report's places up in.
  target_compile_options(check-examples-O0 PRIVATE -gline-tables-only)
endif()

file(GLOB breaches CONFIGURE_DEPENDS breaches/*.cpp)
refsycl_test_program(check breaches.cpp ${breaches} options.cpp examples.cpp)
refsycl_compile_together(check)
add_dependencies(check check-examples-O0)
find_package(nlohmann_json 3.11 REQUIRED)
target_link_libraries(check PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(check PRIVATE EXAMPLES="${examples}" DRIVER="$<TARGET_FILE:refsycl-c++>"
  HAS_DEVICE_COMPILER=$<BOOL:${REFSYCL_HAS_DEVICE_COMPILER}>
  PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" REPORTS="${REFSYCL_RESULTS_DIR}/breaches")
refsycl_tagged_test(check TARGETS check)

# The site needs one report of each breach, so the other variants are left to `./run test`.
add_test(NAME check/variants COMMAND "${PROJECT_SOURCE_DIR}/scripts/on-target.sh" "${PROJECT_BINARY_DIR}"
  check $<TARGET_FILE:check> -w NoAssertions "reported: *")
set_tests_properties(check/variants PROPERTIES ENVIRONMENT OTHER_VARIANTS=1)
set_tests_properties(check/variants check/check PROPERTIES RESOURCE_LOCK check-examples COST 100)

# Its operator new would change the reports of the examples, so it is a program of its own.
add_test(NAME check/own-operator-new COMMAND sh -c [["$0" --check "$1" -o own-new && ./own-new]]
  $<TARGET_FILE:refsycl-c++> "${CMAKE_CURRENT_SOURCE_DIR}/own_operator_new.cpp")
set_tests_properties(check/own-operator-new PROPERTIES TIMEOUT 300)
