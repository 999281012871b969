// Bundles of a program in which not every kernel suits every device.

#include "bundle_fixture.hpp"
#include "support/child.hpp"
#include "support/device_compiler.hpp"
#include "support/errors.hpp"
#include "support/lists.hpp"

#include <catch2/interfaces/catch_interfaces_capture.hpp>

#include <cstdlib>

struct too_large {
  [[sycl::reqd_work_group_size(1 << 30)]] void operator()(sycl::nd_item<1>) const {}
};
struct odd_sub_groups {
  [[sycl::reqd_sub_group_size(3)]] void operator()(sycl::nd_item<1>) const {}
};
/// No device is both.
struct impossible {
  [[sycl::device_has(sycl::aspect::cpu, sycl::aspect::gpu)]] void operator()() const {}
};
struct debuggable {
  [[sycl::device_has(sycl::aspect::host_debuggable)]] void operator()() const {}
};

struct halving {
  void operator()() const { *value /= sycl::half{2}; }
  sycl::half* value;
};

/// Defines the kernels. No test calls it.
void define_demanding(
    sycl::queue& queue) { // NOLINT(misc-use-internal-linkage): it must be emitted.
  queue.parallel_for(sycl::nd_range<1>(1 << 30, 1 << 30), too_large{});
  queue.parallel_for(sycl::nd_range<1>(3, 3), odd_sub_groups{});
  queue.single_task(impossible{});
  queue.single_task(debuggable{});
  queue.single_task(halving{nullptr});
}

namespace {

/// Runs the present test again in a process with these settings, under which drivers that can show
/// more devices do so. Returns true in that process, which then does the checking.
bool has_settings(std::vector<std::string> settings) {
  if (std::getenv("TEST_HAS_SETTINGS") != nullptr) return true;
  settings.emplace_back("TEST_HAS_SETTINGS=1");
  const support::child_result child =
      support::run_child(Catch::getResultCapture().getCurrentTestName(), std::move(settings));
  INFO(child.output);
  if (child.output.find("SKIPPED") != std::string::npos) SKIP("there are no two such devices");
  CHECK(child.succeeded());
  return false;
}

bool has_asked_for_two_devices() {
  return has_settings({"POCL_DEVICES=pthread pthread", "REFSYCL_ZE_DEVICES=2"});
}

/// A device that can run the kernel, and one that cannot.
template <class Name>
std::pair<sycl::device, sycl::device> devices_by_fitness() {
  devices able, unable;
  for (const sycl::device& each : sycl::device::get_devices())
    (sycl::is_compatible<Name>(each) ? able : unable).push_back(each);
  if (able.empty() || unable.empty()) SKIP("the devices are alike");
  return {able.front(), unable.front()};
}

/// A context with two devices.
struct device_pair {
  static devices two_devices() {
    const devices all = sycl::device{}.get_platform().get_devices();
    if (all.size() < 2) SKIP("the platform has one device");
    return {all[0], all[1]};
  }

  template <bundle_state State = bundle_state::executable>
  sycl::kernel_bundle<State> bundle_for(const devices& targets) const {
    if (!sycl::has_kernel_bundle<idle, State>(context, targets)) SKIP("the state is not offered");
    return sycl::get_kernel_bundle<idle, State>(context, targets);
  }

  devices both = two_devices(), first{both[0]}, second{both[1]};
  sycl::context context{both};
};

} // namespace

TEST_CASE_METHOD(bundle_fixture, "A kernel that needs what the device lacks is incompatible",
                 "[clause:kernel-compatible]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  CHECK(sycl::is_compatible({mark_id, idle_id}, device));
  CHECK(sycl::is_compatible<mark>(device));
  CHECK_FALSE(sycl::is_compatible({mark_id, sycl::get_kernel_id<impossible>()}, device));
  CHECK(sycl::is_compatible<halving>(device) == device.has(sycl::aspect::fp16));
  CHECK_FALSE(sycl::is_compatible<too_large>(device));
  CHECK(sycl::is_compatible<odd_sub_groups>(device) ==
        (std::ranges::count(device.get_info<sycl::info::device::sub_group_sizes>(), 3) != 0));
}

