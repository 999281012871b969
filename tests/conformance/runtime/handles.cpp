// The classes with reference semantics.

#include "support/aspects.hpp"
#include "support/checking.hpp"
#include "support/commands.hpp"
#include "support/device_data.hpp"

#include <latch>
#include <optional>
#include <thread>

using namespace support;
using std::vector;

namespace {

/// Checks copying, moving, equality and hashing, given two handles to different objects.
template <typename Handle>
void check_handle(const Handle& one, const Handle& other) {
  CHECK((one != other));
  CHECK_FALSE((one == other));

  Handle copy = one;
  CHECK((copy == one && one == copy));
  CHECK_FALSE((copy != one));
  CHECK(std::hash<Handle>()(copy) == std::hash<Handle>()(one));

  Handle moved = std::move(copy);
  CHECK((moved == one));
  Handle target = other;
  target = std::move(moved);
  CHECK((target == one));
  target = other;
  CHECK((target == other));
}

using unsampled = sycl::unsampled_image<1>;
using sampled = sycl::sampled_image<1>;
using unsampled_reader = sycl::unsampled_image_accessor<sycl::int4, 1, sycl::access_mode::read>;
using sampled_reader = sycl::sampled_image_accessor<sycl::int4, 1>;
using host_unsampled_reader =
    sycl::host_unsampled_image_accessor<sycl::int4, 1, sycl::access_mode::read>;
using host_sampled_reader = sycl::host_sampled_image_accessor<sycl::int4, 1>;
constexpr auto executable = sycl::bundle_state::executable;

/// Checks `holds.operator()<Handle>()` for each class with reference semantics.
template <typename Predicate>
void check_each_class(Predicate holds) {
  const auto check = [&]<typename... Handles>() {
    const auto one = [](const char* name, bool result) {
      CAPTURE(name);
      CHECK(result);
    };
    (one(typeid(Handles).name(), holds.template operator()<Handles>()), ...);
  };
  check.template
  operator()<sycl::platform, sycl::device, sycl::context, sycl::queue, sycl::event,
             sycl::buffer<int>, sycl::accessor<int>, sycl::host_accessor<int>,
             sycl::local_accessor<int>, unsampled, sampled, unsampled_reader, sampled_reader,
             host_unsampled_reader, host_sampled_reader, sycl::kernel, sycl::kernel_id,
             sycl::kernel_bundle<executable>, sycl::device_image<executable>, sycl::stream>();
}

template <typename Handle>
concept compared_by_member = requires(const Handle& a) { a.operator==(a); } ||
                             requires(const Handle& a) { a.operator!=(a); };

template <typename Handle>
concept compared_by_friend = requires(const Handle& a) {
  { operator==(a, a) } -> std::same_as<bool>;
  { operator!=(a, a) } -> std::same_as<bool>;
};

/// Gives back a handle after each kind of copy and move.
template <typename Handle>
Handle passed_around(const Handle& original) {
  Handle copied = original;
  Handle moved = std::move(copied);
  copied = moved;
  moved = std::move(copied);
  return moved;
}

class first_kernel;
class second_kernel;

} // namespace

TEST_CASE("twenty classes can be copied, moved and compared", "[clause:reference-classes]") {
  check_each_class(
      []<typename Handle>() { return std::copyable<Handle> && std::equality_comparable<Handle>; });
}

TEST_CASE("handles are compared by friends", "[clause:reference-hidden-friends]") {
  check_each_class(
      []<typename Handle>() { return compared_by_friend<Handle> && !compared_by_member<Handle>; });
}

TEST_CASE("each handle class has a hash", "[clause:reference-hash]") {
  check_each_class([]<typename Handle>() {
    return std::is_invocable_r_v<std::size_t, std::hash<Handle>, const Handle&>;
  });
}

TEST_CASE("a kernel copies and moves its handles", "[clause:reference-in-kernels]") {
  sycl::queue queue;
  sycl::buffer<int> result(1);
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor out(result, cgh, sycl::write_only);
    const sycl::local_accessor<int> local(1, cgh);
    sycl::stream text(64, 16, cgh);
    cgh.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>) {
      passed_around(local)[0] = 5;
      passed_around(out)[0] = local[0] + static_cast<int>(passed_around(text).size());
    });
  });
  CHECK(contents(result) == vector{69});
}

