#include "stack.hpp"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("a new stack is empty", "[clause:stack-starts-empty]") {
  CHECK(stack().empty());
}

TEST_CASE("pop takes the newest element", "[clause:stack-pop-order]") {
  stack numbers;
  numbers.push(1);
  numbers.push(2);
  CHECK(numbers.pop() == 2);
  CHECK(numbers.pop() == 1);
}
