#include "support/aspects.hpp"
#include "support/errors.hpp"
#include "usm_support.hpp"

#include <cstdlib>
#include <string>

using namespace usm_support;
using std::vector;

namespace {

/// Checks the container and alignment rules for one kind of allocator.
template <alloc Kind>
void check_allocator() {
  sycl::queue queue{sycl::context(), sycl::device()};
  using allocator = sycl::usm_allocator<int, Kind, 256>;
  vector<int, allocator> values(2, allocator(queue));
  CHECK(sycl::get_pointer_type(values.data(), queue.get_context()) == Kind);
  CHECK(is_aligned(values.data(), 256));
  check_turns(queue, values.data());

  typename std::allocator_traits<allocator>::template rebind_alloc<char> rebound(
      values.get_allocator());
  STATIC_CHECK(std::is_same_v<decltype(rebound), sycl::usm_allocator<char, Kind, 256>>);
  char* const byte = rebound.allocate(1);
  CHECK(is_aligned(byte, 256));
  CHECK(sycl::get_pointer_type(byte, queue.get_context()) == Kind);
  const vector<vector<int, allocator>> more(8, values);
  for (const auto& next : more) CHECK(is_aligned(next.data(), 256));
  rebound.deallocate(byte, 1);
  CHECK(sycl::get_pointer_type(byte, queue.get_context()) == alloc::unknown);
}

#ifdef SYCL_IMPLEMENTATION_REFSYCL
// A target shows one device. The rules about two get the host device beside it.
[[maybe_unused]] const bool host_device_added = [] {
  const char* target = std::getenv("ONEAPI_DEVICE_SELECTOR");
  return target != nullptr &&
         setenv("ONEAPI_DEVICE_SELECTOR", (std::string(target) + ";host:*").c_str(), 1) == 0;
}();
#endif

/// A device that is not in the default device's own context.
sycl::device another_device() {
  for (const sycl::device& other : sycl::device::get_devices())
    if (other != sycl::device()) return other;
  SKIP("this target has only one device");
  return sycl::device();
}

} // namespace

TEST_CASE("an allocator allocates for its context and device",
          "[clause:usm-allocator-constructors]") {
  using allocator = sycl::usm_allocator<int, alloc::shared>;
  const sycl::device device;
  SKIP_UNLESS_ASPECT(device, usm_shared_allocations);
  const sycl::context context(device);
  const sycl::queue queue(context, device);
  const sycl::property_list none;
  for (allocator made : {allocator(context, device), allocator(context, device, none),
                         allocator(queue), allocator(queue, none)}) {
    int* const memory = made.allocate(1);
    CHECK(sycl::get_pointer_device(memory, context) == device);
    made.deallocate(memory, 1);
    CHECK(sycl::get_pointer_type(memory, context) == alloc::unknown);
  }
}

TEST_CASE("an allocator of host memory ignores its device", "[clause:usm-allocator-constructors]") {
  SKIP_UNLESS_ASPECT(sycl::device(), usm_host_allocations);
  const sycl::context context{sycl::device()};
  sycl::usm_allocator<int, alloc::host> allocator(context, another_device());
  int* const memory = allocator.allocate(1);
  CHECK(sycl::get_pointer_type(memory, context) == alloc::host);
  allocator.deallocate(memory, 1);
}

TEST_CASE("an allocator of shared memory needs a device of its context",
          "[clause:usm-allocator-device-in-context]") {
  const sycl::device stranger = another_device();
  const sycl::context context{sycl::device()};
  std::error_code code;
  try {
    const sycl::usm_allocator<int, alloc::shared> allocator(context, stranger);
  } catch (const sycl::exception& error) {
    code = error.code();
  }
  // A device that lacks the aspect as well breaks two rules, and either may be reported.
  CHECK((code == sycl::errc::invalid ||
         (!is_supported(alloc::shared, stranger) && code == sycl::errc::feature_not_supported)));
}