TEST_CASE_METHOD(bundle_fixture, "An incompatible kernel gives no bundle",
                 "[clause:bundle-get-incompatible]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  CHECK_ERRC(invalid, bundle_of({mark_id, sycl::get_kernel_id<impossible>()}));
  CHECK_ERRC(invalid, sycl::get_kernel_bundle<impossible, bundle_state::executable>(context));
  CHECK(bundle_of({mark_id, idle_id}).has_kernel(mark_id));
}

TEST_CASE_METHOD(bundle_fixture, "The short forms ask about the kernel that they name",
                 "[clause:bundle-get-short-forms]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  constexpr auto state = bundle_state::executable;
  CHECK_FALSE(sycl::has_kernel_bundle<state>(context, ids{sycl::get_kernel_id<impossible>()}));
  CHECK_FALSE(sycl::has_kernel_bundle<impossible, state>(context));
  CHECK_FALSE(sycl::has_kernel_bundle<impossible, state>(context, devices{device}));
}

TEST_CASE("The short forms take every device of the context", "[clause:bundle-get-short-forms]") {
  if (!has_asked_for_two_devices()) return;
  const device_pair pair;
  constexpr auto state = bundle_state::executable;
  for (const executable& bundle :
       {sycl::get_kernel_bundle<idle, state>(pair.context),
        sycl::get_kernel_bundle<state>(pair.context, ids{sycl::get_kernel_id<idle>()}),
        sycl::get_kernel_bundle<state>(pair.context, [](const auto&) { return false; })})
    CHECK(support::same_elements(bundle.get_devices(), pair.both));
}

TEST_CASE("Bundles are equal only for the same set of devices", "[clause:bundle-equality]") {
  if (!has_asked_for_two_devices()) return;
  const device_pair pair;
  const executable both = pair.bundle_for(pair.both);
  CHECK(pair.bundle_for(pair.first) != pair.bundle_for(pair.second));
  CHECK(pair.bundle_for(pair.first) != both);
  const executable swapped = pair.bundle_for({pair.both[1], pair.both[0]});
  CHECK((swapped == both) == support::same_elements(images_of(swapped), images_of(both)));
}

TEST_CASE_METHOD(bundle_fixture, "There is a bundle if its kernels and its state suit the device",
                 "[clause:bundle-has]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  const devices list{device};
  CHECK(sycl::has_kernel_bundle<bundle_state::executable>(context, list));
  CHECK(sycl::has_kernel_bundle<bundle_state::executable>(context, list, {mark_id, idle_id}));
  CHECK_FALSE(sycl::has_kernel_bundle<bundle_state::executable>(
      context, list, {mark_id, sycl::get_kernel_id<impossible>()}));
  if (!device.has(sycl::aspect::online_compiler))
    CHECK_FALSE(sycl::has_kernel_bundle<bundle_state::input>(context, list));
  if (!device.has(sycl::aspect::online_linker))
    CHECK_FALSE(sycl::has_kernel_bundle<bundle_state::object>(context, list, {mark_id}));
}

TEST_CASE_METHOD(bundle_fixture, "The whole bundle has every compatible kernel",
                 "[clause:bundle-get-all]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  const auto all = sycl::get_kernel_bundle<bundle_state::executable>(context, devices{device});
  for (const sycl::kernel_id& id : sycl::get_kernel_ids())
    CHECK(all.has_kernel(id) == sycl::is_compatible({id}, device));
  CHECK(all.has_kernel(mark_id));
  CHECK_FALSE(all.has_kernel<impossible>());
  for (const sycl::kernel_id& id : device.get_info<sycl::info::device::built_in_kernel_ids>())
    CHECK_FALSE(all.has_kernel(id));
}

TEST_CASE("join refuses bundles for different devices", "[clause:bundle-join-mismatch]") {
  if (!has_asked_for_two_devices()) return;
  const device_pair pair;
  const auto both = pair.bundle_for(pair.both), first = pair.bundle_for(pair.first);
  CHECK_ERRC(invalid, sycl::join(std::vector{first, pair.bundle_for(pair.second)}));
  CHECK_ERRC(invalid, sycl::join(std::vector{first, both}));
  CHECK_NOTHROW(sycl::join(std::vector{both, pair.bundle_for({pair.both[1], pair.both[0]})}));
}

