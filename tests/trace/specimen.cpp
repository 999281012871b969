// A Catch2 program with every kind of result, whose real reports the tests of clausetrace read.
// SPECIMEN_END makes the test "ends" crash, exit, hang, or crash late, on the way out, and
// SPECIMEN_UNTAGGED makes the test "untagged" crash, exit or fail. As a peer's compiler would, the
// macro SPECIMEN_AS_PEER rejects one test.
#include <catch2/catch_test_macros.hpp>

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <stdexcept>

#include <unistd.h>

TEST_CASE("passes", "[clause:passes]") { CHECK(1 + 1 == 2); }

TEST_CASE("operator[], const", "[clause:fails]") {
  const int answer = 41;
  CHECK(answer == 42);
}

TEST_CASE("asserts nothing", "[clause:empty]") {}

TEST_CASE("prints", "[clause:prints]") {
  std::cout << "<x>&";
  std::printf("<x>&");
  CHECK(std::fflush(stdout) == 0);
}

TEST_CASE("skips", "[clause:skips]") { SKIP("no such device"); }

TEST_CASE("may fail", "[clause:may-fail][!mayfail]") { CHECK(false); }

TEST_CASE("should fail", "[clause:should-fail][!shouldfail]") { CHECK(false); }

TEST_CASE("throws", "[clause:throws]") { throw std::runtime_error("thrown"); }

TEST_CASE("hidden", "[.][clause:hidden]") { CHECK(true); }

TEST_CASE("twin", "[clause:twin-passes]") { CHECK(true); }

TEST_CASE("twin", "[clause:twin-fails]") { CHECK(false); }

TEST_CASE("is not portable", "[clause:portable]") {
#ifdef SPECIMEN_AS_PEER
  static_assert(false, "the peer lacks this");
#endif
  CHECK(true);
}

TEST_CASE("ends", "[clause:ends]") {
  const char* variable = std::getenv("SPECIMEN_END");
  const std::string how = variable ? variable : "";
  if (how == "crash") std::abort();
  if (how == "exit") std::exit(0);
  if (how == "hang") pause();
  if (how == "late") REQUIRE(std::atexit(std::abort) == 0);
  CHECK(true);
}

TEST_CASE("untagged") {
  const char* variable = std::getenv("SPECIMEN_UNTAGGED");
  const std::string how = variable ? variable : "";
  if (how == "crash") std::abort();
  if (how == "exit") std::exit(0);
  CHECK(how != "fail");
}

TEST_CASE("comes last", "[clause:last]") {
#ifdef SPECIMEN_AS_PEER // A peer's program has to keep the hidden test.
  CHECK(std::system(("/proc/" + std::to_string(getpid()) + "/exe hidden").c_str()) == 0);
#endif
  CHECK(true);
}
