// Selectors, platforms, and what takes devices of two platforms.

#include "support/aspects.hpp"
#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"
#include "support/lists.hpp"

#include <cstdlib>
#include <optional>
#include <utility>

using namespace support;
using std::vector;
using sycl::info::device_type;
namespace info = sycl::info;

namespace {

#ifdef SYCL_IMPLEMENTATION_REFSYCL
// A target shows one device. The rules about several get the host device beside it.
[[maybe_unused]] const bool host_device_added = [] {
  const char* target = std::getenv("ONEAPI_DEVICE_SELECTOR");
  return target != nullptr &&
         setenv("ONEAPI_DEVICE_SELECTOR", (std::string(target) + ";host:*").c_str(), 1) == 0;
}();
#endif

/// Two devices of different platforms. Skips the test if there is only one platform.
std::pair<sycl::device, sycl::device> devices_of_two_platforms() {
  const sycl::device first;
  for (const sycl::device& second : sycl::device::get_devices())
    if (second.get_platform() != first.get_platform()) return {first, second};
  SKIP("this target has one platform");
  return {first, first};
}

/// The device that a selector chooses, or nothing if it throws `errc::runtime`.
template <typename Selector>
std::optional<sycl::device> chosen_by(const Selector& selector) {
  try {
    return sycl::device(selector);
  } catch (const sycl::exception& error) {
    if (error.code() != sycl::errc::runtime) throw;
    return std::nullopt;
  }
}

/// Checks that a selector chooses a device that is `wanted`, and fails only if there is none.
template <typename Selector, typename Predicate>
void check_choice(const Selector& selector, Predicate wanted) {
  const vector<sycl::device> all = sycl::device::get_devices();
  const std::optional<sycl::device> choice = chosen_by(selector);
  CHECK(choice.has_value() == std::any_of(all.begin(), all.end(), wanted));
  if (choice) CHECK(wanted(*choice));
}

auto having(sycl::aspect aspect, bool present = true) {
  return [=](const sycl::device& device) { return device.has(aspect) == present; };
}

int accept_any(const sycl::device&) { return 0; }

constexpr std::array device_types{
    device_type::cpu,       device_type::gpu,  device_type::accelerator, device_type::custom,
    device_type::automatic, device_type::host, device_type::all};

vector<std::string> describe(const sycl::platform& platform) {
  return {platform.get_info<info::platform::name>(), platform.get_info<info::platform::vendor>(),
          platform.get_info<info::platform::version>()};
}

} // namespace

TEST_CASE("functions, lambdas and function objects are selectors", "[clause:selector-callable]") {
  struct score {
    operator int() const { return 1; }
  };
  struct function_object {
    score operator()(const sycl::device&) const { return {}; }
  };
  const vector<sycl::device> all = sycl::device::get_devices();
  CHECK(contains(all, sycl::device(accept_any)));
  CHECK(contains(all, sycl::device(function_object())));
  CHECK(contains(all, sycl::queue([](const auto&) { return true; }).get_device()));
  STATIC_CHECK_FALSE(std::is_constructible_v<sycl::device, int (*)(int)>);
  STATIC_CHECK_FALSE(std::is_constructible_v<sycl::platform, int (*)(int)>);
  STATIC_CHECK_FALSE(std::is_constructible_v<sycl::queue, int (*)(int)>);
  STATIC_CHECK_FALSE(std::is_constructible_v<sycl::queue, sycl::context, int (*)(int)>);
}

TEST_CASE("a selector is shown every root device", "[clause:selector-sees-all-devices]") {
  vector<sycl::device> seen;
  const auto selector = [&, wanted = sycl::device()](const sycl::device& device) {
    seen.push_back(device);
    return device == wanted ? 1 : 0;
  };
  const auto saw_all = [&](const auto& /*constructed*/) {
    return contains_all(std::exchange(seen, {}), sycl::device::get_devices());
  };
  CHECK(saw_all(sycl::device(selector)));
  CHECK(saw_all(sycl::platform(selector)));
  CHECK(saw_all(sycl::queue(selector)));
  CHECK(saw_all(sycl::queue(sycl::context(sycl::device()), selector)));
}

