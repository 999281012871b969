// Hierarchical kernels whose shapes are hard to divide between the leader and the work-items.

#include "support/device_data.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <cassert>
#include <vector>

namespace {

using sycl::group;
using sycl::h_item;
using sycl::range;
using numbers = std::vector<int>;

/// What `function(group, out)` leaves in `size` zeros.
template <int Dimensions, class Function>
numbers results(range<Dimensions> groups, range<Dimensions> items, std::size_t size,
                Function function) {
  sycl::queue queue;
  support::device_array<int> out(queue, size);
  queue.submit([&](sycl::handler& handler) {
    handler.parallel_for_work_group(
        groups, items, [function, data = out.data()](group<Dimensions> g) { function(g, data); });
  });
  return out.read();
}

int own(const h_item<1>& item) { return static_cast<int>(item.get_local_id(0)); }

void add(int& to, int more) {
  sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::work_group>{to} += more;
}

template <class Function>
[[gnu::noinline]] void each(const group<1>& g, Function function) {
  g.parallel_for_work_item([&](h_item<1> item) { function(own(item)); });
}

struct wide {
  std::array<int, 12> values;
};

[[gnu::noinline]] wide counting_from(int first) {
  wide made{};
  for (int& value : made.values) value = first++;
  return made;
}

[[gnu::noinline]] void put(int* to, int value) {
  assert(value >= 0);
  *to = value;
}

struct counted {
  counted() = default;
  counted(const counted& other) : value(other.value + 1), total(other.total) {}
  counted& operator=(const counted&) = delete;
  ~counted() {
    if (total != nullptr) add(*total, value);
  }

  int value = 5;
  int* total = nullptr;
};

} // namespace

TEST_CASE("Each iteration of a work-item loop is run by its own work-item") {
  if (sycl::queue{}.get_backend() == sycl::backend::ext_refsycl_host) SKIP("it runs them in turn");
  const numbers seen = results(range{1}, range{20}, 20, [](group<1> g, int* out) {
    g.parallel_for_work_item([&]([[maybe_unused]] h_item<1> item) {
#ifdef __SYCL_DEVICE_ONLY__
      out[own(item)] = static_cast<int>(__refsycl_local_id(0));
#else
            *out = -1;
#endif
    });
  });
  CHECK(seen == support::sequence(20));
}

TEST_CASE("A scalar that one work-item writes reaches the leader and the next loop") {
  const numbers seen = results(range{2}, range{19}, 4, [](group<1> g, int* out) {
    int found = -1;
    bool seen = false;
    each(g, [&](int i) {
      if (i == 17 - static_cast<int>(g[0])) found = 10 * i, seen = true;
    });
    if (seen) out[2 * g[0]] = found++;
    each(g, [&](int i) {
      if (i == 11) out[2 * g[0] + 1] = found;
    });
  });
  CHECK(seen == numbers{170, 171, 160, 161});
}

TEST_CASE("Work-item loops may stand in loops and branches that the data steer") {
  const numbers seen = results(range{3}, range{24}, 3, [](group<1> g, int* out) {
    int tile[24], rounds = 0;
    each(g, [&](int i) { tile[i] = i; });
    for (int left = 24; left > 1; ++rounds) {
      const int half = (left + 1) / 2;
      if (left % 2 == 0)
        each(g, [&](int i) { i < half ? tile[i] += tile[i + half] : 0; });
      else
        each(g, [&](int i) { i + half < left ? tile[i] += tile[i + half] : 0; });
      left = half;
      if (g[0] == 1 && rounds == 1) break;
      if (g[0] == 2) return;
    }
    out[g[0]] = 100 * tile[0] + rounds;
  });
  CHECK(seen == numbers{27605, 3601, 0});
}

TEST_CASE("The effects of the work-group scope happen once, and their results are shared") {
  const numbers seen = results(range{1}, range{16}, 3, [](group<1> g, int* out) {
    for (int round = 0; round < 3; ++round) {
      const int ticket =
          sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device> {
        out[0]
      }
      ++;
      const int before = out[1]++;
      each(g, [=](int) { add(out[2], 10 * ticket + before); });
    }
  });
  CHECK(seen == numbers{3, 3, 16 * 33});
}

TEST_CASE("Pointers to shared variables and to captures may be chosen and stored") {
  const wide table = {{3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8}};
  const numbers seen = results(range{2}, range{12}, 24, [table](group<1> g, int* out) {
    int even[12], odd[12];
    int *from = even, *to = odd;
    const int* sources[2] = {table.values.data(), table.values.data() + 6};
    each(g, [&](int i) { from[i] = sources[i / 6][i % 6]; });
    for (std::size_t round = 0; round <= g[0]; ++round) {
      each(g, [&](int i) { to[i] = from[(i + 1) % 12]; });
      std::swap(from, to);
    }
    each(g, [&](int i) { out[12 * g[0] + i] = from[i]; });
  });
  CHECK(seen == numbers{1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 3, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 3, 1});
}

TEST_CASE("A structure that a function returns, or that is only copied, is shared too") {
  CHECK(
      results(range{1}, range{12}, 24, [](group<1> g, int* out) {
        const wide made = counting_from(out[0] + 1), copied = made;
        each(g, [=](int i) { put(out + i, made.values[i]); });
        each(g, [&](int i) {
          if (i == 9) *reinterpret_cast<wide*>(out + 12) = copied;
        });
      }) == numbers{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
}

TEST_CASE("Private memory may be copied, held in arrays and destroyed") {
  const numbers seen = results(range{1}, range{10}, 2, [](group<1> g, int* out) {
    sycl::private_memory<int> pair[2] = {g, g};
    sycl::private_memory<counted> first{g};
    g.parallel_for_work_item([&](h_item<1> item) {
      pair[own(item) % 2](item) = own(item);
      pair[1 - own(item) % 2](item) = 100;
      first(item).total = out;
    });
    const sycl::private_memory<counted> second{first};
    g.parallel_for_work_item([&](h_item<1> item) { add(out[1], pair[0](item)); });
  });
  CHECK(seen == numbers{10 * (5 + 6), 520});
}

TEST_CASE("A logical range of three dimensions is covered once") {
  const numbers seen = results(range{1, 1, 2}, range{2, 3, 4}, 2 * 70, [](group<3> g, int* out) {
    g.parallel_for_work_item(range{5, 2, 7}, [&](h_item<3> item) {
      out[70 * g[2] + item.get_logical_local().get_linear_id()] +=
          item.get_logical_local_id() % sycl::id{2, 3, 4} == item.get_physical_local_id();
    });
  });
  CHECK(seen == numbers(140, 1));
}

TEST_CASE("A failure in either scope ends its own work-group alone") {
  std::size_t errors = 0;
  sycl::queue queue{[&](const sycl::exception_list& all) { errors += all.size(); }};
  if (queue.get_backend() == sycl::backend::ext_refsycl_host) SKIP("a failure ends the program");
  support::device_array<int> out(queue, 4);
  queue.submit([&](sycl::handler& handler) {
    handler.parallel_for_work_group(range{4}, range{9}, [data = out.data()](group<1> g) {
      int tile[9];
      for (int round = 0; round < 3; ++round) {
        each(g, [&](int i) {
          put(tile + i, round == 1 && g[0] < 2 && i == 4 * static_cast<int>(g[0]) ? -1 : i);
        });
        assert(g[0] != 2 || round != 1);
        data[g[0]] += tile[8];
      }
    });
  });
  queue.wait_and_throw();
  CHECK(errors == 1);
  CHECK(out.read() == numbers{8, 8, 8, 24});
}
