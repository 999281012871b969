#include "core/plan/box_steps.hpp"
#include "core/plan/queue.hpp"

#include <sycl/queue.hpp>

#include <catch2/catch_test_macros.hpp>

using namespace refsycl::core;

TEST_CASE("the number of steps does not grow with the number of rows") {
  constexpr std::size_t rows = 100'000;
  const sycl::queue owner;
  std::vector<std::byte> memory(rows * 3 * sizeof(int));
  const region column{memory.data(), {{1, rows, 1}, {0, 0, 1}, {1, rows, 2}, sizeof(int)}};
  const region packed{&memory[rows * 2 * sizeof(int)], rows * sizeof(int)};
  REQUIRE(column.rows == rows);

  command_group group{*sycl::detail::handle_access::core(owner)};
  add_copy(group, packed, column);
  add_copy(group, column, packed);
  add_copy(group, column, column);
  const int pattern = 1;
  add_fill(group, column, &pattern, sizeof pattern);
  CHECK(group.work.steps.size() <= 8);
}