TEST_CASE("the first of tied devices wins", "[clause:selector-tie]") {
  CHECK(sycl::device(accept_any) == sycl::device::get_devices().front());
}

TEST_CASE("the default selector ranks devices by type", "[clause:selector-default-preference]") {
  const auto rank = [](const sycl::device& device) {
    if (device.is_gpu()) return 3;
    if (device.is_accelerator()) return 2;
    const std::string platform = device.get_platform().get_info<info::platform::name>();
    return platform == "RefSYCL host" || platform == "RefSYCL native CPU" ? 1 : 0;
  };
  for (const sycl::device& device : sycl::device::get_devices())
    if (sycl::is_compatible(sycl::get_kernel_ids(), device))
      CHECK(rank(sycl::device()) >= rank(device));
}

TEST_CASE("the highest score wins", "[clause:selector-highest-score]") {
  const auto [first, second] = devices_of_two_platforms();
  for (const sycl::device& wanted : {first, second})
    CHECK(sycl::device([&](const sycl::device& d) { return d == wanted ? 8 : 7; }) == wanted);
}

TEST_CASE("a negative score rules a device out", "[clause:selector-no-device]") {
  const auto refuse = [](const sycl::device&) { return -1; };
  CHECK_THROWS_AS(sycl::device(refuse), sycl::exception);
  CHECK_THROWS_AS(sycl::platform(refuse), sycl::exception);
  CHECK_THROWS_AS(sycl::queue(refuse), sycl::exception);
  CHECK(chosen_by(accept_any).has_value());
}

TEST_CASE("finding no device is an error of the runtime", "[clause:selector-no-device-code]") {
  const auto refuse = [](const sycl::device&) { return -1; };
  CHECK_ERRC(runtime, sycl::device(refuse));
  CHECK_ERRC(runtime, sycl::platform(refuse));
  CHECK_ERRC(runtime, sycl::queue(refuse));
}

TEST_CASE("the default selector chooses a listed device",
          "[clause:selector-default][clause:device-default]") {
  const sycl::device chosen(sycl::default_selector_v);
  CHECK(contains(sycl::device::get_devices(), chosen));
  CHECK(sycl::device() == chosen);
}

TEST_CASE("the type selectors choose that type or fail", "[clause:selector-by-type]") {
  check_choice(sycl::cpu_selector_v, having(sycl::aspect::cpu));
  check_choice(sycl::gpu_selector_v, having(sycl::aspect::gpu));
  check_choice(sycl::accelerator_selector_v, having(sycl::aspect::accelerator));
}

TEST_CASE("an aspect selector wants all its aspects", "[clause:selector-aspects]") {
  using sycl::aspect;
  for (const aspect wanted : core_aspects) {
    check_choice(sycl::aspect_selector(vector{wanted}), having(wanted));
    check_choice(sycl::aspect_selector(wanted), having(wanted));
  }
  check_choice(sycl::aspect_selector<aspect::cpu>(), having(aspect::cpu));
  CHECK_FALSE(chosen_by(sycl::aspect_selector(aspect::cpu, aspect::gpu)).has_value());
  CHECK_FALSE(chosen_by(sycl::aspect_selector<aspect::gpu, aspect::cpu>()).has_value());
}

TEST_CASE("an aspect selector avoids its deny list", "[clause:selector-aspect-deny-list]") {
  for (const sycl::aspect denied : core_aspects)
    check_choice(sycl::aspect_selector({}, {sycl::aspect::custom, denied}), having(denied, false));
}

TEST_CASE("an empty aspect selector is the default one", "[clause:selector-no-aspects]") {
  CHECK(sycl::device(sycl::aspect_selector()) == sycl::device());
  CHECK(sycl::device(sycl::aspect_selector(vector<sycl::aspect>())) == sycl::device());
}

