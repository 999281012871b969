// How a buffer is constructed, its accessor shorthands and its properties.

#include "support/aspects.hpp"
#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <iterator>
#include <limits>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <sstream>
#include <thread>

using namespace support;
using std::is_same_v;
using std::vector;
using sycl::accessor;
using sycl::buffer;
using sycl::id;
using sycl::range;
using sycl::target;
using mode = sycl::access_mode;
namespace property = sycl::property::buffer;

namespace {

/// None of its constructors is trivial, so it is no implicit-lifetime type.
struct constructed {
  static inline int count = 0, destroyed = 0;
  constructed() { ++count; }
  constructed(const constructed& other) : value(other.value) {} // NOLINT
  ~constructed() { ++destroyed; }
  int value = 7;
};

template <target Target>
concept has_get_access = requires(buffer<int> data, sycl::handler& cgh) {
  data.template get_access<mode::read, Target>(cgh);
} || requires(buffer<int> data, sycl::handler& cgh) {
  data.template get_access<mode::read, Target>(cgh, range(1));
};

} // namespace

#if SYCL_DEVICE_COPYABLE
template <>
struct sycl::is_device_copyable<constructed> : std::true_type {};
#endif

TEST_CASE("a buffer is a handle to an array of its type", "[clause:buffer-class]") {
  using matrix = buffer<float, 2, std::allocator<float>>;
  STATIC_CHECK(is_same_v<buffer<int>, buffer<int, 1>>);
  STATIC_CHECK(is_same_v<matrix::value_type, float>);
  STATIC_CHECK(is_same_v<matrix::reference, float&>);
  STATIC_CHECK(is_same_v<matrix::const_reference, const float&>);
  STATIC_CHECK(is_same_v<matrix::allocator_type, std::allocator<float>>);
  buffer<int, 3> original(range(1, 1, 1));
  const buffer<int, 3> copy = original;
  original.get_host_access()[0][0][0] = 4;
  CHECK(copy == original);
  CHECK(contents(copy) == vector{4});
}

TEST_CASE("a buffer reports its extent", "[clause:buffer-extent]") {
  const buffer<short, 3> box(range(2, 3, 5));
  CHECK(box.get_range() == range(2, 3, 5));
  STATIC_CHECK(is_same_v<decltype(box.size()), std::size_t>);
  STATIC_CHECK(is_same_v<decltype(box.byte_size()), std::size_t>);
  STATIC_CHECK(noexcept(box.size() + box.byte_size()));
  CHECK(box.size() == 30);
  CHECK(box.byte_size() == 30 * sizeof(short));
  CHECK(box.get_count() == box.size());
  CHECK(box.get_size() == box.byte_size());
}

TEST_CASE("a buffer from a range has memory and no destination", "[clause:buffer-from-range]") {
  for (buffer<int> data : {buffer<int>(range(2)), buffer<int>(std::shared_ptr<int>(), range(2)),
                           buffer<int>(std::shared_ptr<int[]>(), range(2))}) {
    CHECK(data.get_range() == range(2));
    for (int& element : data.get_host_access()) element = 3;
    CHECK(contents(data) == vector{3, 3});
  }
  int destination = 0;
  {
    buffer<int> data(range(1));
    data.set_final_data(&destination);
    data.get_host_access()[0] = 5;
  }
  CHECK(destination == 5);
}

TEST_CASE("an uninitialized buffer constructs no element", "[clause:buffer-element-lifetime]") {
  if (!sycl::is_device_copyable_v<constructed>) SKIP("the trait cannot be specialized");
  {
    buffer<constructed> bare(range(3));
    const sycl::host_accessor elements(bare);
    CHECK(constructed::count == 0);
    ::new (&elements[1]) constructed;
    CHECK(elements[1].value == 7);
    std::destroy_at(&elements[1]);
  }
  CHECK(constructed::destroyed == 1);
}

TEST_CASE("a buffer starts with its host data", "[clause:buffer-initial-host-data]") {
  vector<int> data = sequence(6);
  CHECK(contents(buffer(std::as_const(data).data(), range(6))) == data);
  CHECK(contents(buffer<int>(std::make_shared<int>(7), 1)) == vector{7});
  CHECK(contents(buffer<int>(std::shared_ptr<int[]>(new int[2]{8, 9}), 2)) == vector{8, 9});
  buffer<int, 2> matrix(data.data(), range(2, 3));
  CHECK(matrix.get_host_access()[1][0] == 3);
}

