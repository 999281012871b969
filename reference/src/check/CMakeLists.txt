# librefsycl-check, which a program compiled with --check links besides the runtime.

find_package(nlohmann_json 3.11 REQUIRED)
find_package(Boost 1.71 CONFIG REQUIRED)
find_program(REFSYCL_RUBY ruby REQUIRED)
find_program(REFSYCL_SYMBOLIZER NAMES llvm-symbolizer-22 llvm-symbolizer addr2line REQUIRED)
cmake_path(GET REFSYCL_SYMBOLIZER FILENAME symbolizer)
set(REFSYCL_SITE_URL "file://${PROJECT_BINARY_DIR}/site" CACHE STRING
  "Where the site is published: a report of the checking mode links to its clause there")

# The texts of the clauses come from the specification, and citing an id that it lacks is an error.
file(GLOB_RECURSE documents CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/spec/*.adoc" "${PROJECT_SOURCE_DIR}/extensions/*.adoc")
file(GLOB_RECURSE citing CONFIGURE_DEPENDS "../*pp" "../../include/*.hpp")
set(stamp "${CMAKE_CURRENT_BINARY_DIR}/clause_table.stamp")
set(table "${CMAKE_CURRENT_BINARY_DIR}/clause_table.cpp")
add_custom_command(OUTPUT "${stamp}" BYPRODUCTS "${table}"
  COMMAND "${REFSYCL_RUBY}" "${CMAKE_CURRENT_SOURCE_DIR}/report/clause_table.rb"
    $<TARGET_FILE:clausetrace> "${PROJECT_SOURCE_DIR}/reference" "${table}"
  COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
  DEPENDS clausetrace report/clause_table.rb ${documents} ${citing}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Looking up the clauses that the runtime cites" VERBATIM)
add_custom_target(refsycl_clause_table DEPENDS "${stamp}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS "*.cpp")
add_library(refsycl-check SHARED ${sources} "${table}")
add_library(RefSYCL::check ALIAS refsycl-check)
add_dependencies(refsycl-check refsycl_clause_table)
set_target_properties(refsycl-check PROPERTIES EXPORT_NAME check SOVERSION 0)
target_include_directories(refsycl-check PRIVATE .. ../core)
target_link_libraries(refsycl-check PRIVATE refsycl nlohmann_json::nlohmann_json Boost::headers ${CMAKE_DL_LIBS})
target_compile_definitions(refsycl-check PRIVATE
  REFSYCL_SYMBOLIZER="${symbolizer}" REFSYCL_CLAUSE_LINK="${REFSYCL_SITE_URL}/clause/")
# It defines ThreadSanitizer's entry points, and must never call a copy of a template that was
# instrumented in the program.
target_compile_options(refsycl-check PRIVATE -fno-sanitize=all -fno-semantic-interposition)
target_link_options(refsycl-check PRIVATE "LINKER:-Bsymbolic-functions" "LINKER:-z,nodelete")
# For hooks/own_allocations.cpp.
target_link_options(refsycl-check PRIVATE
  "LINKER:--wrap=_Znwm,--wrap=_Znam,--wrap=_ZdlPv,--wrap=_ZdaPv,--wrap=_ZdlPvm,--wrap=_ZdaPvm")
refsycl_compile_together(refsycl-check APART "${table}")