TEST_CASE("the selector classes choose as the objects do", "[clause:selector-deprecated-classes]") {
  CHECK(chosen_by(sycl::default_selector()) == chosen_by(sycl::default_selector_v));
  CHECK(chosen_by(sycl::cpu_selector()) == chosen_by(sycl::cpu_selector_v));
  CHECK(chosen_by(sycl::gpu_selector()) == chosen_by(sycl::gpu_selector_v));
  CHECK(chosen_by(sycl::accelerator_selector()) == chosen_by(sycl::accelerator_selector_v));
}

TEST_CASE("the lists of platforms and devices do not change",
          "[clause:platform-list-stable][clause:device-list]") {
  const vector<sycl::platform> platforms = sycl::platform::get_platforms();
  const vector<sycl::device> devices = sycl::device::get_devices();
  REQUIRE_FALSE(devices.empty());
  for (const sycl::device& device : devices) {
    CHECK(std::count(devices.begin(), devices.end(), device) == 1);
    CHECK(contains(platforms, device.get_platform()));
    sycl::queue(device).wait();
  }
  for (const sycl::platform& platform : platforms)
    CHECK(contains_all(devices, platform.get_devices()));
  CHECK(sycl::platform::get_platforms() == platforms);
  CHECK(sycl::device::get_devices() == devices);
}

TEST_CASE("a selector finds the platform of its device",
          "[clause:platform-from-selector][clause:device-from-selector]") {
  for (const sycl::device& wanted : sycl::device::get_devices()) {
    const sycl::platform found([&](const sycl::device& d) { return d == wanted ? 1 : -1; });
    CHECK(sycl::device([&](const sycl::device& d) { return d == wanted ? 1 : -1; }) == wanted);
    CHECK(found == wanted.get_platform());
    CHECK(contains(sycl::platform::get_platforms(), found));
  }
  CHECK(sycl::platform() == sycl::device().get_platform());
  STATIC_CHECK_FALSE(std::is_convertible_v<decltype(&accept_any), sycl::platform>);
  STATIC_CHECK_FALSE(std::is_convertible_v<decltype(&accept_any), sycl::device>);
}

TEST_CASE("queues without a context share the platform's", "[clause:platform-default-context]") {
  for (const sycl::device& device : sycl::device::get_devices()) {
    const sycl::context context = sycl::queue(device).get_context();
    CHECK(same_elements(context.get_devices(), device.get_platform().get_devices()));
    CHECK(sycl::queue(device, error_log().handler()).get_context() == context);
  }
}

TEST_CASE("a queue and its events are of the chosen device",
          "[clause:queue-device][clause:queue-info][clause:event-backend]") {
  const sycl::async_handler handler = error_log().handler();
  CHECK(sycl::queue().get_device() == sycl::device());
  CHECK(sycl::queue(handler).get_device() == sycl::device());
  for (const sycl::device& device : sycl::device::get_devices()) {
    const sycl::context context(device);
    const auto selector = [&](const sycl::device& other) { return other == device ? 1 : -1; };
    for (sycl::queue queue : {sycl::queue(device), sycl::queue(device, handler),
                              sycl::queue(selector), sycl::queue(selector, handler),
                              sycl::queue(context, device), sycl::queue(context, selector)}) {
      CHECK(queue.get_device() == device);
      CHECK(queue.get_info<info::queue::device>() == device);
      CHECK(queue.get_backend() == device.get_backend());
      CHECK(run_on_host(queue, [] {}).get_backend() == device.get_backend());
      queue.wait();
    }
  }
}

TEST_CASE("a context is of the platform of its device",
          "[clause:context-default-device][clause:context-platform][clause:context-info]") {
  CHECK(contains(sycl::context().get_devices(), sycl::device()));
  CHECK(contains(sycl::context(error_log().handler()).get_devices(), sycl::device()));
  for (const sycl::device& device : sycl::device::get_devices()) {
    const sycl::context context(device);
    CHECK(context.get_platform() == device.get_platform());
    CHECK(context.get_info<info::context::platform>() == device.get_platform());
    CHECK(context.get_backend() == device.get_backend());
  }
}

