#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <limits>
#include <new>

using namespace support;
using std::vector;
using sycl::local_accessor;
using sycl::range;

namespace {

constexpr std::size_t group_size = 4;
using item = sycl::nd_item<1>;

/// Runs work-groups of the function that `make(cgh)` returns, and collects each work-item's result.
template <typename MakeFunction>
vector<int> per_work_item(std::size_t groups, MakeFunction make) {
  sycl::queue queue;
  device_array<int> results(queue, groups * group_size, -1);
  queue.submit([&](sycl::handler& cgh) {
    cgh.parallel_for(sycl::nd_range<1>(results.size(), group_size),
                     [function = make(cgh), out = results.data()](item self) {
                       out[self.get_global_id(0)] = function(self);
                     });
  });
  return results.read();
}

template <typename Accessor>
bool is_empty(const Accessor& local) {
  return local.empty() && local.size() == 0 && local.byte_size() == 0 &&
         local.begin() == local.end();
}

} // namespace

TEST_CASE("a local accessor takes a range if it has dimensions",
          "[clause:local-accessor-constructors]") {
  STATIC_CHECK(std::is_same_v<local_accessor<int>, local_accessor<int, 1>>);
  STATIC_CHECK_FALSE(std::is_constructible_v<local_accessor<int>, sycl::handler&>);
  STATIC_CHECK_FALSE(std::is_constructible_v<local_accessor<int, 0>, range<1>, sycl::handler&>);
  sycl::queue().submit([](sycl::handler& cgh) {
    const sycl::property_list none;
    CHECK(local_accessor<int, 3>(range(2, 3, 4), cgh).get_range() == range(2, 3, 4));
    CHECK(local_accessor<int>(range(5), cgh, none).size() == 5);
    CHECK(local_accessor<int, 0>(cgh).size() == 1);
    CHECK(local_accessor<int, 0>(cgh, none).size() == 1);
  });
}

TEST_CASE("a kernel constructs objects in local memory", "[clause:local-accessor-element-type]") {
  struct anchored { // Neither device copyable nor an implicit-lifetime type.
    explicit anchored(int initial) : value(initial) {}
    anchored(const anchored& other) : value(other.value + 1) {}
    int value;
  };
  const vector<int> results = per_work_item(1, [](sycl::handler& cgh) {
    return [objects = local_accessor<anchored>(range{group_size}, cgh)](item self) {
      const std::size_t i = self.get_local_id(0);
      ::new (&objects[i]) anchored(static_cast<int>(i));
      sycl::group_barrier(self.get_group());
      return objects[group_size - 1 - i].value;
    };
  });
  CHECK(results == vector{3, 2, 1, 0});
}

TEST_CASE("each work-group shares its own elements", "[clause:local-accessor-per-group]") {
  constexpr std::size_t groups = 256;
  const vector<int> mirrored = per_work_item(groups, [](sycl::handler& cgh) {
    return [tile = local_accessor<int, 2>(range(2, 2), cgh)](item self) {
      const std::size_t i = self.get_local_id(0);
      tile[i / 2][i % 2] = static_cast<int>(self.get_global_id(0));
      sycl::group_barrier(self.get_group());
      return *(tile.rbegin() + static_cast<int>(i));
    };
  });
  vector<int> expected = sequence(groups * group_size);
  for (int& element : expected) element ^= group_size - 1;
  CHECK(mirrored == expected);
}

TEST_CASE("local accessors are disjoint and aligned", "[clause:local-accessor-disjoint]") {
  struct alignas(64) wide {
    int value;
  };
  const vector<int> results = per_work_item(1, [](sycl::handler& cgh) {
    const local_accessor<char> before(range(group_size + 1), cgh);
    const local_accessor<wide> middle(range{group_size}, cgh);
    const local_accessor<short> after(range{group_size}, cgh);
    return [=](item self) {
      const std::size_t i = self.get_local_id(0);
      before[i] = 1, middle[i].value = 20, after[i] = 300;
      sycl::group_barrier(self.get_group());
      // Through a volatile, so that the compiler cannot assume the alignment.
      const volatile auto address = reinterpret_cast<std::uintptr_t>(&middle[i]);
      return address % alignof(wide) != 0 ? -2 : before[i] + middle[i].value + after[i];
    };
  });
  CHECK(results == vector(group_size, 321));
}

