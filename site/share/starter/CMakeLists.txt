cmake_minimum_required(VERSION 3.25)
project(specification LANGUAGES CXX)

find_package(Catch2 3 REQUIRED)
find_package(Clausetrace REQUIRED)

add_executable(spec-test tests/spec_test.cpp)
target_link_libraries(spec-test PRIVATE Catch2::Catch2WithMain)

# `cmake --build build --target site` runs the tests and writes build/site.
# The target site-check fails if there are findings.
clausetrace_add_site(site TESTS spec-test)