TEST_CASE("a buffer takes a contiguous container", "[clause:buffer-from-container]") {
  std::array<int, 3> array{4, 5, 6};
  CHECK(contents(buffer<int>(array)) == vector{4, 5, 6});
  STATIC_CHECK_FALSE(std::is_constructible_v<buffer<int>, std::list<int>&>);
  STATIC_CHECK_FALSE(std::is_constructible_v<buffer<int>, vector<char>&>);
  STATIC_CHECK_FALSE(std::is_constructible_v<buffer<int, 2>, vector<int>&>);
  using allocator = buffer<int>::allocator_type;
  CHECK(contents(buffer<int>(array, allocator())) == vector{4, 5, 6});
  STATIC_CHECK_FALSE(std::is_constructible_v<buffer<int, 2>, vector<int>&, allocator>);
}

TEST_CASE("a const container is only read", "[clause:buffer-from-const-container]") {
  sycl::queue queue;
  vector data{1, 2};
  {
    buffer<int> copy(std::as_const(data));
    add(queue, copy, 10);
    CHECK(contents(copy) == vector{11, 12});
  }
  CHECK(data == vector{1, 2});
}

TEST_CASE("a buffer copies an iterator range at once", "[clause:buffer-from-iterators]") {
  std::istringstream text("3 1 4");
  CHECK(contents(buffer<int>(std::istream_iterator<int>(text), std::istream_iterator<int>())) ==
        vector{3, 1, 4});

  sycl::queue queue;
  vector data{1, 2};
  {
    buffer<int> copy(data.data(), data.data() + 2);
    data[0] = 50;
    add(queue, copy, 10);
    CHECK(contents(copy) == vector{11, 12});
  }
  CHECK(data == vector{50, 2});

  vector<int> destination(2);
  {
    buffer<int> copy(data.begin(), data.end());
    copy.set_final_data(destination.begin());
    add(queue, copy, 10);
  }
  CHECK(destination == vector{60, 12});
}

TEST_CASE("a buffer's template arguments are deduced", "[clause:buffer-deduction]") {
  using with_allocator = buffer<int, 1, std::allocator<int>>;
  vector<int> data(4);
  const int* pointer = data.data();
  const std::allocator<int> allocator;
  STATIC_CHECK(is_same_v<decltype(buffer(data)), buffer<int>>);
  STATIC_CHECK(is_same_v<decltype(buffer(data.begin(), data.end())), buffer<int>>);
  STATIC_CHECK(is_same_v<decltype(buffer(pointer, range(2, 2))), buffer<int, 2>>);
  STATIC_CHECK(is_same_v<decltype(buffer(data, allocator)), with_allocator>);
  STATIC_CHECK(is_same_v<decltype(buffer(pointer, range(4), allocator)), with_allocator>);
  STATIC_CHECK(is_same_v<decltype(buffer(pointer, pointer, allocator)), with_allocator>);
}

TEST_CASE("a buffer may be empty", "[clause:buffer-zero-size]") {
  sycl::queue queue;
  buffer<int> nothing(static_cast<int*>(nullptr), 0);
  add(queue, nothing, 1).wait_and_throw();
  CHECK(contents(nothing).empty());
  CHECK(buffer<int, 2>(range(3, 0)).byte_size() == 0);
}

TEST_CASE("a size that overflows is refused", "[clause:size-overflow]") {
  constexpr std::size_t half = std::numeric_limits<std::size_t>::max() / 2 + 1;
  sycl::queue queue;
  const device_array<int> data(queue, 2);
  CHECK_ERRC(memory_allocation, buffer<int>(range{half}));
  CHECK_ERRC(memory_allocation, buffer<char, 2>(range(half, 2)));
  CHECK_ERRC(memory_allocation, buffer<char, 3>(range(2, 1, half)));
  CHECK(buffer<int, 3>(range(half, half, 0)).byte_size() == 0);
  CHECK_ERRC(memory_allocation, queue.fill(data.data(), 0, half));
  CHECK_ERRC(memory_allocation, queue.copy(data.data(), data.data() + 1, half));
  CHECK_ERRC(memory_allocation, queue.submit([](sycl::handler& cgh) {
    const sycl::local_accessor<int> scratch(range{half}, cgh);
  }));
}

