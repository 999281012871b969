// Where the host memory of a buffer comes from.

#include "support/blocking.hpp"
#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <optional>

using namespace support;
using std::vector;
using sycl::buffer;
using sycl::range;
namespace property = sycl::property::buffer;

namespace {

struct ledger {
  std::atomic<int> allocations = 0, releases = 0;
  std::atomic<std::size_t> bytes_taken = 0, bytes_returned = 0;
  bool exhausted = false;
};

template <typename T>
struct counting_allocator {
  using value_type = T;
  std::shared_ptr<ledger> books = std::make_shared<ledger>();

  counting_allocator() = default;
  template <typename U>
  counting_allocator(const counting_allocator<U>& other) : books(other.books) {}
  bool operator==(const counting_allocator&) const = default;

  T* allocate(std::size_t count) {
    if (books->exhausted) throw std::bad_alloc();
    ++books->allocations;
    books->bytes_taken += count * sizeof(T);
    return std::allocator<T>().allocate(count);
  }
  void deallocate(T* memory, std::size_t count) {
    books->bytes_returned += count * sizeof(T);
    ++books->releases;
    std::allocator<T>().deallocate(memory, count);
  }
};

using counted_buffer = buffer<int, 1, counting_allocator<int>>;

bool null_was_returned = false;

/// Always returns the same address, which may be null.
template <typename T>
struct fixed_allocator {
  using value_type = T;
  void* address = nullptr;

  fixed_allocator() = default;
  explicit fixed_allocator(void* only) : address(only) {}
  template <typename U>
  fixed_allocator(const fixed_allocator<U>& other) : address(other.address) {}
  bool operator==(const fixed_allocator&) const = default;

  T* allocate(std::size_t) { return static_cast<T*>(address); }
  void deallocate(T* memory, std::size_t) { null_was_returned |= memory == nullptr; }
};

} // namespace

TEST_CASE("each constructor may take an allocator and properties",
          "[clause:buffer-constructor-options]") {
  const counting_allocator<int> allocator;
  const sycl::property_list bound{property::context_bound(sycl::context(sycl::device()))};
  const auto check = [&](auto&&... source) {
    const auto has_allocator = [&](const counted_buffer& made) {
      return made.get_allocator() == allocator;
    };
    const auto is_bound = [](const counted_buffer& made) {
      return made.has_property<property::context_bound>();
    };
    CHECK_FALSE(has_allocator(counted_buffer(source...)));
    CHECK_FALSE(is_bound(counted_buffer(source...)));
    CHECK(has_allocator(counted_buffer(source..., allocator)));
    CHECK_FALSE(is_bound(counted_buffer(source..., allocator)));
    CHECK(is_bound(counted_buffer(source..., bound)));
    CHECK(has_allocator(counted_buffer(source..., allocator, bound)));
    CHECK(is_bound(counted_buffer(source..., allocator, bound)));
  };
  vector data{1};
  check(range(1));
  check(data.data(), range(1));
  check(std::as_const(data).data(), range(1));
  check(std::make_shared<int>(1), range(1));
  check(std::make_shared<int[]>(1), range(1));
  check(data);
  check(data.begin(), data.end());
}

TEST_CASE("the default allocator is a standard one", "[clause:buffer-default-allocator]") {
  STATIC_CHECK(std::is_same_v<buffer<int>::allocator_type, sycl::buffer_allocator<int>>);
  STATIC_CHECK(std::is_same_v<buffer<const int>::allocator_type, sycl::buffer_allocator<int>>);
  const std::list<int, sycl::buffer_allocator<int>> nodes{1, 2};
  CHECK(nodes.back() == 2);
  const sycl::buffer_allocator<int> original;
  const sycl::buffer_allocator<char> rebound(original);
  CHECK(sycl::buffer_allocator<int>(rebound) == original);
  CHECK_FALSE(sycl::buffer_allocator<int>(original) != original);
}

TEST_CASE("the default allocator aligns generously", "[clause:buffer-allocator-alignment]") {
  struct alignas(1024) page {
    char first;
  };
  for (int round = 1; round <= 8; ++round) {
    const vector<char, sycl::buffer_allocator<char>> bytes(round);
    const vector<page, sycl::buffer_allocator<page>> pages(round);
    CHECK(reinterpret_cast<std::uintptr_t>(bytes.data()) % 128 == 0);
    CHECK(reinterpret_cast<std::uintptr_t>(pages.data()) % 1024 == 0);
  }
  // The size of so many elements wraps around, and must not pass for a small one.
  CHECK_THROWS_AS(sycl::buffer_allocator<page>().allocate(SIZE_MAX / sizeof(page) + 2),
                  std::bad_alloc);
}

TEST_CASE("host memory comes from the buffer's allocator", "[clause:buffer-allocator]") {
  const counting_allocator<int> allocator;
  {
    counted_buffer counted(16, allocator);
    CHECK(counted.get_allocator() == allocator);
    counted.get_host_access()[15] = 1;
    CHECK(allocator.books->allocations > 0);
    CHECK(allocator.books->bytes_taken >= counted.byte_size());
  }
  CHECK(eventually([&] { return allocator.books->releases == allocator.books->allocations; }));
  CHECK(allocator.books->bytes_returned == allocator.books->bytes_taken);
}