TEST_CASE("an allocator aligns for its type by default", "[clause:usm-allocator-alignment]") {
  struct alignas(1024) strict {
    char byte;
  };
  using allocator = sycl::usm_allocator<strict, alloc::shared>;
  STATIC_CHECK(std::is_same_v<allocator, sycl::usm_allocator<strict, alloc::shared, 0>>);
  STATIC_CHECK(
      std::is_nothrow_constructible_v<allocator, const sycl::usm_allocator<int, alloc::shared>&>);
  const sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), usm_shared_allocations);
  const vector<strict, allocator> first(1, allocator(queue)), second(1, allocator(queue));
  CHECK(is_aligned(first.data(), 1024));
  CHECK(is_aligned(second.data(), 1024));
}

TEST_CASE("a container lives in aligned USM",
          "[clause:usm-allocator-container][clause:usm-allocator-alignment]") {
  if (is_supported(alloc::shared)) check_allocator<alloc::shared>();
  SKIP_UNLESS_ASPECT(sycl::device(), usm_host_allocations);
  check_allocator<alloc::host>();
}

TEST_CASE("allocators are equal when they are interchangeable", "[clause:usm-allocator-equality]") {
  const sycl::queue queue, elsewhere{sycl::context(), sycl::device()};
  SKIP_UNLESS_ASPECT(queue.get_device(), usm_shared_allocations);
  const sycl::usm_allocator<int, alloc::shared> allocator(queue);
  CHECK(allocator ==
        sycl::usm_allocator<char, alloc::shared>(queue.get_context(), queue.get_device()));
  CHECK(allocator != sycl::usm_allocator<int, alloc::shared>(elsewhere));
  CHECK(allocator != sycl::usm_allocator<int, alloc::shared, 64>(queue));
  if (is_supported(alloc::host)) CHECK(allocator != sycl::usm_allocator<int, alloc::host>(queue));
}

TEST_CASE("the allocator travels with its container", "[clause:usm-allocator-propagates]") {
  using allocator = sycl::usm_allocator<int, alloc::shared>;
  STATIC_CHECK_FALSE(std::is_default_constructible_v<allocator>);
  STATIC_CHECK(std::is_same_v<allocator::propagate_on_container_copy_assignment, std::true_type>);
  STATIC_CHECK(std::is_same_v<allocator::propagate_on_container_move_assignment, std::true_type>);
  STATIC_CHECK(std::is_same_v<allocator::propagate_on_container_swap, std::true_type>);

  const sycl::queue queue, elsewhere{sycl::context(), sycl::device()};
  SKIP_UNLESS_ASPECT(queue.get_device(), usm_shared_allocations);
  const vector<int, allocator> source(2, allocator(queue));
  vector<int, allocator> target(1, allocator(elsewhere));
  target = source;
  CHECK(sycl::get_pointer_type(target.data(), queue.get_context()) == alloc::shared);
}

TEST_CASE("an allocator equals what it was copied or moved from", "[clause:usm-allocator-copies]") {
  using allocator = sycl::usm_allocator<int, alloc::shared>;
  STATIC_CHECK(std::is_nothrow_move_constructible_v<allocator>);
  const sycl::queue queue, elsewhere{sycl::context(), sycl::device()};
  SKIP_UNLESS_ASPECT(queue.get_device(), usm_shared_allocations);
  const allocator original(queue);
  allocator source = original, copied(elsewhere), moved(elsewhere);
  copied = original;
  moved = allocator(queue);
  CHECK(copied == original);
  CHECK(moved == original);
  const allocator taken(std::move(source)); // NOLINT(performance-move-const-arg)
  CHECK(taken == original);
}

TEST_CASE("an allocator that was moved from is unchanged",
          "[clause:usm-allocator-move-keeps-source]") {
  const sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), usm_shared_allocations);
  sycl::usm_allocator<int, alloc::shared> source(queue);
  const auto taken = std::move(source); // NOLINT(performance-move-const-arg)
  CHECK(source == taken);               // NOLINT(bugprone-use-after-move)
}

TEST_CASE("an exhausted allocator throws", "[clause:usm-allocator-exhausted]") {
  const sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), usm_shared_allocations);
  CHECK_ERRC(memory_allocation,
             sycl::usm_allocator<int, alloc::shared>(queue).allocate(most / sizeof(int)));
  sycl::usm_allocator<int, alloc::shared> allocator(queue);
  for (const std::size_t count : {0, 1}) {
    int* const memory = allocator.allocate(count);
    CHECK((memory != nullptr || count == 0));
    allocator.deallocate(memory, count);
  }
}
