#include "core/execution/host_pool.hpp"

#include <catch2/catch_test_macros.hpp>

#include <atomic>
#include <latch>

namespace host_pool = refsycl::core::host_pool;

TEST_CASE("jobs of the host pool may all block on each other") {
  constexpr int jobs = 40;
  std::latch all_running{jobs};
  std::atomic<int> finished{0};
  for (int i = 0; i < jobs; ++i)
    host_pool::post([&] {
      all_running.arrive_and_wait();
      ++finished;
    });
  host_pool::wait_until_idle();
  CHECK(finished == jobs);
}
