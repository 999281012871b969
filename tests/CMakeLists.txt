include(RefSYCLTesting)

file(GLOB suites CONFIGURE_DEPENDS "*/CMakeLists.txt")
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()

# These build programs of the suites again, in other ways.
add_subdirectory(variants/checked)
add_subdirectory(variants/optimised)

# All that `./run site` needs.
get_property(tagged_programs GLOBAL PROPERTY REFSYCL_TAGGED_PROGRAMS)
add_custom_target(tagged-tests)
add_dependencies(tagged-tests ${tagged_programs})

add_subdirectory("${PROJECT_SOURCE_DIR}/examples" examples)
