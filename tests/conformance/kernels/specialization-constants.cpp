#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/second_file.hpp"

#include <array>

struct filter {
  filter() = default;
  constexpr filter(float centre, char tag) : weights{1, centre, 1}, tag(tag) {}
  bool operator==(const filter&) const = default;
  std::array<float, 3> weights;
  char tag;
};

inline constexpr sycl::specialization_id<short> declared_inline(short{1});
static constexpr sycl::specialization_id<short> declared_static(short{2});
struct outer {
  struct nested {
    static constexpr sycl::specialization_id<short> member{short{3}};
  };
};

namespace {

using sycl::bundle_state;

constexpr sycl::specialization_id<int> count(5);
constexpr sycl::specialization_id<char> letter('a');
constexpr sycl::specialization_id<filter> blur(2.0F, 'b');
constexpr sycl::specialization_id<int> never_read(0);

namespace inner {
constexpr sycl::specialization_id<int> count(5);
}
struct holder {
  static constexpr sycl::specialization_id<int> count{5};
};
template <int>
constexpr sycl::specialization_id<int> numbered(5);

/// Stores the value of `count`.
struct read_count {
  void operator()(sycl::kernel_handler constants) const {
    *out = constants.get_specialization_constant<count>();
  }
  int* out;
};

/// What `read_count` stores when it follows `prepare(handler)`.
template <class Prepare>
int count_after(sycl::queue& queue, Prepare prepare) {
  support::device_array<int> out(queue, 1);
  queue.submit([&](sycl::handler& group) {
    prepare(group);
    group.single_task(read_count{out.data()});
  });
  return out.read()[0];
}

/// A new input bundle of `read_count`. Skips the test if it cannot be had, compiled and linked.
sycl::kernel_bundle<bundle_state::input> input_for(const sycl::queue& queue) {
  const std::vector devices{queue.get_device()};
  if (!sycl::has_kernel_bundle<read_count, bundle_state::input>(queue.get_context(), devices) ||
      !queue.get_device().has(sycl::aspect::online_linker))
    SKIP("the kernel is offered as executable only");
  return sycl::get_kernel_bundle<read_count, bundle_state::input>(queue.get_context(), devices);
}

template <class Bundle>
concept can_set =
    requires(Bundle bundle) { bundle.template set_specialization_constant<count>(1); };

} // namespace

TEST_CASE("A specialization_id is made like its value", "[clause:specialization-id-default]") {
  using id = sycl::specialization_id<filter>;
  CHECK(std::is_constructible_v<id, float, char>);
  CHECK_FALSE(std::is_constructible_v<id, float>);
  CHECK_FALSE(std::is_convertible_v<int, sycl::specialization_id<int>>);
  sycl::queue().submit([](sycl::handler& group) {
    CHECK(group.get_specialization_constant<blur>() == filter(2, 'b'));
  });
}

TEST_CASE("A specialization_id stays where it is", "[clause:specialization-id-not-copyable]") {
  using id = sycl::specialization_id<filter>;
  CHECK_FALSE(std::is_copy_constructible_v<id>);
  CHECK_FALSE(std::is_move_constructible_v<id>);
  CHECK_FALSE(std::is_copy_assignable_v<id>);
  CHECK_FALSE(std::is_move_assignable_v<id>);
}

TEST_CASE("A constant may be declared in a namespace or a class, and is named by reference",
          "[clause:specialization-id-declaration][clause:specialization-name-argument]") {
  STATIC_CHECK(std::is_same_v<sycl::specialization_id<filter>::value_type, filter>);
  sycl::queue queue;
  support::device_array<int> digits(queue, 1);
  queue.submit([&](sycl::handler& group) {
    STATIC_CHECK(std::is_same_v<decltype(group.get_specialization_constant<blur>()), filter>);
    group.single_task([out = digits.data()](sycl::kernel_handler constants) {
      static_assert(
          std::is_same_v<decltype(constants.get_specialization_constant<declared_inline>()),
                         short>);
      *out = 100 * constants.get_specialization_constant<declared_inline>() +
             10 * constants.get_specialization_constant<declared_static>() +
             constants.get_specialization_constant<outer::nested::member>();
    });
  });
  CHECK(digits.read()[0] == 123);
}

TEST_CASE("A handler returns the last value that it was given",
          "[clause:specialization-handler-set-get]") {
  sycl::queue().submit([](sycl::handler& group) {
    CHECK(group.get_specialization_constant<count>() == 5);
    group.set_specialization_constant<count>(6);
    group.set_specialization_constant<count>(7);
    CHECK(group.get_specialization_constant<count>() == 7);
    CHECK(group.get_specialization_constant<letter>() == 'a');
  });
}

