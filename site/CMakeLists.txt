cmake_minimum_required(VERSION 3.25)

# This folder is also a project of its own, which needs nothing from the folders around it.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR OR NOT PROJECT_NAME STREQUAL "RefSYCL")
  project(clausetrace VERSION 0.1.0 LANGUAGES CXX
    DESCRIPTION "Traces the clauses of an AsciiDoc specification to tests and their results")
endif()

find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus 3 REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(clausetrace-library STATIC ${sources})
target_compile_features(clausetrace-library PUBLIC cxx_std_20)
target_include_directories(clausetrace-library PUBLIC include PRIVATE src)
target_include_directories(clausetrace-library SYSTEM PRIVATE "${MUSTACHE_INCLUDE_DIR}")
target_link_libraries(clausetrace-library
  PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml tomlplusplus::tomlplusplus Threads::Threads)
if(COMMAND refsycl_compile_together)
  refsycl_compile_together(clausetrace-library)
endif()

add_executable(clausetrace cli/main.cpp)
add_executable(Clausetrace::clausetrace ALIAS clausetrace)
target_compile_definitions(clausetrace PRIVATE CLAUSETRACE_VERSION="${PROJECT_VERSION}")
target_link_libraries(clausetrace PRIVATE clausetrace-library CLI11::CLI11)

# Asciidoctor takes most of the tool's time, so optimising harder would only slow the build.
target_compile_options(clausetrace-library PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_options(clausetrace PRIVATE $<$<CONFIG:Release>:-O0>)

# The program looks for its scripts and templates in ../share/clausetrace.
set_target_properties(clausetrace PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/share" "${PROJECT_BINARY_DIR}/share/clausetrace" SYMBOLIC)

include(cmake/ClausetraceSite.cmake)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(ClausetraceConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS clausetrace EXPORT ClausetraceTargets RUNTIME DESTINATION bin COMPONENT clausetrace)
install(DIRECTORY share/ DESTINATION share/clausetrace COMPONENT clausetrace)
install(EXPORT ClausetraceTargets NAMESPACE Clausetrace:: DESTINATION lib/cmake/Clausetrace
  COMPONENT clausetrace)
install(FILES cmake/ClausetraceConfig.cmake cmake/ClausetraceSite.cmake
  "${CMAKE_CURRENT_BINARY_DIR}/ClausetraceConfigVersion.cmake"
  DESTINATION lib/cmake/Clausetrace COMPONENT clausetrace)