TEST_CASE("a local accessor may be aligned more strictly than any built-in type",
          "[clause:local-accessor-disjoint]") {
  struct alignas(512) page {
    char bytes[512];
  };
  const vector<int> results = per_work_item(2, [](sycl::handler& cgh) {
    // Wherever the block starts, at least one of the two lies badly by itself.
    const local_accessor<page, 0> first(cgh);
    const local_accessor<char> between(range{group_size}, cgh);
    const local_accessor<page, 0> second(cgh);
    const local_accessor<char> after(range{group_size}, cgh);
    return [=, mask = alignof(page) - 1](item self) {
      const std::size_t i = self.get_local_id(0);
      between[i] = 1, after[i] = 2;
      sycl::group_barrier(self.get_group());
      page &one = first, &two = second;
      for (std::size_t at = i; at < sizeof(page); at += group_size)
        one.bytes[at] = 10, two.bytes[at] = 20;
      sycl::group_barrier(self.get_group());
      const auto both =
          reinterpret_cast<std::uintptr_t>(&one) | reinterpret_cast<std::uintptr_t>(&two);
      return (both & mask) != 0 ? -2 : between[i] + after[i] + one.bytes[511 - i] + two.bytes[i];
    };
  });
  CHECK(results == vector(2 * group_size, 33));
}

TEST_CASE("a zero-dimensional local accessor is one element",
          "[clause:local-accessor-zero-dimensional]") {
  const vector<int> results = per_work_item(2, [](sycl::handler& cgh) {
    const local_accessor<int, 0> scalar(cgh);
    CHECK(scalar.size() == 1);
    STATIC_CHECK(std::is_same_v<decltype(scalar = 1), const local_accessor<int, 0>&>);
    STATIC_CHECK(std::is_assignable_v<const local_accessor<int, 0>&, const int&>);
    STATIC_CHECK_FALSE(std::is_assignable_v<const local_accessor<const int, 0>&, int>);
    STATIC_CHECK_FALSE(std::is_assignable_v<const local_accessor<int>&, int>);
    STATIC_CHECK_FALSE(std::is_convertible_v<local_accessor<int>, int&>);
    return [=](item self) -> int {
      if (self.get_local_id(0) == 0) scalar = 5 + static_cast<int>(self.get_group(0));
      sycl::group_barrier(self.get_group());
      return scalar;
    };
  });
  CHECK(results == vector{5, 5, 5, 5, 6, 6, 6, 6});
}

TEST_CASE("a local accessor's pointers reach its first element",
          "[clause:local-accessor-pointer]") {
  using sycl::access::decorated;
  using pointer = sycl::multi_ptr<int, sycl::access::address_space::local_space, decorated::no>;
  STATIC_CHECK(std::is_same_v<local_accessor<int>::accessor_ptr<decorated::no>, pointer>);
  STATIC_CHECK(requires(const local_accessor<int> tile) {
    { tile.get_multi_ptr<decorated::no>() } noexcept -> std::same_as<pointer>;
    { tile.get_pointer() } noexcept -> std::same_as<sycl::local_ptr<int>>;
  });
  const vector<int> results = per_work_item(2, [](sycl::handler& cgh) {
    const local_accessor<int> padding(range(3), cgh), tile(range{group_size}, cgh);
    return [=](item self) {
      tile[self.get_local_id(0)] = static_cast<int>(self.get_global_id(0));
      sycl::group_barrier(self.get_group());
      return 10 * tile.get_multi_ptr<decorated::no>()[1] + tile.get_pointer()[2];
    };
  });
  CHECK(results == vector{12, 12, 12, 12, 56, 56, 56, 56});
}

TEST_CASE("a read-only view reaches the same local elements",
          "[clause:local-accessor-conversion]") {
  STATIC_CHECK_FALSE(std::is_convertible_v<local_accessor<const int>, local_accessor<int>>);
  const vector<int> results = per_work_item(1, [](sycl::handler& cgh) {
    const local_accessor<int> padding(range(3), cgh), tile(range{group_size}, cgh);
    const local_accessor<const int> view = tile;
    return [=](item self) {
      const std::size_t i = self.get_local_id(0);
      tile[i] = 10 + static_cast<int>(i);
      return view[i];
    };
  });
  CHECK(results == vector{10, 11, 12, 13});
}

