#include <sycl/sycl.hpp>

#include <CL/sycl.hpp>

#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <optional>
#include <thread>

using namespace support;
using std::vector;
namespace info = sycl::info;
namespace property = sycl::property;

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

template <typename Object, typename Descriptor>
concept answers = requires(const Object& object) { object.template get_info<Descriptor>(); };

template <typename Object, typename Descriptor, typename Result>
concept answers_with =
    std::is_same_v<typename Descriptor::return_type, Result> && requires(const Object& object) {
      { object.template get_info<Descriptor>() } -> std::same_as<Result>;
    };

} // namespace

TEST_CASE("both standard headers declare one API",
          "[clause:header-sycl-hpp][clause:header-cl-compatibility]") {
  STATIC_CHECK(std::is_same_v<cl::sycl::queue, sycl::queue>);
  STATIC_CHECK(std::is_same_v<cl::sycl::buffer<int, 2>, sycl::buffer<int, 2>>);
  CHECK(cl::sycl::queue().get_device() == sycl::device());
}

TEST_CASE("each platform's back end has a macro", "[clause:generic-backend-guard]") {
  for (const sycl::platform& platform : sycl::platform::get_platforms()) {
    bool guarded = false;
#ifdef SYCL_BACKEND_EXT_REFSYCL_HOST
    guarded |= platform.get_backend() == sycl::backend::ext_refsycl_host;
#endif
#ifdef SYCL_BACKEND_OPENCL
    guarded |= platform.get_backend() == sycl::backend::opencl;
#endif
#if defined(SYCL_BACKEND_EXT_ONEAPI_LEVEL_ZERO) || defined(SYCL_EXT_ONEAPI_BACKEND_LEVEL_ZERO)
    guarded |= platform.get_backend() == sycl::backend::ext_oneapi_level_zero;
#endif
    CHECK(guarded);
  }
}

TEST_CASE("the value classes work on the host and in a kernel",
          "[clause:class-available-on-both-sides]") {
  const auto compute = [n = 2] {
    return sycl::range<2>(n, 3).size() + 10 * sycl::id<2>(4, n)[1] +
           100 * sycl::vec<int, 2>(n, 7)[1] + 1000 * sycl::marray<int, 2>(n, 9)[0];
  };
  sycl::queue queue;
  const std::size_t from_kernel = on_device(queue, compute);
  CHECK(from_kernel == 2726);
  CHECK(compute() == 2726);
}

TEST_CASE("handles are copied, moved, compared and hashed by identity",
          "[clause:reference-equality][clause:reference-move][clause:reference-hash]") {
  sycl::queue queue;
  check_handle(queue, sycl::queue());
  check_handle(sycl::context(), sycl::context());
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
  constexpr int thread_count = 4, rounds = 50;
  sycl::queue shared;
  sycl::buffer<int> counter = buffer_of({0});
  {
    vector<std::jthread> threads;
    threads.reserve(thread_count);
    for (int t = 0; t < thread_count; ++t)
      threads.emplace_back([&] {
        sycl::queue own;
        for (int round = 0; round < rounds; ++round) add(round % 2 ? shared : own, counter, 1);
        sycl::host_accessor(counter, sycl::read_write)[0] += 1000;
        shared.wait();
      });
  }
  CHECK(contents(counter) == vector{thread_count * (rounds + 1000)});
}

