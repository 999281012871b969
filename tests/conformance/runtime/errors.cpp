#include "support/errors.hpp"
#include "support/child.hpp"
#include "support/commands.hpp"
#include "support/gate.hpp"

#include <set>
#include <stdexcept>

using namespace support;
using std::vector;
using sycl::errc;
using messages = vector<std::string>;

namespace {

sycl::event fail(sycl::queue& queue, const char* message, const vector<sycl::event>& after = {}) {
  return run_on_host(queue, [=] { throw std::runtime_error(message); }, after);
}

bool mentions(const std::string& text, const char* part) {
  return text.find(part) != std::string::npos;
}

} // namespace

TEST_CASE("three calls deliver pending errors", "[clause:async-error-delivery]") {
  const error_log log;
  sycl::queue queue(log.handler());
  fail(queue, "queue");
  queue.wait_and_throw();
  CHECK(log.messages() == messages{"queue"});
  fail(queue, "event").wait_and_throw();
  CHECK(log.messages() == messages{"queue", "event"});

  fail(queue, "polled").wait();
  gate held;
  held.hold(queue);
  queue.throw_asynchronous();
  CHECK(log.messages() == messages{"queue", "event", "polled"});
}

TEST_CASE("errors wait until they are asked for, and arrive once",
          "[clause:async-error-not-before-asked][clause:async-error-once]") {
  vector<std::size_t> calls;
  sycl::queue queue([&](const sycl::exception_list& errors) { calls.push_back(errors.size()); });
  queue.wait_and_throw();
  sycl::event failed = fail(queue, "first");
  failed.wait();
  fail(queue, "second");
  queue.wait();
  CHECK(calls.empty());
  queue.throw_asynchronous();
  queue.wait_and_throw();
  failed.wait_and_throw();
  CHECK(calls == vector<std::size_t>{2});
}

TEST_CASE("an event delivers the errors of its dependencies",
          "[clause:async-error-of-dependencies]") {
  const error_log near, far;
  sycl::queue first(far.handler()), second(near.handler());
  gate held;
  const sycl::event failed = fail(first, "far away", {held.hold(first)});
  sycl::event last = run_on_host(second, [] {}, {run_on_host(second, [] {}, {failed})});
  held.open();
  last.wait_and_throw();
  CHECK(far.messages() == messages{"far away"});
  CHECK(near.messages().empty());
}

TEST_CASE("destroying a queue delivers its errors", "[clause:async-error-on-destruction]") {
  const error_log log;
  {
    sycl::queue queue(log.handler());
    fail(queue, "unasked").wait();
    CHECK(sycl::queue(queue).get_device() == sycl::device());
    CHECK(log.messages().empty());
  }
  CHECK(log.messages() == messages{"unasked"});
}

TEST_CASE("a handler can rethrow the original exception",
          "[clause:async-handler-may-throw][clause:exception-list]") {
  STATIC_CHECK(std::is_same_v<sycl::exception_list::value_type, std::exception_ptr>);
  sycl::queue queue([](const sycl::exception_list& errors) {
    CHECK(std::distance(errors.begin(), errors.end()) == 1);
    CHECK(errors.size() == 1);
    std::rethrow_exception(*errors.begin());
  });
  run_on_host(queue, [] { throw std::domain_error("its own type"); });
  CHECK_THROWS_AS(queue.wait_and_throw(), std::domain_error);
  CHECK_NOTHROW(queue.wait_and_throw());
}

TEST_CASE("the queue's handler comes before the context's", "[clause:async-handler-priority]") {
  for (const bool queue_has_handler : {true, false})
    for (const bool through_event : {true, false}) {
      CAPTURE(queue_has_handler, through_event);
      const error_log at_queue, at_context;
      const sycl::device device;
      const sycl::context context(device, at_context.handler());
      sycl::queue queue = queue_has_handler ? sycl::queue(context, device, at_queue.handler())
                                            : sycl::queue(context, device);
      sycl::event event = fail(queue, "once");
      through_event ? event.wait_and_throw() : queue.wait_and_throw();
      CHECK((queue_has_handler ? at_queue : at_context).messages() == messages{"once"});
      CHECK((queue_has_handler ? at_context : at_queue).messages().empty());
    }
}