TEST_CASE("a platform's devices know their platform",
          "[clause:platform-devices][clause:device-info-platform]") {
  for (const sycl::platform& platform : sycl::platform::get_platforms())
    for (const sycl::device& device : platform.get_devices()) {
      CHECK(device.get_platform() == platform);
      CHECK(device.get_info<info::device::platform>() == platform);
      CHECK(device.get_backend() == platform.get_backend());
    }
}

TEST_CASE("a platform lists its devices by type", "[clause:platform-devices-by-type]") {
  for (const sycl::platform& platform : sycl::platform::get_platforms())
    for (const device_type type : device_types) {
      CAPTURE(type);
      const vector<sycl::device> found = platform.get_devices(type);
      vector<sycl::device> expected = platform.get_devices();
      if (type == device_type::automatic) {
        CHECK(found.size() == (expected.empty() ? 0U : 1U));
        CHECK(contains_all(expected, found));
      } else {
        std::erase_if(expected, [&](const sycl::device& device) {
          return type != device_type::all && device.get_info<info::device::device_type>() != type;
        });
        CHECK(same_elements(found, expected));
      }
    }
}

TEST_CASE("the devices of a type are those of all platforms", "[clause:device-list-by-type]") {
  for (const device_type type : device_types) {
    CAPTURE(type);
    vector<sycl::device> everywhere;
    for (const sycl::platform& platform : sycl::platform::get_platforms())
      std::ranges::copy(platform.get_devices(type), std::back_inserter(everywhere));
    CHECK(same_elements(sycl::device::get_devices(type), everywhere));
  }
  CHECK(sycl::device::get_devices(device_type::host).empty());
}

TEST_CASE("each platform has a best device",
          "[clause:platform-never-empty][clause:platform-automatic-device]") {
  for (const sycl::platform& platform : sycl::platform::get_platforms()) {
    CHECK(platform.get_devices(device_type::automatic).empty() == platform.get_devices().empty());
#ifdef SYCL_BACKEND_OPENCL
    if (platform.get_backend() == sycl::backend::opencl) continue; // Its driver decides.
#endif
    REQUIRE_FALSE(platform.get_devices().empty());
    const sycl::device best = platform.get_devices(device_type::automatic).at(0);
    for (const sycl::device& device : platform.get_devices())
      CHECK(sycl::default_selector_v(best) >= sycl::default_selector_v(device));
  }
}

TEST_CASE("a platform has what all its devices have", "[clause:platform-has-aspect]") {
  for (const sycl::platform& platform : sycl::platform::get_platforms()) {
    const vector<sycl::device> devices = platform.get_devices();
    for (const sycl::aspect aspect : core_aspects)
      CHECK(platform.has(aspect) ==
            (!devices.empty() && std::all_of(devices.begin(), devices.end(), having(aspect))));
  }
}

TEST_CASE("a platform describes itself", "[clause:platform-info-strings]") {
  STATIC_CHECK(std::is_same_v<info::platform::name::return_type, std::string>);
  STATIC_CHECK(std::is_same_v<info::platform::vendor::return_type, std::string>);
  STATIC_CHECK(std::is_same_v<info::platform::version::return_type, std::string>);
  CHECK_NOTHROW(describe(sycl::platform()));
}

TEST_CASE("a platform's description is never blank", "[clause:platform-info-values]") {
  int hosts = 0;
  for (const sycl::platform& platform : sycl::platform::get_platforms()) {
    const vector<std::string> strings = describe(platform);
    CHECK(strings == describe(platform));
    CHECK_FALSE(contains(strings, std::string()));
    hosts += strings[0] == "RefSYCL host" && strings[1] == "RefSYCL";
  }
  CHECK(hosts == 1);
}

