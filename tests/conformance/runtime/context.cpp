// The constructors of contexts and queues.

#include "support/commands.hpp"
#include "support/errors.hpp"
#include "support/lists.hpp"

#include <stdexcept>

using namespace support;
using std::vector;
namespace info = sycl::info;

namespace {

template <typename Object, typename... Arguments>
concept is_explicit = std::is_constructible_v<Object, Arguments...> &&
                      !requires(void (&take)(Object), Arguments... given) { take({given...}); };

/// Whether the arguments may be followed by a handler, a list of properties, or both.
template <typename Object, typename... First>
concept has_constructors = std::is_constructible_v<Object, First...> &&
                           is_explicit<Object, First..., sycl::property_list> &&
                           is_explicit<Object, First..., sycl::async_handler> &&
                           is_explicit<Object, First..., sycl::async_handler, sycl::property_list>;

/// Whether an error of a command on the queue reaches the log.
bool reports_to(const error_log& log, sycl::queue queue) {
  const std::size_t before = log.messages().size();
  run_on_host(queue, [] { throw std::runtime_error("failed"); });
  queue.wait_and_throw();
  return log.messages().size() == before + 1;
}

} // namespace

TEST_CASE("a context has eight explicit constructors", "[clause:context-constructors]") {
  STATIC_CHECK(has_constructors<sycl::context>);
  STATIC_CHECK(has_constructors<sycl::context, sycl::device>);
  STATIC_CHECK(has_constructors<sycl::context, sycl::platform>);
  STATIC_CHECK(has_constructors<sycl::context, vector<sycl::device>>);
}

TEST_CASE("a default context has the default device", "[clause:context-default-device]") {
  CHECK(contains(sycl::context().get_devices(), sycl::device()));
  CHECK(sycl::context().get_platform() == sycl::device().get_platform());
  CHECK(sycl::context().get_backend() == sycl::device().get_backend());
  CHECK(contains(sycl::context(error_log().handler()).get_devices(), sycl::device()));
}

TEST_CASE("a context holds what it was given",
          "[clause:context-given-devices][clause:context-platform][clause:context-info]") {
  for (const sycl::device& device : sycl::device::get_devices()) {
    const sycl::platform platform = device.get_platform();
    const auto check = [&](const sycl::context& context, const vector<sycl::device>& devices) {
      CHECK(same_elements(context.get_devices(), devices));
      CHECK(context.get_platform() == platform);
      CHECK(context.get_backend() == device.get_backend());
      CHECK(same_elements(context.get_info<info::context::devices>(), devices));
      CHECK(context.get_info<info::context::platform>() == platform);
    };
    check(sycl::context(device), {device});
    check(sycl::context(device, error_log().handler()), {device});
    check(sycl::context(vector{device}), {device});
    check(sycl::context(vector{device}, error_log().handler()), {device});
    check(sycl::context(platform.get_devices()), platform.get_devices());
    check(sycl::context(platform), platform.get_devices());
    check(sycl::context(platform, error_log().handler()), platform.get_devices());
  }
}

TEST_CASE("a context needs a device", "[clause:context-no-devices]") {
  CHECK_ERRC(invalid, sycl::context(vector<sycl::device>()));
  CHECK_ERRC(invalid, sycl::context(vector<sycl::device>(), error_log().handler()));
  for (const sycl::platform& platform : sycl::platform::get_platforms())
    if (platform.get_devices().empty()) {
      CHECK_ERRC(invalid, sycl::context(platform));
      CHECK_ERRC(invalid, sycl::context(platform, error_log().handler()));
    }
}

TEST_CASE("a default context has one device", "[clause:context-default-only-device]") {
  CHECK(sycl::context().get_devices() == vector{sycl::device()});
}

TEST_CASE("a context has no device twice", "[clause:context-repeated-device]") {
  const sycl::device device;
  CHECK(sycl::context(vector{device, device}).get_devices() == vector{device});
}

TEST_CASE("each constructor gives a context its handler", "[clause:context-async-handler]") {
  const error_log log;
  const sycl::device device;
  for (const sycl::context& context :
       {sycl::context(log.handler()), sycl::context(device, log.handler()),
        sycl::context(device.get_platform(), log.handler()),
        sycl::context(vector{device}, log.handler())})
    CHECK(reports_to(log, sycl::queue(context, device)));
}

TEST_CASE("a queue has ten explicit constructors", "[clause:queue-constructors]") {
  using selector = int (*)(const sycl::device&);
  STATIC_CHECK(has_constructors<sycl::queue>);
  STATIC_CHECK(has_constructors<sycl::queue, sycl::device>);
  STATIC_CHECK(has_constructors<sycl::queue, selector>);
  STATIC_CHECK(has_constructors<sycl::queue, sycl::context, sycl::device>);
  STATIC_CHECK(has_constructors<sycl::queue, sycl::context, selector>);

  const sycl::device device;
  const sycl::context context(device);
  const sycl::property_list ordered{sycl::property::queue::in_order()};
  const auto keeps_properties = [&](const auto&... first) {
    return sycl::queue(first..., ordered).is_in_order() &&
           sycl::queue(first..., error_log().handler(), ordered).is_in_order();
  };
  CHECK(keeps_properties());
  CHECK(keeps_properties(device));
  CHECK(keeps_properties(sycl::default_selector_v));
  CHECK(keeps_properties(context, device));
  CHECK(keeps_properties(context, sycl::default_selector_v));
}

TEST_CASE("a queue has the device and context that it was given",
          "[clause:queue-device][clause:queue-context][clause:queue-info]") {
  const sycl::device device;
  const sycl::context context(device);
  const sycl::async_handler handler = error_log().handler();
  const auto& selector = sycl::default_selector_v;
  for (const sycl::queue& queue :
       {sycl::queue(), sycl::queue(handler), sycl::queue(device), sycl::queue(device, handler),
        sycl::queue(selector), sycl::queue(selector, handler)}) {
    CHECK(queue.get_device() == device);
    CHECK(queue.get_backend() == device.get_backend());
    CHECK(queue.get_info<info::queue::device>() == device);
    CHECK(queue.get_context() == sycl::queue(device).get_context());
  }
  for (const sycl::queue& queue :
       {sycl::queue(context, device), sycl::queue(context, device, handler),
        sycl::queue(context, selector), sycl::queue(context, selector, handler)}) {
    CHECK(queue.get_device() == device);
    CHECK(queue.get_context() == context);
    CHECK(queue.get_info<info::queue::context>() == context);
  }
}

TEST_CASE("each constructor gives a queue its handler", "[clause:queue-async-handler]") {
  const error_log log;
  const sycl::device device;
  const sycl::context context(device);
  CHECK(reports_to(log, sycl::queue(log.handler())));
  CHECK(reports_to(log, sycl::queue(device, log.handler())));
  CHECK(reports_to(log, sycl::queue(sycl::default_selector_v, log.handler())));
  CHECK(reports_to(log, sycl::queue(context, device, log.handler())));
  CHECK(reports_to(log, sycl::queue(context, sycl::default_selector_v, log.handler())));
}