TEST_CASE("A translation is for devices that its inputs have",
          "[clause:bundle-compile-bad-devices][clause:bundle-compile-short-forms]") {
  if (!has_asked_for_two_devices()) return;
  const device_pair pair;
  const auto input = pair.bundle_for<bundle_state::input>(pair.first);
  const std::vector objects{pair.bundle_for<bundle_state::object>(pair.both),
                            pair.bundle_for<bundle_state::object>(pair.first)};
  CHECK_ERRC(invalid, sycl::compile(input, pair.second));
  CHECK_ERRC(invalid, sycl::build(input, pair.both));
  CHECK_ERRC(invalid, sycl::link(objects[1], pair.second));
  CHECK_ERRC(invalid, sycl::link({objects[1], objects[1]}, pair.second));
  CHECK(sycl::link(objects).get_devices() == pair.first);
  CHECK_ERRC(invalid, sycl::link({objects[1], pair.bundle_for<bundle_state::object>(pair.second)}));
  CHECK(sycl::compile(pair.bundle_for<bundle_state::input>(pair.both), pair.second).get_devices() ==
        pair.second);
}

TEST_CASE("A translation keeps the kernels that suit its devices", "[clause:bundle-compile-link]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  if (!has_asked_for_two_devices()) return;
  const device_pair pair;
  if (!sycl::has_kernel_bundle<bundle_state::input>(pair.context)) SKIP("the state is not offered");
  const auto input = sycl::get_kernel_bundle<bundle_state::input>(pair.context);
  const auto object = sycl::compile(input, pair.second);
  for (const sycl::kernel_id& id : sycl::get_kernel_ids())
    CHECK(object.has_kernel(id) == input.has_kernel(id, pair.second[0]));
}

TEST_CASE("link refuses a device that one of its inputs lacks",
          "[clause:bundle-link-shared-devices]") {
  if (!has_asked_for_two_devices()) return;
  const device_pair pair;
  const auto wide = pair.bundle_for<bundle_state::object>(pair.both);
  const auto narrow = pair.bundle_for<bundle_state::object>(pair.first);
  CHECK_ERRC(invalid, sycl::link({wide, narrow}, pair.both));
  CHECK_ERRC(invalid, sycl::link({narrow, wide}, pair.second));
  CHECK(sycl::link({wide, narrow}, pair.first).get_devices() == pair.first);
}

TEST_CASE("No bundle is for a device outside its context", "[clause:bundle-get-bad-devices]") {
  if (!has_asked_for_two_devices()) return;
  const device_pair pair;
  const sycl::context narrow{pair.first};
  CHECK_ERRC(invalid, sycl::get_kernel_bundle<bundle_state::executable>(narrow, pair.both));
  CHECK_ERRC(invalid, sycl::has_kernel_bundle<bundle_state::executable>(narrow, pair.second));
}

TEST_CASE("A kernel answers no query for a device that cannot run it",
          "[clause:kernel-info-incompatible][clause:bundle-has-kernel]"
          "[clause:device-image-has-kernel]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  if (!has_settings({"ONEAPI_DEVICE_SELECTOR=*:*"})) return;
  const auto [able, unable] = devices_by_fitness<debuggable>();
  const sycl::kernel kernel =
      sycl::get_kernel_bundle<debuggable, bundle_state::executable>(sycl::context{able})
          .get_kernel<debuggable>();
  using sycl::info::kernel_device_specific::work_group_size;
  CHECK_NOTHROW(kernel.get_info<work_group_size>(able));
  CHECK_ERRC(invalid, kernel.get_info<work_group_size>(unable));
  const executable bundle = kernel.get_kernel_bundle();
  CHECK_FALSE(bundle.has_kernel<debuggable>(unable));
  for (const auto& image : bundle)
    CHECK_FALSE(image.has_kernel(sycl::get_kernel_id<debuggable>(), unable));
}

TEST_CASE("A kernel need not suit the device of the secondary queue",
          "[clause:optional-feature-secondary-ignored]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  if (!has_settings({"ONEAPI_DEVICE_SELECTOR=*:*"})) return;
  const auto [able, unable] = devices_by_fitness<debuggable>();
  sycl::queue primary{able}, secondary{unable};
  const auto launch = [](sycl::handler& group) { group.single_task(debuggable{}); };
  CHECK_ERRC(kernel_not_supported, secondary.submit(launch));
  CHECK_NOTHROW(primary.submit(launch, secondary).wait_and_throw());
}
