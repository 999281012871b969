// What each memory order guarantees, in global memory, in each scope.

#include "conformance/models/litmus.hpp"

using namespace litmus;
using enum sycl::memory_order;

TEST_CASE("Message passing: an acquire that reads a release sees the data",
          "[clause:atomic-ref-release-acquire][clause:memory-order-values]"
          "[clause:memory-scope-values]") {
  check(
      {.atomics = acq_rel}, 2,
      [](std::size_t role, trial& t, operations atomic) {
        if (role == 0) {
          t.data = 42;
          atomic.store(t.x, 1, release);
        } else if (t.seen[0] = atomic.load(t.x, acquire); t.seen[0] != 0) {
          t.seen[1] = t.data;
        }
      },
      is_stale);
}

TEST_CASE("Message passing: fences carry the data past relaxed operations",
          "[clause:atomic-fence-synchronizes][clause:atomic-fence-orders]") {
  check(
      {.fences = acq_rel}, 3,
      [](std::size_t role, trial& t, operations atomic) {
        if (role == 0) {
          t.data = 42;
          atomic.fence(release);
          atomic.store(t.x, 1);
        } else if (role == 1 && atomic.load(t.x) != 0) {
          atomic.fence(acq_rel); // Takes the data in, and passes it on.
          t.seen[2] = t.data - 42;
          atomic.store(t.y, 1);
        } else if (role == 2 && atomic.load(t.y) != 0) {
          atomic.fence(relaxed);
          atomic.fence(acquire);
          t.seen[0] = 1;
          t.seen[1] = t.data;
        }
      },
      [](const trial& t) { return is_stale(t) || t.seen[2] != 0; });
}

TEST_CASE("Message passing: a compare-exchange with one order releases, and acquires on failure",
          "[clause:atomic-ref-compare-one-order]") {
  check(
      {.atomics = acq_rel}, 2,
      [](std::size_t role, trial& t, operations atomic) {
        const auto flag = operations::ref(t.x);
        int expected = role == 0 ? 0 : -1;
        if (role == 0) {
          t.data = 42;
          t.seen[2] = flag.compare_exchange_strong(expected, 1, release, atomic.scope) ? 0 : 1;
          t.seen[3] = flag.compare_exchange_weak(expected, 2, release, atomic.scope) ? 1 : 0;
        } else if (!flag.compare_exchange_weak(expected, 3, acq_rel, atomic.scope) &&
                   expected == 1) {
          t.seen[0] = 1;
          t.seen[1] = t.data;
        }
      },
      [](const trial& t) { return is_stale(t) || t.seen[2] != 0 || t.seen[3] != 0 || t.x != 1; });
}

TEST_CASE("Coherence: relaxed operations never see an object go back",
          "[clause:consistency-coherence][clause:consistency-as-cpp]") {
  check(
      {}, 3,
      [](std::size_t role, trial& t, operations atomic) {
        if (role == 0) {
          atomic.store(t.x, 1);
          atomic.store(t.x, 2);
          t.seen[0] = atomic.load(t.x);
        } else if (role == 1) {
          t.seen[1] = atomic.load(t.x);
          t.seen[2] = atomic.load(t.x);
        } else {
          t.seen[3] = atomic.add(t.x, 0);
        }
      },
      [](const trial& t) { return t.seen[0] != 2 || t.seen[2] < t.seen[1] || t.x != 2; });
}

TEST_CASE("Coherence: two readers agree on the order of two writers",
          "[clause:consistency-coherence]") {
  check(
      {}, 4,
      [](std::size_t role, trial& t, operations atomic) {
        if (role < 2) return atomic.store(t.x, static_cast<int>(role) + 1);
        t.seen[2 * role - 4] = atomic.load(t.x);
        t.seen[2 * role - 3] = atomic.load(t.x);
      },
      [](const trial& t) {
        return t.seen == std::array{1, 2, 2, 1} || t.seen == std::array{2, 1, 1, 2};
      });
}

TEST_CASE("Transitivity: data passes along a chain of releases and acquires",
          "[clause:consistency-happens-before][clause:consistency-between-groups]") {
  check(
      {.atomics = acq_rel}, 3,
      [](std::size_t role, trial& t, operations atomic) {
        if (role == 0) {
          t.data = 42;
          atomic.store(t.x, 1, release);
        } else if (role == 1) {
          if (atomic.load(t.x, acquire) != 0) atomic.store(t.y, 1, release);
        } else if (t.seen[0] = atomic.load(t.y, acquire); t.seen[0] != 0) {
          t.seen[1] = t.data;
        }
      },
      is_stale);
}

TEST_CASE("Release sequence: a relaxed increment in between keeps the link",
          "[clause:memory-order-release-sequence][clause:consistency-as-cpp]") {
  check(
      {.atomics = acq_rel}, 3,
      [](std::size_t role, trial& t, operations atomic) {
        if (role == 0) {
          t.data = 42;
          atomic.add(t.x, 1, acq_rel);
        } else if (role == 1) {
          atomic.add(t.x, 2);
        } else if (t.seen[0] = atomic.load(t.x, acquire) % 2; t.seen[0] != 0) {
          t.seen[1] = t.data;
        }
      },
      is_stale);
}

