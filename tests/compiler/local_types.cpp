#include "support/device_data.hpp"

#include <catch2/catch_test_macros.hpp>

namespace {

template <class Step>
int result_of(sycl::queue& queue) {
  return support::on_device(queue, [] { return Step{}(); });
}

template <auto Value>
struct constant {
  int operator()() const { return static_cast<int>(Value) + sizeof(Value); }
};

template <class Step>
struct outer {
  struct inner : Step {};
};

template <int... Numbers>
std::vector<int> store_each(sycl::queue& queue) {
  support::device_array<int> values(queue, sizeof...(Numbers));
  int* const to = values.data();
  (queue.single_task([=] { to[Numbers] = Numbers + 1; }), ...);
  return values.read();
}

} // namespace

// clang-format off
#define STEP(VALUE) { int operator()() const { return VALUE; } }
// clang-format on

TEST_CASE("Local classes of one name, or of none, make different kernels",
          "[clause:kernel-name-local-types]") {
  sycl::queue queue;
  {
    struct step STEP(1);
    CHECK(result_of<step>(queue) == 1);
    CHECK(result_of<outer<step>::inner>(queue) == 1);
  }
  {
    struct step STEP(2);
    CHECK(result_of<step>(queue) == 2);
    CHECK(result_of<outer<step>::inner>(queue) == 2);
  }
  [[maybe_unused]] const struct STEP(3) third;
  [[maybe_unused]] const struct STEP(4) fourth;
  CHECK(result_of<decltype(third)>(queue) == 3);
  CHECK(result_of<decltype(fourth)>(queue) == 4);
}

TEST_CASE("Values of local enumerations of one name make different kernels",
          "[clause:kernel-name-local-types]") {
  sycl::queue queue;
  {
    enum class unit : std::uint8_t { zero };
    CHECK(result_of<constant<unit::zero>>(queue) == 1);
  }
  {
    enum class unit : std::uint16_t {
      zero
    }; // NOLINT(performance-enum-size): the size is the test.
    CHECK(result_of<constant<unit::zero>>(queue) == 2);
  }
}

TEST_CASE("Each lambda of a pack expansion is a kernel of its own",
          "[clause:kernel-name-local-types]") {
  sycl::queue queue;
  CHECK(store_each<0, 1, 2>(queue) == std::vector{1, 2, 3});
}

TEST_CASE("Each pass may have its own definition of a local class") {
  sycl::queue queue;
#ifdef __SYCL_DEVICE_ONLY__
  struct step STEP(5);
#else
  struct step STEP(6);
#endif
  CHECK(result_of<step>(queue) == (queue.get_backend() == sycl::backend::ext_refsycl_host ? 6 : 5));
}