TEST_CASE("child: errors with no handler", "[.]") {
  sycl::queue queue;
  fail(queue, "the first unhandled error");
  fail(queue, "the second unhandled error");
  CHECK_NOTHROW(queue.wait_and_throw());
}

TEST_CASE("without a handler, errors are reported and fatal", "[clause:async-handler-default]") {
  const child_result child = run_child("child: errors with no handler");
  INFO(child.output);
  CHECK(child.aborted());
  CHECK(mentions(child.output, "the first unhandled error"));
  CHECK(mentions(child.output, "the second unhandled error"));
}

TEST_CASE("the primary queue hears of its failure", "[clause:async-error-secondary-queue]") {
  const error_log at_primary, at_secondary;
  sycl::queue primary(at_primary.handler()), secondary(at_secondary.handler());
  primary.submit(
      [](sycl::handler& cgh) { cgh.host_task([] { throw std::runtime_error("primary"); }); },
      secondary);
  primary.wait_and_throw();
  secondary.wait_and_throw();
  CHECK(at_primary.messages() == messages{"primary"});
}

TEST_CASE("a refused call throws a standard exception with an errc",
          "[clause:exception-synchronous]") {
  try {
    const sycl::context impossible{vector<sycl::device>()};
    FAIL("nothing was thrown");
  } catch (const std::exception& caught) {
    const auto* error = dynamic_cast<const sycl::exception*>(&caught);
    REQUIRE(error != nullptr);
    CHECK(error->category() == sycl::sycl_category());
    CHECK(error->code() != errc::success);
  }
}

TEST_CASE("an exception keeps what it was constructed with",
          "[clause:exception-code][clause:exception-what][clause:exception-context]") {
  const sycl::context context;
  const std::error_category& category = std::generic_category();
  const std::error_code code(EDOM, category);
  const std::string text = "the message";
  const auto check = [&](const sycl::exception& error, bool has_message, bool has_context) {
    CHECK(error.code() == code);
    CHECK(error.category() == category);
    REQUIRE(error.what() != nullptr);
    CHECK(mentions(error.what(), text.c_str()) == has_message);
    REQUIRE(error.has_context() == has_context);
    if (has_context) CHECK(error.get_context() == context);
  };
  const auto check_forms = [&](const auto&... owner) {
    constexpr bool owned = sizeof...(owner) == 1;
    check(sycl::exception(owner..., code), false, owned);
    check(sycl::exception(owner..., code, text), true, owned);
    check(sycl::exception(owner..., code, text.c_str()), true, owned);
    check(sycl::exception(owner..., EDOM, category), false, owned);
    check(sycl::exception(owner..., EDOM, category, text), true, owned);
    check(sycl::exception(owner..., EDOM, category, text.c_str()), true, owned);
  };
  check_forms();
  check_forms(context);
}

TEST_CASE("asking for an absent context throws", "[clause:exception-no-context]") {
  CHECK_ERRC(invalid, sycl::exception(errc::runtime).get_context());
}

TEST_CASE("the error codes are distinct members of one category",
          "[clause:errc-category][clause:errc-values]") {
  const vector<std::error_code> codes{errc::success,
                                      errc::runtime,
                                      errc::kernel,
                                      errc::accessor,
                                      errc::nd_range,
                                      errc::event,
                                      errc::kernel_argument,
                                      errc::build,
                                      errc::invalid,
                                      errc::memory_allocation,
                                      errc::platform,
                                      errc::profiling,
                                      errc::feature_not_supported,
                                      errc::kernel_not_supported,
                                      errc::backend_mismatch};
  CHECK(std::set(codes.begin(), codes.end()).size() == codes.size());
  CHECK(codes.front().value() == 0);
  for (const std::error_code& code : codes) {
    CHECK(code.category() == sycl::sycl_category());
    CHECK(code == sycl::make_error_code(static_cast<errc>(code.value())));
  }
  CHECK(sycl::sycl_category().name() == std::string("sycl"));
}