TEST_CASE("get_access makes the accessor of its arguments", "[clause:buffer-get-access]") {
  sycl::queue queue;
  buffer<int> data = buffer_of(sequence(5));
  queue.submit([&](sycl::handler& cgh) {
    STATIC_CHECK(is_same_v<decltype(data.get_access(cgh)), accessor<int>>);
    STATIC_CHECK(is_same_v<decltype(data.get_access(cgh, range(1))), accessor<int>>);
    STATIC_CHECK(
        is_same_v<decltype(data.get_access(cgh, sycl::read_only)), accessor<int, 1, mode::read>>);
    CHECK(data.get_access<mode::read, target::host_task>(cgh).size() == 5);
    CHECK(data.get_access<mode::read, target::host_task>(cgh, range(2)).get_offset() == id(0));
    const auto ranged = data.get_access<mode::write, target::host_task>(cgh, range(2), id(3));
    CHECK_FALSE(ranged.is_placeholder());
    cgh.host_task([=] { ranged[1] = 40; });
  });
  CHECK(data.get_access().is_placeholder());
  CHECK(data.get_host_access(range(2), id(3), sycl::read_only)[1] == 40);
  CHECK_ERRC(invalid, data.get_host_access(range(2), id(4)));
  CHECK_ERRC(invalid, queue.submit([&](sycl::handler& cgh) {
    data.get_access<mode::read>(cgh, range(2), id(4));
  }));
}

TEST_CASE("get_access takes three targets", "[clause:buffer-get-access-targets]") {
  STATIC_CHECK(has_get_access<target::device>);
  STATIC_CHECK(has_get_access<target::host_task>);
  STATIC_CHECK(has_get_access<target::constant_buffer>);
  STATIC_CHECK_FALSE(has_get_access<target::host_buffer>);
  STATIC_CHECK_FALSE(has_get_access<target::local>);
}

TEST_CASE("get_access reads a const buffer by default", "[clause:buffer-get-access-const]") {
  using result =
      decltype(std::declval<buffer<const int>&>().get_access(std::declval<sycl::handler&>()));
  STATIC_CHECK(is_same_v<result, accessor<const int, 1, mode::read>>);
  STATIC_CHECK(requires(buffer<const int> data, sycl::handler& cgh) {
    { data.get_access(cgh, range(1)) } -> std::same_as<result>;
  });
}

TEST_CASE("get_access without a handler is for the host", "[clause:buffer-get-access-deprecated]") {
  using on_host = accessor<int, 1, mode::read, target::host_buffer>;
  buffer<int> data = buffer_of(sequence(5));
  STATIC_CHECK(is_same_v<decltype(data.get_access<mode::read>()), on_host>);
  STATIC_CHECK(is_same_v<decltype(data.get_access<mode::read>(range(1))), on_host>);
  CHECK(data.get_access<mode::read>()[4] == 4);
  CHECK(data.get_access<mode::read>(range(2))[1] == 1);
  CHECK(data.get_access<mode::read>(range(2), id(3))[1] == 4);
  CHECK_ERRC(invalid, data.get_access<mode::read>(range(2), id(4)));
}

TEST_CASE("a buffer's properties keep their arguments", "[clause:buffer-property-classes]") {
  std::mutex mutex;
  const sycl::context context{sycl::device()};
  STATIC_CHECK(std::is_default_constructible_v<property::use_host_ptr>);
  CHECK(property::use_mutex(mutex).get_mutex_ptr() == &mutex);
  CHECK(property::context_bound(context).get_context() == context);
}

TEST_CASE("a bound buffer works in its context", "[clause:buffer-context-bound]") {
  sycl::queue own{sycl::context(), sycl::device()};
  int value = 1;
  buffer<int> bound(&value, 1, property::context_bound(own.get_context()));
  CHECK(bound.get_property<property::context_bound>().get_context() == own.get_context());
  add(own, bound, 1);
  CHECK(contents(bound) == vector{2});
}