TEST_CASE("A value reaches only the kernel of its own command group",
          "[clause:specialization-per-command-group][clause:specialization-unused]") {
  sycl::queue queue;
  for (const int value : {1, 0, 2, 0}) {
    const int seen = count_after(queue, [value](sycl::handler& group) {
      if (value != 0) group.set_specialization_constant<count>(value);
    });
    CHECK(seen == (value != 0 ? value : 5));
  }
  CHECK(count_after(queue, [](sycl::handler& group) {
          group.set_specialization_constant<never_read>(9);
        }) == 5);
}

TEST_CASE("A kernel tells apart constants of any type, however they are declared",
          "[clause:kernel-handler-reads][clause:specialization-id-identity]") {
  sycl::queue queue;
  support::device_array<int> numbers(queue, 6);
  support::device_array<filter> filters(queue, 1, filter(0, 0));
  queue.submit([&](sycl::handler& group) {
    group.set_specialization_constant<letter>('z');
    group.set_specialization_constant<blur>(filter(8, 'c'));
    group.set_specialization_constant<inner::count>(10);
    group.set_specialization_constant<holder::count>(20);
    group.set_specialization_constant<numbered<1>>(30);
    group.single_task(
        [out = numbers.data(), filters = filters.data()](sycl::kernel_handler constants) {
          *filters = constants.get_specialization_constant<blur>();
          out[0] = static_cast<unsigned char>(constants.get_specialization_constant<letter>());
          out[1] = constants.get_specialization_constant<count>();
          out[2] = constants.get_specialization_constant<inner::count>();
          out[3] = constants.get_specialization_constant<holder::count>();
          out[4] = constants.get_specialization_constant<numbered<1>>();
          out[5] = constants.get_specialization_constant<numbered<2>>();
        });
  });
  CHECK(numbers.read() == std::vector<int>{'z', 5, 10, 20, 30, 5});
  CHECK(filters.read()[0] == filter(8, 'c'));
}

TEST_CASE("Internal constants of one name in two files are two constants",
          "[clause:specialization-id-identity]") {
  sycl::queue queue;
  support::device_array<int> seen(queue, 2);
  for (const int turn : {0, 1})
    queue.submit([&](sycl::handler& group) {
      group.set_specialization_constant<count>(1);
      if (turn == 1) support::set_own_count(group, 2);
      support::read_own_count(group, seen.data() + turn);
    });
  CHECK(seen.read() == std::vector{5, 2});
  CHECK(count_after(queue, [](sycl::handler& group) { support::set_own_count(group, 2); }) == 5);
}

TEST_CASE("Only the runtime makes a kernel_handler", "[clause:kernel-handler-not-constructible]") {
  CHECK_FALSE(std::is_default_constructible_v<sycl::kernel_handler>);
}

TEST_CASE("Every form of kernel can take a kernel_handler",
          "[clause:kernel-handler-every-kernel]") {
  sycl::queue queue;
  support::device_array<int> results(queue, 4);
  int* const out = results.data();
  const auto submit = [&](int value, auto launch) {
    queue.submit([&](sycl::handler& group) {
      group.set_specialization_constant<count>(value);
      launch(group);
    });
  };
  submit(1, [=](sycl::handler& group) { group.single_task(read_count{out}); });
  submit(2, [=](sycl::handler& group) {
    group.parallel_for(1, [=](sycl::item<1>, sycl::kernel_handler h) { read_count{out + 1}(h); });
  });
  submit(3, [=](sycl::handler& group) {
    group.parallel_for(sycl::nd_range<1>(1, 1),
                       [=](sycl::nd_item<1>, sycl::kernel_handler h) { read_count{out + 2}(h); });
  });
  submit(4, [=](sycl::handler& group) {
    group.parallel_for_work_group(
        sycl::range(1), sycl::range(1),
        [=](sycl::group<1>, sycl::kernel_handler h) { read_count{out + 3}(h); });
  });
  CHECK(results.read() == std::vector{1, 2, 3, 4});
}

TEST_CASE("A handler that uses a bundle has no constants of its own",
          "[clause:specialization-handler-with-bundle]") {
  sycl::queue queue;
  const auto bundle =
      sycl::get_kernel_bundle<read_count, bundle_state::executable>(queue.get_context());
  queue.submit([&](sycl::handler& group) {
    group.use_kernel_bundle(bundle);
    CHECK_ERRC(invalid, group.set_specialization_constant<count>(1));
    CHECK_ERRC(invalid, group.get_specialization_constant<count>());
  });
}

