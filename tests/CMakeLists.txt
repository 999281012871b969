include(RefSYCLTesting)

file(GLOB suites CONFIGURE_DEPENDS "*/CMakeLists.txt")
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()

add_subdirectory("${PROJECT_SOURCE_DIR}/examples" examples)