TEST_CASE("a sub-buffer allocates nothing", "[clause:sub-buffer-aliases-parent]") {
  const counting_allocator<int> allocator;
  counted_buffer parent(16, allocator);
  parent.get_host_access()[1] = 3;
  const int before = allocator.books->allocations;
  counted_buffer part(parent, sycl::id(0), range(2));
  CHECK(allocator.books->allocations == before);
  CHECK(part.get_host_access()[1] == 3);
}

TEST_CASE("an allocator's copies may outlive the buffer", "[clause:buffer-allocator-outlives]") {
  sycl::queue queue;
  std::optional<counted_buffer> doomed(std::in_place, range(1));
  const std::shared_ptr<ledger> books = doomed->get_allocator().books;
  doomed->get_host_access()[0] = 1;
  gate held;
  bool had_memory = false;
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor elements(*doomed, cgh, sycl::read_only_host_task);
    cgh.host_task([&, elements, until_open = held.waiter()] {
      until_open();
      // Besides the test, a copy of the allocator still has the books, to take the memory back.
      had_memory =
          elements[0] == 1 && books->releases < books->allocations && books.use_count() > 1;
    });
  });
  blocks_until_open(held, [&] { doomed.reset(); });
  queue.wait();
  CHECK(had_memory);
}

TEST_CASE("a destroyed buffer's memory lasts as long as its commands",
          "[clause:buffer-outlived-by-commands]") {
  sycl::queue queue;
  std::optional<counted_buffer> doomed(std::in_place, range(1));
  const std::shared_ptr<ledger> books = doomed->get_allocator().books;
  doomed->get_host_access()[0] = 1;
  gate held;
  bool had_memory = false;
  queue.submit([&](sycl::handler& cgh) {
    [[maybe_unused]] const sycl::accessor requirement(*doomed, cgh, sycl::read_only_host_task);
    cgh.host_task([&, until_open = held.waiter()] {
      until_open();
      had_memory = books->releases < books->allocations;
    });
  });
  blocks_until_open(held, [&] { doomed.reset(); });
  queue.wait();
  CHECK(had_memory);
  CHECK(eventually([&] { return books->releases == books->allocations; }));
}

TEST_CASE("a const buffer's host accessor has the allocator's memory",
          "[clause:buffer-const-host-copy]") {
  int value = 5;
  {
    buffer<const int> apart(&std::as_const(value), 1);
    const sycl::host_accessor elements(apart, sycl::read_only);
    CHECK(&elements[0] != &value);
    CHECK(elements[0] == 5);
  }
  buffer<const int, 1, fixed_allocator<int>> same(&std::as_const(value), 1,
                                                  fixed_allocator<int>(&value));
  const sycl::host_accessor elements(same, sycl::read_only);
  CHECK(&elements[0] == &value);
  CHECK(elements[0] == 5);
}

TEST_CASE("an allocator's failure raises an error", "[clause:buffer-allocation-error]") {
  const counting_allocator<int> allocator;
  allocator.books->exhausted = true;
  CHECK_THROWS(counted_buffer(16, allocator).get_host_access());
}

TEST_CASE("an allocator's failure is reported", "[clause:buffer-allocation-failure]") {
  const counting_allocator<int> allocator;
  allocator.books->exhausted = true;
  CHECK_ERRC(memory_allocation, counted_buffer(16, allocator).get_host_access());
  CHECK_ERRC(memory_allocation, buffer<int, 1, fixed_allocator<int>>(16).get_host_access());
  CHECK_FALSE(null_was_returned);
}

TEST_CASE("use_host_ptr works in the given memory", "[clause:buffer-use-host-ptr]") {
  sycl::queue queue;
  vector data{1, 2};
  const counting_allocator<int> allocator;
  counted_buffer borrowed(data.data(), 2, allocator, property::use_host_ptr());
  add(queue, borrowed, 1);
  const sycl::host_accessor elements(borrowed);
  CHECK(&elements[1] == &data[1]);
  CHECK(data == vector{2, 3});
  CHECK(allocator.books->allocations == 0);

  vector container{4, 5};
  sycl::buffer<int> whole(container, property::use_host_ptr());
  CHECK(&sycl::host_accessor(whole)[1] == &container[1]);

  const int constant = 6;
  buffer<const int> read_only(&constant, 1, property::use_host_ptr());
  CHECK(&sycl::host_accessor(read_only, sycl::read_only)[0] == &constant);

  std::mutex mutex;
  const int guarded = 7;
  buffer<const int> both(&guarded, 1,
                         sycl::property_list{property::use_host_ptr(), property::use_mutex(mutex)});
  CHECK(&sycl::host_accessor(both, sycl::read_only)[0] == &guarded);
}