TEST_CASE("images and their accessors have identities",
          "[clause:reference-equality][clause:reference-move][clause:reference-hash]") {
  constexpr auto format = sycl::image_format::r32b32g32a32_sint;
  const sycl::int4 pixel(1, 2, 3, 4);
  const sycl::image_sampler sampler{sycl::addressing_mode::none,
                                    sycl::coordinate_normalization_mode::unnormalized,
                                    sycl::filtering_mode::nearest};
  unsampled plain(format, sycl::range(1));
  sampled filtered(&pixel, format, sampler, sycl::range(1));
  check_handle(plain, unsampled(format, sycl::range(1)));
  check_handle(filtered, sampled(&pixel, format, sampler, sycl::range(1)));
  check_handle(host_unsampled_reader(plain), host_unsampled_reader(plain));
  check_handle(host_sampled_reader(filtered), host_sampled_reader(filtered));

  sycl::queue queue;
  if (queue.get_device().has(sycl::aspect::image))
    queue.submit([&](sycl::handler& cgh) {
      check_handle(unsampled_reader(plain, cgh), unsampled_reader(plain, cgh));
      check_handle(sampled_reader(filtered, cgh), sampled_reader(filtered, cgh));
    });
}

TEST_CASE("kernels, bundles and streams have identities",
          "[clause:reference-equality][clause:reference-move][clause:reference-hash]") {
  sycl::queue queue;
  queue.single_task<first_kernel>([] {});
  queue.single_task<second_kernel>([] {});
  const sycl::kernel_id first = sycl::get_kernel_id<first_kernel>();
  const sycl::kernel_id second = sycl::get_kernel_id<second_kernel>();
  check_handle(first, second);
  const auto one = sycl::get_kernel_bundle<executable>(queue.get_context(), {first});
  const auto other = sycl::get_kernel_bundle<executable>(sycl::context(), {second});
  check_handle(one, other);
  check_handle(one.get_kernel(first), other.get_kernel(second));
  queue.submit([](sycl::handler& cgh) {
    check_handle(sycl::stream(64, 16, cgh), sycl::stream(64, 16, cgh));
  });
  queue.wait();
}

TEST_CASE("handles are copied, moved, compared and hashed by identity",
          "[clause:reference-equality][clause:reference-move][clause:reference-hash]") {
  sycl::queue queue;
  check_handle(queue, sycl::queue());
  check_handle(sycl::context(), sycl::context());
  check_handle(sycl::event(), sycl::event());
  check_handle(run_on_host(queue, [] {}), run_on_host(queue, [] {}));

  sycl::buffer<int> buffer = buffer_of({1, 2});
  check_handle(buffer, buffer_of({1, 2}));
  check_handle(sycl::accessor(buffer), sycl::accessor(buffer));
  check_handle(sycl::host_accessor(buffer, sycl::read_only),
               sycl::host_accessor(buffer, sycl::read_only));
  queue.submit([](sycl::handler& cgh) {
    check_handle(sycl::local_accessor<int>(4, cgh), sycl::local_accessor<int>(4, cgh));
    check_handle(sycl::local_accessor<int>(0, cgh), sycl::local_accessor<int>(0, cgh));
  });

  CHECK(std::hash<sycl::device>()(sycl::device()) == std::hash<sycl::device>()(queue.get_device()));
  CHECK(std::hash<sycl::platform>()(sycl::platform()) ==
        std::hash<sycl::platform>()(queue.get_device().get_platform()));
  queue.wait();
}

TEST_CASE("what is done through a copy is done to the original",
          "[clause:reference-copy-aliases]") {
  sycl::queue queue;
  sycl::buffer<int> original = buffer_of({1, 2});
  sycl::buffer<int> assigned = buffer_of({7});
  assigned = original;
  add(queue, assigned, 10);
  CHECK(contents(original) == vector{11, 12});

  bool ran = false;
  sycl::queue copy = queue;
  run_on_host(copy, [&] { ran = true; });
  queue.wait();
  CHECK(ran);
}

TEST_CASE("only the last copy of a buffer writes back", "[clause:reference-last-copy]") {
  sycl::queue queue;
  int result = 0;
  std::optional first = buffer_of({5});
  first->set_final_data(&result);
  add(queue, *first, 1).wait();
  sycl::buffer<int> second = *first;
  first.reset();
  CHECK(result == 0);
  second = buffer_of({0});
  CHECK(result == 6);
}

TEST_CASE("threads share a queue and a buffer", "[clause:runtime-thread-safe]") {
  constexpr int thread_count = 4, rounds = is_checked ? 50 : 1000;
  sycl::queue shared;
  sycl::buffer<int> counter = buffer_of({0});
  {
    std::latch ready(thread_count);
    vector<std::jthread> threads;
    threads.reserve(thread_count);
    for (int t = 0; t < thread_count; ++t)
      threads.emplace_back([&] {
        sycl::queue own;
        ready.arrive_and_wait();
        for (int round = 0; round < rounds; ++round) add(round % 2 ? shared : own, counter, 1);
        sycl::host_accessor(counter, sycl::read_write)[0] += 1000;
        shared.wait();
      });
  }
  CHECK(contents(counter) == vector{thread_count * (rounds + 1000)});
}
