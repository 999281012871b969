#include <catch2/catch_test_macros.hpp>

#include <string>

TEST_CASE("a new string is empty", "[clause:string-starts-empty]") { CHECK(std::string().empty()); }