TEST_CASE("the traits tell properties from other types", "[clause:property-traits]") {
  STATIC_CHECK(sycl::is_property_v<property::queue::in_order>);
  STATIC_CHECK(sycl::is_property_v<property::buffer::use_mutex>);
  STATIC_CHECK(std::is_base_of_v<std::true_type, sycl::is_property<property::no_init>>);
  STATIC_CHECK(std::is_base_of_v<std::false_type, sycl::is_property<int>>);

  STATIC_CHECK(sycl::is_property_of_v<property::queue::enable_profiling, sycl::queue>);
  STATIC_CHECK(sycl::is_property_of_v<property::buffer::use_host_ptr, sycl::buffer<char, 3>>);
  STATIC_CHECK(sycl::is_property_of_v<property::buffer::context_bound, sycl::buffer<int>>);
  STATIC_CHECK(sycl::is_property_of_v<property::no_init, sycl::accessor<int>>);
  STATIC_CHECK(sycl::is_property_of_v<property::no_init, sycl::host_accessor<int>>);
  STATIC_CHECK_FALSE(sycl::is_property_of_v<property::no_init, sycl::local_accessor<int>>);
  STATIC_CHECK_FALSE(sycl::is_property_of_v<property::queue::in_order, sycl::buffer<int>>);
  STATIC_CHECK_FALSE(sycl::is_property_of_v<int, sycl::queue>);
}

TEST_CASE("a property list takes properties only", "[clause:property-list-constraint]") {
  using list = sycl::property_list;
  using property::queue::in_order;
  STATIC_CHECK(std::is_constructible_v<list>);
  STATIC_CHECK(std::is_convertible_v<in_order, list>);
  STATIC_CHECK(std::is_constructible_v<list, in_order, property::queue::enable_profiling>);
  STATIC_CHECK_FALSE(std::is_constructible_v<list, int>);
  STATIC_CHECK_FALSE(std::is_constructible_v<list, in_order, int>);
}

TEST_CASE("an object reports the properties that it was given", "[clause:property-query]") {
  using property::buffer::context_bound;
  const sycl::context context;
  sycl::buffer<int> original(1, context_bound(context));
  const sycl::buffer<int> copy = original;
  STATIC_CHECK(noexcept(copy.has_property<context_bound>()));
  CHECK(copy.has_property<context_bound>());
  CHECK(copy.get_property<context_bound>().get_context() == context);
  CHECK_FALSE(copy.has_property<property::buffer::use_host_ptr>());

  CHECK(sycl::accessor(original, sycl::no_init).has_property<property::no_init>());
  CHECK_FALSE(sycl::accessor(original).has_property<property::no_init>());
  CHECK(sycl::host_accessor(original, sycl::no_init).has_property<property::no_init>());
}

TEST_CASE("asking for an absent property throws", "[clause:property-missing]") {
  sycl::buffer<int> buffer = buffer_of({1});
  CHECK_ERRC(invalid, sycl::queue().get_property<property::queue::in_order>());
  CHECK_ERRC(invalid, buffer.get_property<property::buffer::context_bound>());
  CHECK_ERRC(invalid, sycl::accessor(buffer).get_property<property::no_init>());
  CHECK_ERRC(invalid, sycl::host_accessor(buffer).get_property<property::no_init>());
}

TEST_CASE("a query has the type that its descriptor declares", "[clause:info-return-type]") {
  STATIC_CHECK(answers_with<sycl::platform, info::platform::name, std::string>);
  STATIC_CHECK(answers_with<sycl::context, info::context::devices, vector<sycl::device>>);
  STATIC_CHECK(answers_with<sycl::device, info::device::max_work_item_sizes<>, sycl::range<3>>);
  STATIC_CHECK(answers_with<sycl::queue, info::queue::context, sycl::context>);
  STATIC_CHECK(
      answers_with<sycl::event, info::event::command_execution_status, info::event_command_status>);
}

TEST_CASE("a class answers its own descriptors only", "[clause:info-wrong-class]") {
  STATIC_CHECK(answers<sycl::device, info::device::name>);
  STATIC_CHECK_FALSE(answers<sycl::queue, info::device::name>);
  STATIC_CHECK_FALSE(answers<sycl::device, info::platform::name>);
  STATIC_CHECK_FALSE(answers<sycl::platform, info::device::name>);
  STATIC_CHECK_FALSE(answers<sycl::context, info::queue::device>);
  STATIC_CHECK_FALSE(answers<sycl::event, info::event_profiling::command_end>);
}