TEST_CASE("a local accessor needs an nd_range", "[clause:local-accessor-needs-work-group]") {
  sycl::queue queue;
  device_array<std::size_t> result(queue, 1, 99);
  for (const std::size_t count : {4, 0})
    for (const bool single : {true, false}) {
      CAPTURE(count, single);
      const auto launch = [&](sycl::handler& cgh) {
        const local_accessor<int> scratch(count, cgh);
        if (single)
          cgh.single_task([=, out = result.data()] { *out = scratch.size(); });
        else
          cgh.parallel_for(range(1),
                           [=, out = result.data()](sycl::id<1>) { *out = scratch.size(); });
      };
      CHECK_ERRC(kernel_argument, queue.submit(launch));
    }
  CHECK(result.read().front() == 99);
}

TEST_CASE("too much local memory is refused at once", "[clause:local-accessor-too-large]") {
  const auto launch = [](std::size_t first, std::size_t second) {
    return per_work_item(1, [=](sycl::handler& cgh) {
      return [a = local_accessor<char>(first, cgh), b = local_accessor<char>(second, cgh)](item) {
        return static_cast<int>(a.size() + b.size());
      };
    });
  };
  const std::size_t limit = sycl::device().get_info<sycl::info::device::local_mem_size>();
  constexpr std::size_t largest = std::numeric_limits<std::ptrdiff_t>::max();
  CHECK(launch(1, 2) == vector(group_size, 3));
  CHECK(launch(limit, 0) == vector(group_size, static_cast<int>(limit)));
  CHECK(launch(limit - 3, 3) == vector(group_size, static_cast<int>(limit)));
  CHECK_ERRC(memory_allocation, launch(limit + 1, 0));
  CHECK_ERRC(memory_allocation, launch(limit - 3, 4));
  CHECK_ERRC(memory_allocation, launch(largest, largest));

  // Local memory that the kernel's own code takes does not raise the limit.
  const auto launch_with_own = [](std::size_t bytes) {
    return per_work_item(1, [=](sycl::handler& cgh) {
      return [a = local_accessor<char>(bytes, cgh)](item self) {
        return *sycl::ext::oneapi::group_local_memory<int>(self.get_group(),
                                                           static_cast<int>(a.size()));
      };
    });
  };
  CHECK(launch_with_own(1) == vector(group_size, 1));
  CHECK_ERRC(memory_allocation, launch_with_own(limit + 1));

  // Elements count with their size, and a sum that wraps around is not small.
  const auto reserve = [](std::initializer_list<std::size_t> counts) {
    sycl::queue().submit([&](sycl::handler& cgh) {
      for (const std::size_t count : counts) const local_accessor<int> unused(count, cgh);
    });
  };
  constexpr std::size_t quarter = (largest / 2 + 1) / sizeof(int);
  CHECK_NOTHROW(reserve({limit / sizeof(int)}));
  CHECK_ERRC(memory_allocation, reserve({limit / sizeof(int) + 1}));
  CHECK_ERRC(memory_allocation, reserve({quarter, quarter, quarter, quarter}));
}

TEST_CASE("a kernel's only local accessor may be empty", "[clause:local-accessor-zero-size]") {
  const vector<int> results = per_work_item(2, [](sycl::handler& cgh) {
    const local_accessor<int> none(range(0), cgh);
    CHECK(none.size() == 0); // NOLINT(readability-container-size-empty)
    CHECK(none.byte_size() == 0);
    CHECK(none.get_range() == range(0));
    // The size is unknown to the compiler, so the kernel keeps its use of local memory.
    return [=](item self) {
      for (std::size_t i = self.get_local_id(0); i < none.size(); i += group_size) none[i] = 1;
      sycl::group_barrier(self.get_group());
      return none.empty() ? is_empty(none) : none[0] + 1;
    };
  });
  CHECK(results == vector(2 * group_size, 1));
}

TEST_CASE("empty local accessors leave their neighbour alone",
          "[clause:local-accessor-zero-size][clause:local-accessor-default]") {
  const vector<int> results = per_work_item(1, [](sycl::handler& cgh) {
    const local_accessor<char> none(range(0), cgh), next(range(0), cgh);
    const local_accessor<int> real(range{group_size}, cgh);
    const local_accessor<int, 2> flat(range(3, 0), cgh);
    const local_accessor<int> unset;
    CHECK(unset.empty());
    return [=](item self) {
      const std::size_t i = self.get_local_id(0);
      real[i] = 10 + static_cast<int>(i);
      sycl::group_barrier(self.get_group());
      const bool all_empty = is_empty(none) && is_empty(next) && is_empty(flat) && is_empty(unset);
      return all_empty ? real[group_size - 1 - i] : -2;
    };
  });
  CHECK(results == vector{13, 12, 11, 10});
}
