// Joining, compiling and linking bundles, and running kernels from them.

#include "bundle_fixture.hpp"
#include "support/errors.hpp"
#include "support/lists.hpp"

class summing;

using support::contains_all;
using support::same_elements;
using input_bundle = sycl::kernel_bundle<bundle_state::input>;
using object_bundle = sycl::kernel_bundle<bundle_state::object>;

TEST_CASE_METHOD(bundle_fixture, "join unites bundles of one context", "[clause:bundle-join]") {
  const executable one = bundle_of({mark_id}), two = bundle_of({idle_id});
  const executable joined = sycl::join(std::vector{one, empty_bundle(), two, one});
  std::vector expected = images_of(one);
  for (const auto& image : two)
    if (!support::contains(expected, image)) expected.push_back(image);
  CHECK(same_elements(images_of(joined), expected));
  CHECK(joined.get_context() == context);
  CHECK(joined.get_devices() == devices{device});
  CHECK(run_mark(joined) == 1);
}

TEST_CASE_METHOD(bundle_fixture, "join refuses bundles of two contexts",
                 "[clause:bundle-join-mismatch]") {
  CHECK_ERRC(invalid,
             sycl::join(std::vector{bundle_of({mark_id}), bundle_fixture{}.bundle_of({mark_id})}));
}

TEST_CASE_METHOD(bundle_fixture, "Compiling and linking give kernels that run",
                 "[clause:bundle-compile-link][clause:bundle-states]") {
  STATIC_CHECK(std::is_enum_v<bundle_state> && !std::is_convertible_v<bundle_state, int>);
  SKIP_WITHOUT_EARLY_STATES();
  const devices twice{device, device};
  const input_bundle input = bundle_of<bundle_state::input>({mark_id});
  const object_bundle object = sycl::compile(input, twice);
  CHECK(same_elements(object.get_kernel_ids(), input.get_kernel_ids()));
  CHECK(object.get_context() == context);
  CHECK(object.get_devices() == devices{device});

  const executable linked =
      sycl::link({object, bundle_of<bundle_state::object>({idle_id}), object}, twice);
  CHECK(contains_all(linked.get_kernel_ids(), {mark_id, idle_id}));
  CHECK(std::ranges::count(linked.get_kernel_ids(), mark_id) == 1);
  for (const executable& made : {linked, sycl::build(input, twice)}) {
    CHECK(made.get_context() == context);
    CHECK(made.get_devices() == devices{device});
    CHECK(run_mark(made) == 1);
  }
}

TEST_CASE_METHOD(bundle_fixture, "The devices of a translation default to those of its inputs",
                 "[clause:bundle-compile-short-forms]") {
  SKIP_WITHOUT_EARLY_STATES();
  const input_bundle input = bundle_of<bundle_state::input>({mark_id});
  const object_bundle object = sycl::compile(input);
  CHECK(object.get_devices() == devices{device});
  const sycl::property_list none;
  for (const executable& made : {sycl::link(object), sycl::link(object, devices{device}, none),
                                 sycl::link(std::vector{object}, none), sycl::build(input)}) {
    CHECK(made.get_devices() == devices{device});
    CHECK(made.has_kernel(mark_id));
  }
}

TEST_CASE_METHOD(bundle_fixture, "A translation needs a device",
                 "[clause:bundle-compile-bad-devices]") {
  SKIP_WITHOUT_EARLY_STATES();
  const input_bundle input = bundle_of<bundle_state::input>({mark_id});
  CHECK_ERRC(invalid, sycl::compile(input, devices{}));
  CHECK_ERRC(invalid, sycl::link(sycl::compile(input), devices{}));
  CHECK_ERRC(invalid, sycl::build(input, devices{}));
  CHECK_ERRC(invalid, sycl::link(std::vector<object_bundle>{}, devices{device}));
  CHECK_NOTHROW(sycl::compile(input, devices{device}));
}

TEST_CASE_METHOD(bundle_fixture, "link refuses bundles of two contexts",
                 "[clause:bundle-link-contexts]") {
  SKIP_WITHOUT_EARLY_STATES();
  CHECK_ERRC(invalid, sycl::link({bundle_of<bundle_state::object>({mark_id}),
                                  bundle_fixture{}.bundle_of<bundle_state::object>({idle_id})}));
  CHECK_NOTHROW(sycl::link(
      {bundle_of<bundle_state::object>({mark_id}), bundle_of<bundle_state::object>({idle_id})}));
}

TEST_CASE_METHOD(bundle_fixture, "A command group runs a kernel of its bundle",
                 "[clause:use-bundle-runs]") {
  CHECK(run_mark(bundle_of({mark_id})) == 1);
  support::device_array<int> sum(queue, 1);
  const auto whole = sycl::get_kernel_bundle<bundle_state::executable>(context);
  queue.submit([&](sycl::handler& group) {
    group.use_kernel_bundle(whole);
    group.parallel_for<summing>(sycl::range(1000), sycl::reduction(sum.data(), sycl::plus<>()),
                                [](sycl::id<1>, auto& total) { total += 2; });
  });
  CHECK(sum.read()[0] == 2000);
  // A bundle holds for its own command group only.
  CHECK_NOTHROW(queue.single_task(idle{}).wait_and_throw());
}

TEST_CASE_METHOD(bundle_fixture, "A command group runs no kernel that its bundle lacks",
                 "[clause:use-bundle-missing-kernel]") {
  CHECK_ERRC(kernel_not_supported, run_mark(empty_bundle()));
  if (const executable other = bundle_of({idle_id}); !other.has_kernel(mark_id))
    CHECK_ERRC(kernel_not_supported, run_mark(other));
  CHECK(run_mark(bundle_of({idle_id, mark_id})) == 1);
}

TEST_CASE_METHOD(bundle_fixture, "A command group takes no bundle of another context",
                 "[clause:use-bundle-other-context]") {
  const executable foreign = bundle_fixture{}.bundle_of({mark_id});
  queue.submit(
      [&](sycl::handler& group) { CHECK_ERRC(invalid, group.use_kernel_bundle(foreign)); });
  CHECK(run_mark(bundle_of({mark_id})) == 1);
}