TEST_CASE("Message passing: a seq_cst operation or fence releases and acquires too",
          "[clause:memory-order-values][clause:atomic-fence-orders]") {
  check(
      {.atomics = seq_cst, .fences = seq_cst}, 3,
      [](std::size_t role, trial& t, operations atomic) {
        if (role == 0) {
          t.data = 42;
          atomic.store(t.x, 1, seq_cst);
        } else if (role == 1 && atomic.load(t.x) != 0) {
          atomic.fence(seq_cst);
          atomic.store(t.y, 1);
        } else if (role == 2 && atomic.load(t.y, seq_cst) != 0) {
          t.seen[0] = 1;
          t.seen[1] = t.data;
        }
      },
      is_stale);
}

TEST_CASE("Store buffering: of two seq_cst stores, one is seen",
          "[clause:memory-order-seq-cst][clause:memory-order-values]") {
  check(
      {.atomics = seq_cst}, 2,
      [](std::size_t role, trial& t, operations atomic) {
        atomic.store(role == 0 ? t.x : t.y, 1, seq_cst);
        t.seen[role] = atomic.load(role == 0 ? t.y : t.x, seq_cst);
      },
      [](const trial& t) { return t.seen[0] == 0 && t.seen[1] == 0; });
}

TEST_CASE("Store buffering: seq_cst fences do the same for relaxed operations",
          "[clause:memory-order-seq-cst][clause:atomic-fence-orders]") {
  check(
      {.fences = seq_cst}, 2,
      [](std::size_t role, trial& t, operations atomic) {
        atomic.store(role == 0 ? t.x : t.y, 1);
        atomic.fence(seq_cst);
        t.seen[role] = atomic.load(role == 0 ? t.y : t.x);
      },
      [](const trial& t) { return t.seen[0] == 0 && t.seen[1] == 0; });
}

TEST_CASE("IRIW: two readers agree on the order of independent seq_cst stores",
          "[clause:memory-order-seq-cst]") {
  check(
      {.atomics = seq_cst}, 4,
      [](std::size_t role, trial& t, operations atomic) {
        int &first = role % 2 == 0 ? t.x : t.y, &second = role % 2 == 0 ? t.y : t.x;
        if (role < 2) return atomic.store(first, 1, seq_cst);
        t.seen[2 * role - 4] = atomic.load(first, seq_cst);
        t.seen[2 * role - 3] = atomic.load(second, seq_cst);
      },
      [](const trial& t) { return t.seen == std::array{1, 0, 1, 0}; });
}

TEST_CASE("Each order and each scope has a constant",
          "[clause:memory-order-values][clause:memory-scope-values]") {
  STATIC_CHECK_FALSE(std::is_convertible_v<memory_order, int>);
  STATIC_CHECK(sycl::memory_order_relaxed == relaxed);
  STATIC_CHECK(sycl::memory_order_acquire == acquire);
  STATIC_CHECK(sycl::memory_order_release == release);
  STATIC_CHECK(sycl::memory_order_acq_rel == acq_rel);
  STATIC_CHECK(sycl::memory_order_seq_cst == seq_cst);
  STATIC_CHECK_FALSE(std::is_convertible_v<memory_scope, int>);
  STATIC_CHECK(sycl::memory_scope_work_item == memory_scope::work_item);
  STATIC_CHECK(sycl::memory_scope_sub_group == memory_scope::sub_group);
  STATIC_CHECK(sycl::memory_scope_work_group == memory_scope::work_group);
  STATIC_CHECK(sycl::memory_scope_device == memory_scope::device);
  STATIC_CHECK(sycl::memory_scope_system == memory_scope::system);
}

TEST_CASE("Devices and contexts list their orders and scopes",
          "[clause:memory-order-support][clause:memory-scope-support]") {
  namespace of_device = sycl::info::device;
  namespace of_context = sycl::info::context;
  using support::contains;
  const sycl::device device;
  const sycl::context context(device);
  constexpr memory_scope group = memory_scope::work_group;
  CHECK(contains(device.get_info<of_device::atomic_memory_order_capabilities>(), relaxed));
  CHECK(contains(device.get_info<of_device::atomic_fence_order_capabilities>(), relaxed));
  CHECK(contains(device.get_info<of_device::atomic_memory_scope_capabilities>(), group));
  CHECK(contains(device.get_info<of_device::atomic_fence_scope_capabilities>(), group));
  CHECK(contains(context.get_info<of_context::atomic_memory_order_capabilities>(), relaxed));
  CHECK(contains(context.get_info<of_context::atomic_fence_order_capabilities>(), relaxed));
  CHECK(contains(context.get_info<of_context::atomic_memory_scope_capabilities>(), group));
  CHECK(contains(context.get_info<of_context::atomic_fence_scope_capabilities>(), group));
}