TEST_CASE("A handler that has set a constant takes no bundle",
          "[clause:use-bundle-after-constant]") {
  sycl::queue queue;
  const auto bundle =
      sycl::get_kernel_bundle<read_count, bundle_state::executable>(queue.get_context());
  queue.submit([&](sycl::handler& group) {
    group.set_specialization_constant<count>(1);
    CHECK_ERRC(invalid, group.use_kernel_bundle(bundle));
  });
}

TEST_CASE("The values of a bundle do not count as set on the handler",
          "[clause:use-bundle-after-constant]") {
  sycl::queue queue;
  auto input = input_for(queue);
  input.set_specialization_constant<count>(6);
  const auto specialized = sycl::build(input);
  queue.submit([&](sycl::handler& group) {
    CHECK_NOTHROW(group.use_kernel_bundle(specialized));
    CHECK_NOTHROW(group.use_kernel_bundle(specialized));
  });
}

TEST_CASE("Only an input bundle takes values, and keeps the last",
          "[clause:specialization-bundle-set-get]") {
  CHECK(can_set<sycl::kernel_bundle<bundle_state::input>>);
  CHECK_FALSE(can_set<sycl::kernel_bundle<bundle_state::object>>);
  CHECK_FALSE(can_set<sycl::kernel_bundle<bundle_state::executable>>);

  const sycl::queue queue;
  auto input = input_for(queue);
  CHECK(input.get_specialization_constant<count>() == 5);
  input.set_specialization_constant<count>(6);
  input.set_specialization_constant<count>(7);
  CHECK(input.get_specialization_constant<count>() == 7);
  CHECK(input_for(queue).get_specialization_constant<count>() == 5);
}

TEST_CASE("A bundle's values pass through each translation",
          "[clause:specialization-bundle-inherits]") {
  const sycl::queue queue;
  auto input = input_for(queue);
  CHECK(sycl::build(input_for(queue)).get_specialization_constant<count>() == 5);
  input.set_specialization_constant<count>(6);
  const auto object = sycl::compile(input);
  input.set_specialization_constant<count>(7);
  CHECK(object.get_specialization_constant<count>() == 6);
  CHECK(sycl::link(object).get_specialization_constant<count>() == 6);
  CHECK(sycl::build(input).get_specialization_constant<count>() == 7);
  CHECK(sycl::join(std::vector{input}).get_specialization_constant<count>() == 7);
}

TEST_CASE("A kernel reads the values of its bundle",
          "[clause:specialization-bundle-in-kernel][clause:specialization-bundle-unused]") {
  sycl::queue queue;
  for (const int value : {6, 7}) {
    auto input = input_for(queue);
    input.set_specialization_constant<count>(value);
    input.set_specialization_constant<never_read>(9);
    const auto built = value == 6 ? sycl::link(sycl::compile(input)) : sycl::build(input);
    CHECK(count_after(queue, [&](sycl::handler& group) { group.use_kernel_bundle(built); }) ==
          value);
  }
}

TEST_CASE("A bundle that is obtained ready-made has the defaults",
          "[clause:specialization-bundle-defaults]") {
  sycl::queue queue;
  CHECK(count_after(
            queue, [](sycl::handler& group) { group.set_specialization_constant<count>(8); }) == 8);
  const sycl::context context = queue.get_context();
  const auto bundle = sycl::get_kernel_bundle<read_count, bundle_state::executable>(context);
  CHECK(bundle.get_specialization_constant<count>() == 5);
  CHECK(count_after(queue, [&](sycl::handler& group) { group.use_kernel_bundle(bundle); }) == 5);
  if (sycl::has_kernel_bundle<read_count, bundle_state::object>(context))
    CHECK(sycl::get_kernel_bundle<read_count, bundle_state::object>(context)
              .get_specialization_constant<count>() == 5);
}

TEST_CASE("A bundle knows which constants its kernels read",
          "[clause:specialization-bundle-queries]") {
  const sycl::context context = sycl::queue().get_context();
  const auto reader = sycl::get_kernel_bundle<read_count, bundle_state::executable>(context);
  CHECK((noexcept(reader.contains_specialization_constants()) &&
         noexcept(reader.native_specialization_constant()) &&
         noexcept(reader.has_specialization_constant<count>())));
  CHECK(reader.contains_specialization_constants());
  CHECK(reader.has_specialization_constant<count>());
  CHECK_FALSE(reader.has_specialization_constant<never_read>());

  const auto empty =
      sycl::get_kernel_bundle<bundle_state::executable>(context, [](const auto&) { return false; });
  CHECK_FALSE(empty.contains_specialization_constants());
  CHECK_FALSE(empty.has_specialization_constant<count>());
  CHECK_FALSE(empty.native_specialization_constant());
}