TEST_CASE("the runtime keeps off host data while the program has its mutex",
          "[clause:buffer-use-mutex]") {
  sycl::queue queue;
  std::mutex mutex;
  const auto value = std::make_shared<int>(1);
  buffer<int> shared(value, 1, property::use_mutex(mutex));
  add(queue, shared, 0).wait(); // The kernel is compiled by now.

  std::unique_lock lock(mutex);
  // On a thread of its own, since an implementation may take the mutex within submit.
  std::jthread user([&] {
    add(queue, shared, 1);
    contents(shared);
  });
  let_others_run();
  CHECK(*value == 1);
  lock.unlock();
  user.join();
  CHECK(eventually([&] { return lock.owns_lock() || lock.try_lock(); }));
}

TEST_CASE("a write-back does not read host data while the program has its mutex",
          "[clause:buffer-use-mutex]") {
  std::mutex mutex;
  const auto value = std::make_shared<int>(1);
  int destination = 0;
  std::optional<buffer<int>> shared(std::in_place, value, 1, property::use_mutex(mutex));
  shared->set_final_data(&destination);
  shared->get_host_access()[0] = 2;

  std::unique_lock lock(mutex);
  const int before = std::exchange(*value, -1);
  std::jthread destroyer([&] { shared.reset(); });
  let_others_run();
  *value = before;
  lock.unlock();
  destroyer.join();
  CHECK(destination == 2);
}

TEST_CASE("the host data is current whenever its mutex is free",
          "[clause:buffer-use-mutex-current]") {
  sycl::queue queue;
  std::mutex mutex;
  const auto value = std::make_shared<int>(1);
  buffer<int> shared(value, 1, property::use_mutex(mutex));
  add(queue, shared, 1).wait();
  const std::scoped_lock lock(mutex);
  CHECK(*value == 2);
}

TEST_CASE("a command waits for the mutex, and sees what was written under it",
          "[clause:buffer-use-mutex-whole-command]") {
  sycl::queue queue;
  std::mutex mutex;
  const auto value = std::make_shared<int>(1);
  buffer<int> shared(value, 1, property::use_mutex(mutex));
  add(queue, shared, 1).wait();

  std::unique_lock lock(mutex);
  sycl::event added = add(queue, shared, 1);
  CHECK(stays_pending(added));
  *value = 10;
  lock.unlock();
  added.wait();
  lock.lock();
  CHECK(*value == 11);
}

TEST_CASE("the trait admits a buffer's mutex property for images",
          "[clause:buffer-use-mutex-image-trait]") {
  STATIC_CHECK(sycl::is_property_of_v<property::use_mutex, sycl::unsampled_image<1>>);
  STATIC_CHECK(sycl::is_property_of_v<property::use_mutex, sycl::sampled_image<1>>);
}

TEST_CASE("images take a buffer's mutex property", "[clause:buffer-use-mutex-images]") {
  std::mutex mutex;
  const sycl::unsampled_image<1> image(sycl::image_format::r8g8b8a8_unorm, range(1),
                                       sycl::property_list(property::use_mutex(mutex)));
  CHECK(image.get_property<property::use_mutex>().get_mutex_ptr() == &mutex);
  const std::uint32_t pixel = 0;
  const sycl::image_sampler sampler{sycl::addressing_mode::none,
                                    sycl::coordinate_normalization_mode::unnormalized,
                                    sycl::filtering_mode::nearest};
  const sycl::sampled_image<1> sampled(&pixel, sycl::image_format::r8g8b8a8_unorm, sampler,
                                       range(1), sycl::property_list(property::use_mutex(mutex)));
  CHECK(sampled.has_property<property::use_mutex>());
}

TEST_CASE("an image honours a buffer's mutex property", "[clause:buffer-use-mutex-images]") {
  sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), image);
  std::mutex mutex;
  std::array<int, 4> pixel{};
  {
    sycl::unsampled_image<1> image(&pixel, sycl::image_format::r32b32g32a32_sint, range(1),
                                   sycl::property_list(property::use_mutex(mutex)));
    std::unique_lock lock(mutex);
    const std::jthread painter([&] {
      queue.submit([&](sycl::handler& cgh) {
        const auto out =
            image.get_access<sycl::int4, mode::write, sycl::image_target::host_task>(cgh);
        cgh.host_task([=] { out.write(0, sycl::int4(5)); });
      });
    });
    let_others_run();
    CHECK(pixel[0] == 0);
    lock.unlock();
  }
  CHECK(pixel[0] == 5);
}
