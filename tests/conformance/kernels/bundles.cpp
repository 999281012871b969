// Identifying kernels, obtaining bundles of them, and looking into those.

#include "bundle_fixture.hpp"
#include "support/errors.hpp"
#include "support/lists.hpp"

#include <cstring>
#include <iterator>

class named_lambda;

/// Defines a kernel. No test calls it.
void define_lambda(sycl::queue& queue) { // NOLINT(misc-use-internal-linkage): it must be emitted.
  queue.single_task<named_lambda>([] {});
}

namespace {

using support::contains;
using support::same_elements;
using image = sycl::device_image<bundle_state::executable>;

template <class T>
constexpr bool only_the_runtime_makes =
    !std::is_default_constructible_v<T> && !std::is_aggregate_v<T> && !requires { T{}; };

template <class T>
void check_reference_semantics(const T& original, const T& other) {
  T copy = original;
  CHECK(copy == original);
  CHECK(std::hash<T>()(copy) == std::hash<T>()(original));
  T moved = std::move(copy);
  CHECK(moved == original);
  moved = other;
  CHECK(moved == other);
  CHECK((moved != original) == !(other == original));
  moved = T(original);
  CHECK_FALSE(moved != original);
}

bool accept_all(const auto& /*image*/) { return true; }

} // namespace

TEST_CASE_METHOD(bundle_fixture, "Each kernel of the program has one identifier",
                 "[clause:kernel-id-identity][clause:kernel-id-by-name][clause:kernel-ids-all]") {
  STATIC_CHECK(std::is_same_v<decltype(sycl::get_kernel_ids()), ids>);
  const ids all = sycl::get_kernel_ids();
  const sycl::kernel_id lambda_id = sycl::get_kernel_id<named_lambda>();
  for (const sycl::kernel_id& id : {mark_id, idle_id, lambda_id})
    REQUIRE(std::count(all.begin(), all.end(), id) == 1);
  CHECK(mark_id == sycl::get_kernel_id<mark>());
  CHECK(mark_id != idle_id);
  CHECK(mark_id != lambda_id);
  const std::hash<sycl::kernel_id> hash;
  CHECK(hash(*std::find(all.begin(), all.end(), mark_id)) == hash(mark_id));
}