TEST_CASE("a platform has the extensions that it lists", "[clause:platform-extensions]") {
  for (const sycl::platform& platform : sycl::platform::get_platforms()) {
    const vector<std::string> listed = platform.get_info<info::platform::extensions>();
    for (const sycl::device& device : platform.get_devices()) {
      const vector<std::string> own = device.get_info<info::device::extensions>();
      CHECK(contains_all(own, listed));
      for (const std::string& name : own)
        CHECK(platform.has_extension(name) == contains(listed, name));
    }
    CHECK_FALSE(platform.has_extension("cl_khr"));
    if (platform.get_devices().empty()) {
      CHECK(listed.empty());
      CHECK_FALSE(platform.has_extension("cl_khr_fp64"));
    }
  }
}

TEST_CASE("one program runs on each back end", "[clause:api-on-every-backend]") {
  for (const sycl::device& device : sycl::device::get_devices()) {
    if (device.has(sycl::aspect::custom)) continue;
    sycl::queue queue(device);
    sycl::buffer<int> buffer = buffer_of({1, 2});
    add(queue, buffer, 10);
    CHECK(contents(buffer) == vector{11, 12});
  }
}

TEST_CASE("a context cannot span platforms", "[clause:context-one-platform]") {
  const auto [first, second] = devices_of_two_platforms();
  CHECK_ERRC(invalid, sycl::context(vector{first, second}));
  CHECK_ERRC(invalid, sycl::context(vector{first, first, second}, error_log().handler()));
  CHECK_NOTHROW(sycl::context(vector{second, second}));
}

TEST_CASE("a queue's device must be in its context", "[clause:queue-device-in-context]") {
  const auto [inside, outside] = devices_of_two_platforms();
  const sycl::context context(inside);
  const sycl::device stranger = outside;
  CHECK_ERRC(invalid, sycl::queue(context, stranger));
  CHECK_ERRC(invalid, sycl::queue(context, stranger, error_log().handler()));
  CHECK_ERRC(invalid, sycl::queue(context, [&](const sycl::device& d) { return d == stranger; }));
}

TEST_CASE("an allocation's device must be in its context", "[clause:usm-device-in-context]") {
  const auto [inside, outside] = devices_of_two_platforms();
  const sycl::context context(inside);
  CHECK_ERRC(invalid, sycl::malloc_device(8, outside, context));
  if (outside.has(sycl::aspect::usm_shared_allocations))
    CHECK_ERRC(invalid, sycl::malloc_shared(8, outside, context));
  if (inside.has(sycl::aspect::usm_host_allocations)) {
    void* memory = sycl::malloc(8, outside, context, sycl::usm::alloc::host);
    CHECK(memory != nullptr);
    sycl::free(memory, context);
  }
}

TEST_CASE("buffers and events cross contexts and back ends",
          "[clause:buffer-across-contexts][clause:handler-depends-on-any-context]") {
  vector<sycl::queue> queues;
  for (const sycl::device& device : sycl::device::get_devices()) {
    queues.emplace_back(device);
    queues.emplace_back(sycl::context(device), device);
  }
  sycl::buffer<int> buffer = buffer_of({0, 100});
  int total = 0;
  for (sycl::queue& producer : queues)
    for (sycl::queue& consumer : queues) {
      gate held;
      const sycl::event holding = held.hold(producer, buffer, sycl::read_write_host_task);
      const sycl::event follower = run_on_host(consumer, [] {}, {holding});
      const sycl::event produced = add(producer, buffer, 1);
      const sycl::event dependent = run_on_host(consumer, [] {}, {produced});
      add(consumer, buffer, 2);
      CHECK(stays_pending(dependent));
      CHECK_FALSE(is_complete(follower));
      held.open();
      total += 3;
      consumer.wait();
      CHECK(contents(buffer) == vector{total, 100 + total});
    }
}