TEST_CASE_METHOD(bundle_fixture, "An identifier has a name", "[clause:kernel-id-name]") {
  STATIC_CHECK(std::is_same_v<decltype(mark_id.get_name()), const char*>);
  STATIC_CHECK(noexcept(mark_id.get_name()));
  REQUIRE(mark_id.get_name() != nullptr);
  CHECK(std::strlen(mark_id.get_name()) < 100'000);
}

TEST_CASE_METHOD(
    bundle_fixture, "Built-in kernels have identifiers of their own",
    "[clause:kernel-id-built-in][clause:bundle-get-by-id][clause:bundle-get-selector]") {
  const ids built_in = device.get_info<sycl::info::device::built_in_kernel_ids>();
  CHECK(built_in.size() == device.get_info<sycl::info::device::built_in_kernels>().size());
  for (const sycl::kernel_id& id : built_in) {
    CHECK_FALSE(contains(sycl::get_kernel_ids(), id));
    CHECK(bundle_of({id}).has_kernel(id));
    CHECK(support::contains_all(bundle_of({id, mark_id}).get_kernel_ids(), {id, mark_id}));
    CHECK_FALSE(sycl::get_kernel_bundle<bundle_state::executable>(context, accept_all<image>)
                    .has_kernel(id));
    for (const sycl::device& other : sycl::device::get_devices())
      CHECK(sycl::is_compatible({id}, other) ==
            contains(other.get_info<sycl::info::device::built_in_kernel_ids>(), id));
  }
}

TEST_CASE("Only the runtime makes bundles and their parts",
          "[clause:bundle-types-not-default-constructible]") {
  CHECK(only_the_runtime_makes<sycl::kernel_id>);
  CHECK(only_the_runtime_makes<sycl::kernel>);
  CHECK(only_the_runtime_makes<sycl::device_image<bundle_state::input>>);
  CHECK(only_the_runtime_makes<executable>);
}

TEST_CASE_METHOD(bundle_fixture, "A copy of a bundle or of a part is the same object",
                 "[clause:bundle-types-reference-semantics]") {
  const executable bundle = bundle_of({mark_id, idle_id});
  check_reference_semantics(mark_id, idle_id);
  check_reference_semantics(bundle, empty_bundle());
  check_reference_semantics(bundle.get_kernel(mark_id), bundle.get_kernel(idle_id));
  check_reference_semantics(images_of(bundle).front(), images_of(bundle).back());
}

TEST_CASE_METHOD(bundle_fixture, "Every kernel can be had as an executable",
                 "[clause:bundle-states-offered][clause:bundle-contents]") {
  for (const sycl::kernel_id& id : {mark_id, idle_id}) {
    CHECK(sycl::has_kernel_bundle<bundle_state::executable>(context, ids{id}));
    const executable bundle = bundle_of({id});
    CHECK(support::contains_all(context.get_devices(), bundle.get_devices()));
    for (const sycl::kernel_id& held : bundle.get_kernel_ids())
      CHECK(std::any_of(bundle.begin(), bundle.end(),
                        [&](const image& each) { return each.has_kernel(held, device); }));
  }
  if (sycl::has_kernel_bundle<bundle_state::input>(context))
    CHECK(device.has(sycl::aspect::online_compiler));
  if (sycl::has_kernel_bundle<bundle_state::object>(context))
    CHECK(device.has(sycl::aspect::online_linker));
}

TEST_CASE_METHOD(bundle_fixture, "A bundle holds the kernels asked for, in its images",
                 "[clause:bundle-get-by-id][clause:bundle-images][clause:bundle-image-iterator]") {
  using iterator = executable::device_image_iterator;
  STATIC_CHECK(std::is_base_of_v<std::forward_iterator_tag,
                                 std::iterator_traits<iterator>::iterator_category>);
  STATIC_CHECK(std::is_same_v<std::iterator_traits<iterator>::reference, const image&>);

  const executable bundle = bundle_of({mark_id, idle_id});
  CHECK_FALSE(bundle.empty());
  for (const sycl::kernel_id& id : {mark_id, idle_id})
    CHECK(std::any_of(bundle.begin(), bundle.end(),
                      [&](const image& each) { return each.has_kernel(id); }));
  for (const image& each : bundle_of({mark_id})) CHECK(each.has_kernel(mark_id));
  const executable none = empty_bundle();
  CHECK(noexcept(none.empty()));
  CHECK(none.empty());
  CHECK(none.begin() == none.end());
}

TEST_CASE_METHOD(bundle_fixture, "A bundle has exactly the kernels of its images",
                 "[clause:bundle-has-kernel][clause:device-image-has-kernel]"
                 "[clause:bundle-image-unit]") {
  for (const executable& bundle : {bundle_of({mark_id}), empty_bundle()}) {
    STATIC_CHECK(std::is_same_v<decltype(bundle.get_kernel_ids()), ids>);
    CHECK((noexcept(bundle.has_kernel(mark_id)) && noexcept(bundle.has_kernel(mark_id, device))));
    CHECK((noexcept(bundle.has_kernel<mark>()) && noexcept(bundle.has_kernel<mark>(device))));
    for (const image& each : bundle)
      CHECK((noexcept(each.has_kernel(mark_id)) && noexcept(each.has_kernel(mark_id, device))));
    const ids held = bundle.get_kernel_ids();
    for (const sycl::kernel_id& id : sycl::get_kernel_ids()) {
      const bool is_held = contains(held, id);
      CHECK(bundle.has_kernel(id) == is_held);
      CHECK(bundle.has_kernel(id, device) == is_held);
      CHECK(std::any_of(bundle.begin(), bundle.end(),
                        [&](const image& each) { return each.has_kernel(id); }) == is_held);
      CHECK(std::any_of(bundle.begin(), bundle.end(),
                        [&](const image& each) { return each.has_kernel(id, device); }) == is_held);
    }
    CHECK(bundle.has_kernel<mark>() == !bundle.empty());
    CHECK(bundle.has_kernel<mark>(device) == !bundle.empty());
  }
}

TEST_CASE_METHOD(bundle_fixture, "A bundle has the context and the devices that it was given",
                 "[clause:bundle-get-devices]") {
  const devices twice{device, device};
  constexpr auto state = bundle_state::executable;
  for (const executable& bundle :
       {sycl::get_kernel_bundle<state>(context, twice),
        sycl::get_kernel_bundle<state>(context, twice, ids{mark_id}),
        sycl::get_kernel_bundle<state>(context, twice, accept_all<image>)}) {
    STATIC_CHECK(std::is_same_v<decltype(bundle.get_devices()), devices>);
    CHECK((noexcept(bundle.get_context()) && noexcept(bundle.get_backend()) &&
           noexcept(bundle.get_devices())));
    CHECK(bundle.get_context() == context);
    CHECK(bundle.get_backend() == context.get_backend());
    CHECK(bundle.get_devices() == devices{device});
  }
}

TEST_CASE_METHOD(bundle_fixture, "The short forms supply the devices and the identifier",
                 "[clause:bundle-get-short-forms]") {
  constexpr auto state = bundle_state::executable;
  const auto check_alike = [&](const executable& brief, const executable& full) {
    CHECK(same_elements(brief.get_kernel_ids(), full.get_kernel_ids()));
    CHECK(brief.get_devices() == context.get_devices());
  };
  const executable all = sycl::get_kernel_bundle<state>(context, devices{device});
  check_alike(sycl::get_kernel_bundle<state>(context), all);
  check_alike(sycl::get_kernel_bundle<state>(context, accept_all<image>), all);
  CHECK(sycl::get_kernel_bundle<state>(context, [](const image&) { return false; }).empty());
  const executable one = bundle_of({idle_id});
  check_alike(sycl::get_kernel_bundle<state>(context, ids{idle_id}), one);
  check_alike(sycl::get_kernel_bundle<idle, state>(context), one);
  check_alike(sycl::get_kernel_bundle<idle, state>(context, devices{device}), one);
  CHECK(sycl::has_kernel_bundle<state>(context));
  CHECK(sycl::has_kernel_bundle<state>(context, ids{idle_id}));
  CHECK(sycl::has_kernel_bundle<idle, state>(context));
  CHECK(sycl::has_kernel_bundle<idle, state>(context, devices{device}));
}

TEST_CASE_METHOD(bundle_fixture, "A selector sees each image once",
                 "[clause:bundle-get-selector]") {
  std::vector<image> seen, accepted;
  const auto chosen =
      sycl::get_kernel_bundle<bundle_state::executable>(context, [&](const image& next) {
        CHECK_FALSE(contains(seen, next));
        seen.push_back(next);
        if (next.has_kernel(idle_id)) accepted.push_back(next);
        return next.has_kernel(idle_id) ? 2 : 0;
      });
  CHECK(seen.size() ==
        images_of(sycl::get_kernel_bundle<bundle_state::executable>(context)).size());
  CHECK(chosen.has_kernel(idle_id));
  CHECK(same_elements(accepted, images_of(chosen)));
}

TEST_CASE_METHOD(bundle_fixture, "The devices of a bundle are some of its context's",
                 "[clause:bundle-get-bad-devices]") {
  constexpr auto state = bundle_state::executable;
  CHECK(sycl::has_kernel_bundle<state>(context, devices{device}));
  std::vector<devices> bad{{}};
  for (const sycl::device& other : sycl::device::get_devices())
    if (other != device) bad.push_back({device, other});
  for (const devices& list : bad) {
    CHECK_ERRC(invalid, sycl::get_kernel_bundle<state>(context, list));
    CHECK_ERRC(invalid, sycl::get_kernel_bundle<state>(context, list, ids{mark_id}));
    CHECK_ERRC(invalid, sycl::get_kernel_bundle<state>(context, list, accept_all<image>));
    CHECK_ERRC(invalid, sycl::has_kernel_bundle<state>(context, list));
    CHECK_ERRC(invalid, sycl::has_kernel_bundle<state>(context, list, ids{mark_id}));
    CHECK_ERRC(invalid, sycl::get_kernel_bundle<mark, state>(context, list));
    CHECK_ERRC(invalid, sycl::has_kernel_bundle<mark, state>(context, list));
  }
}

TEST_CASE_METHOD(bundle_fixture, "A part of a device of the context will do",
                 "[clause:bundle-get-bad-devices]") {
  constexpr auto equally = sycl::info::partition_property::partition_equally;
  if (!contains(device.get_info<sycl::info::device::partition_properties>(), equally))
    SKIP("the device cannot be partitioned equally");
  const devices part{device.create_sub_devices<equally>(1).front()};
  CHECK(sycl::has_kernel_bundle<bundle_state::executable>(context, part));
  CHECK(sycl::get_kernel_bundle<mark, bundle_state::executable>(context, part).get_devices() ==
        part);
}

TEST_CASE_METHOD(bundle_fixture, "The early states need an online compiler or linker",
                 "[clause:bundle-state-aspects]") {
  const auto check = [&]<bundle_state State>(sycl::aspect needed) {
    if (device.has(needed)) {
      CHECK_NOTHROW(bundle_of<State>({mark_id}));
    } else {
      CHECK_ERRC(invalid, bundle_of<State>({mark_id}));
      CHECK_ERRC(invalid, empty_bundle<State>());
      CHECK_ERRC(invalid, sycl::get_kernel_bundle<State>(context));
    }
  };
  check.operator()<bundle_state::input>(sycl::aspect::online_compiler);
  check.operator()<bundle_state::object>(sycl::aspect::online_linker);
}

TEST_CASE_METHOD(bundle_fixture, "Bundles with the same contents are equal",
                 "[clause:bundle-equality]") {
  const executable a = bundle_of({mark_id, idle_id}), b = bundle_of({idle_id, mark_id});
  if (same_elements(images_of(a), images_of(b))) {
    CHECK(a == b);
    CHECK(std::hash<executable>()(a) == std::hash<executable>()(b));
  }
  CHECK(empty_bundle() == empty_bundle());
  CHECK(a != empty_bundle());
  CHECK(empty_bundle() != bundle_fixture{}.empty_bundle());
  const executable one = bundle_of({mark_id}), other = bundle_of({idle_id});
  CHECK((one == other) == same_elements(images_of(one), images_of(other)));
}
