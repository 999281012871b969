#include "support/errors.hpp"
#include "support/child.hpp"
#include "support/commands.hpp"
#include "support/gate.hpp"
#include "support/lists.hpp"

#include <cstdio>
#include <cstdlib>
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

/// Runs `scenario` in a new process, as part of the test `name`, which has to be the calling one.
template <typename Scenario>
child_result run_apart(const char* name, Scenario scenario) {
  if (std::getenv("RUNS_SCENARIO") == nullptr) return run_child(name, {"RUNS_SCENARIO=1"});
  scenario();
  std::puts("the scenario ran to its end");
  std::fflush(stdout);
  std::_Exit(0);
}

void leave_errors_unhandled() {
  sycl::queue queue;
  fail(queue, "the first unhandled error");
  run_on_host(queue, [] { throw 7; });
  fail(queue, "the second unhandled error");
  queue.wait();
  std::puts("the errors are pending");
  std::fflush(stdout);
  try {
    queue.wait_and_throw();
  } catch (...) { // An exception would fail the process too, but a program can survive it.
    std::puts("the call threw");
  }
}

template <typename Derived, typename Base>
concept has_virtual_base = std::is_convertible_v<Derived*, Base*> &&
                           !requires(Base* base) { static_cast<Derived*>(base); };

} // namespace

TEST_CASE("any callable can be a handler", "[clause:async-handler-callable]") {
  using function = std::function<void(sycl::exception_list)>;
  STATIC_CHECK(std::is_same_v<sycl::async_handler, function>);
  struct counter {
    std::size_t* total;
    void operator()(const sycl::exception_list& errors) const { *total += errors.size(); }
  };
  std::size_t total = 0;
  const counter object{&total};
  const auto lambda = [&](const sycl::exception_list& errors) { object(errors); };
  for (sycl::queue queue :
       {sycl::queue(object), sycl::queue(lambda), sycl::queue(function(object))}) {
    fail(queue, "counted");
    queue.wait_and_throw();
  }
  CHECK(total == 3);
}

TEST_CASE("three calls deliver pending errors", "[clause:async-error-delivery]") {
  const error_log log;
  sycl::queue queue(log.handler());
  fail(queue, "queue");
  queue.wait_and_throw();
  CHECK(log.messages() == messages{"queue"});
  fail(queue, "event").wait_and_throw();
  CHECK(log.messages() == messages{"queue", "event"});

  sycl::event().wait_and_throw();
  fail(queue, "polled").wait();
  gate held;
  held.hold(queue);
  queue.throw_asynchronous();
  CHECK(log.messages() == messages{"queue", "event", "polled"});
}

TEST_CASE("errors wait until they are asked for, and arrive once",
          "[clause:async-error-not-before-asked][clause:async-error-once]") {
  const error_log log;
  sycl::queue queue(log.handler());
  sycl::event failed = fail(queue, "first");
  failed.wait();
  fail(queue, "second");
  queue.wait();
  CHECK(log.messages().empty());
  queue.throw_asynchronous();
  queue.wait_and_throw();
  failed.wait_and_throw();
  CHECK(same_elements(log.messages(), {"first", "second"}));
}

TEST_CASE("a handler is not called for nothing", "[clause:async-handler-idle]") {
  int calls = 0;
  {
    sycl::queue queue([&](const sycl::exception_list& /*errors*/) { ++calls; });
    run_on_host(queue, [] {}).wait_and_throw();
    queue.wait_and_throw();
    queue.throw_asynchronous();
  }
  CHECK(calls == 0);
}

TEST_CASE("an event delivers the errors of its dependencies",
          "[clause:async-error-of-dependencies]") {
  const error_log near, far, aside;
  sycl::queue first(far.handler()), second(near.handler()), third(aside.handler());
  gate held;
  const sycl::event failed = fail(first, "far away", {held.hold(first)});
  const sycl::event middle =
      run_on_host(second, [] {}, {failed, fail(third, "aside", {held.hold(third)})});
  sycl::event last = run_on_host(second, [] {}, {sycl::event(), middle});
  held.open();
  last.wait_and_throw();
  CHECK(far.messages() == messages{"far away"});
  CHECK(aside.messages() == messages{"aside"});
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
  {
    sycl::queue queue(sycl::context(sycl::device(), log.handler()), sycl::device());
    fail(queue, "for the context").wait();
  }
  CHECK(log.messages() == messages{"unasked", "for the context"});
}

TEST_CASE("a queue keeps its errors to itself", "[clause:async-error-held-by-queue]") {
  const error_log log;
  const sycl::context context(sycl::device(), log.handler());
  sycl::queue failing(context, sycl::device()), other(context, sycl::device());
  fail(failing, "its own").wait();
  other.wait_and_throw();
  CHECK(log.messages().empty());
  failing.throw_asynchronous();
  CHECK(log.messages() == messages{"its own"});
}

TEST_CASE("a list holds the original exceptions", "[clause:exception-list]") {
  using list = sycl::exception_list;
  STATIC_CHECK(std::is_same_v<list::value_type, std::exception_ptr>);
  STATIC_CHECK(std::is_same_v<list::reference, std::exception_ptr&>);
  STATIC_CHECK(std::is_same_v<list::const_reference, const std::exception_ptr&>);
  STATIC_CHECK(std::is_same_v<list::size_type, std::size_t>);
  vector<std::exception_ptr> received;
  sycl::queue queue([&](const list& errors) {
    const list::iterator first = errors.begin();
    CHECK(static_cast<std::size_t>(std::distance(first, errors.end())) == errors.size());
    received.insert(received.end(), first, errors.end());
  });
  for (int count = 0; count < 2; ++count)
    run_on_host(queue, [] { throw std::domain_error("its own type"); });
  queue.wait_and_throw();
  REQUIRE(received.size() == 2);
  for (const std::exception_ptr& error : received)
    CHECK_THROWS_AS(std::rethrow_exception(error), std::domain_error);
}

TEST_CASE("a handler can rethrow", "[clause:async-handler-may-throw]") {
  sycl::queue queue(
      [](const sycl::exception_list& errors) { std::rethrow_exception(*errors.begin()); });
  run_on_host(queue, [] { throw std::domain_error("its own type"); });
  CHECK_THROWS_AS(queue.wait_and_throw(), std::domain_error);
  CHECK_NOTHROW(queue.wait_and_throw());
}

TEST_CASE("the queue's handler comes before the context's", "[clause:async-handler-priority]") {
  enum class occasion { queue_wait, event_wait, poll, destruction };
  using enum occasion;
  for (const bool queue_has_handler : {true, false})
    for (const occasion when : {queue_wait, event_wait, poll, destruction}) {
      CAPTURE(queue_has_handler, when);
      const error_log at_queue, at_context;
      const sycl::device device;
      const sycl::context context(device, at_context.handler());
      sycl::queue queue = queue_has_handler ? sycl::queue(context, device, at_queue.handler())
                                            : sycl::queue(context, device);
      if (when == event_wait)
        fail(queue, "once").wait_and_throw();
      else
        fail(queue, "once").wait();
      if (when == queue_wait) queue.wait_and_throw();
      if (when == poll) queue.throw_asynchronous();
      if (when == destruction) queue = sycl::queue();
      CHECK((queue_has_handler ? at_queue : at_context).messages() == messages{"once"});
      CHECK((queue_has_handler ? at_context : at_queue).messages().empty());
    }
}

TEST_CASE("an error without a handler is fatal",
          "[clause:async-handler-default][clause:platform-default-context]") {
  const child_result child =
      run_apart("an error without a handler is fatal", leave_errors_unhandled);
  INFO(child.output);
  CHECK(mentions(child.output, "the errors are pending"));
  CHECK_FALSE(mentions(child.output, "the scenario ran to its end"));
  CHECK_FALSE(child.succeeded());
}

TEST_CASE("the default handler prints each error", "[clause:async-handler-default-report]") {
  const child_result child =
      run_apart("the default handler prints each error", leave_errors_unhandled);
  INFO(child.output);
  CHECK(child.aborted());
  CHECK(mentions(child.output, "the first unhandled error"));
  CHECK(mentions(child.output, "the second unhandled error"));
  CHECK(mentions(child.output, "of an unknown type"));
}

TEST_CASE("an error after its queue is only printed", "[clause:async-error-after-queue]") {
  const child_result child = run_apart("an error after its queue is only printed", [] {
    gate held;
    sycl::event late;
    {
      sycl::queue queue([](const sycl::exception_list& /*errors*/) { std::abort(); });
      late = fail(queue, "nobody asks", {held.hold(queue)});
    }
    held.open();
    late.wait();
    late = sycl::event();
    // The runtime's own threads may be the last to let go of the command.
    for (int pause = 0; pause < 25; ++pause) let_others_run();
  });
  INFO(child.output);
  CHECK(child.succeeded());
  CHECK(mentions(child.output, "nobody asks"));
}

TEST_CASE("the primary queue hears of its failure", "[clause:async-error-secondary-queue]") {
  const error_log at_primary, at_secondary;
  sycl::queue primary(at_primary.handler()), secondary(at_secondary.handler());
  int runs = 0;
  const auto task = [&] { throw std::runtime_error(++runs == 1 ? "primary" : "secondary"); };
  primary.submit([&](sycl::handler& cgh) { cgh.host_task(task); }, secondary);
  primary.wait_and_throw();
  secondary.wait_and_throw();
  CHECK(at_primary.messages() == messages{"primary"});
  const bool was_moved = runs == 2;
  CHECK(at_secondary.messages() == (was_moved ? messages{"secondary"} : messages{}));
}

TEST_CASE("a refused call throws a standard exception with an errc",
          "[clause:exception-synchronous]") {
  STATIC_CHECK(has_virtual_base<sycl::exception, std::exception>);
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
    if (has_message) CHECK(mentions(error.what(), text.c_str()));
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
  STATIC_CHECK(requires(const sycl::exception& error) {
    { error.code() } noexcept -> std::same_as<const std::error_code&>;
    { error.category() } noexcept -> std::same_as<const std::error_category&>;
    { error.has_context() } noexcept -> std::same_as<bool>;
  });
  check_forms();
  check_forms(context);

  sycl::exception source(code, text);
  check(sycl::exception(std::move(source)), true, false);
  CHECK(source.what() != nullptr); // NOLINT(bugprone-use-after-move)
}

TEST_CASE("asking for an absent context throws", "[clause:exception-no-context]") {
  CHECK_ERRC(invalid, sycl::exception(errc::runtime).get_context());
  CHECK_NOTHROW(sycl::exception(sycl::context(), errc::runtime).get_context());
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
  STATIC_CHECK(std::is_base_of_v<std::true_type, std::is_error_code_enum<errc>>);
  STATIC_CHECK(noexcept(sycl::sycl_category()) && noexcept(sycl::make_error_code(errc::build)));
  CHECK(&sycl::sycl_category() == &codes.back().category());
  CHECK(sycl::sycl_category().name() == std::string("sycl"));
}

TEST_CASE("each kind of mistake has its code", "[clause:errc-meanings]") {
  sycl::queue queue;
  CHECK_ERRC(runtime, sycl::device(sycl::aspect_selector(sycl::aspect::cpu, sycl::aspect::gpu)));
  try { // That it throws is the rule of nd-range-indivisible.
    queue.parallel_for(sycl::nd_range<1>(3, 2), [](sycl::nd_item<1>) {}).wait();
  } catch (const sycl::exception& error) {
    CHECK(error.code() == errc::nd_range);
  }
  CHECK_ERRC(kernel_argument, queue.submit([](sycl::handler& cgh) {
    const sycl::local_accessor<int> local(1, cgh);
    cgh.single_task([=] { local[0] = 1; });
  }));
  const auto none = sycl::get_kernel_bundle<sycl::bundle_state::executable>(
      queue.get_context(), [](const auto& /*image*/) { return false; });
  CHECK_ERRC(kernel_not_supported, queue.submit([&](sycl::handler& cgh) {
    cgh.use_kernel_bundle(none);
    cgh.single_task([] {});
  }));
  CHECK_ERRC(invalid, queue.get_property<sycl::property::queue::in_order>());
#ifdef SYCL_BACKEND_OPENCL
  if (queue.get_backend() != sycl::backend::opencl)
    CHECK_ERRC(backend_mismatch, sycl::get_native<sycl::backend::opencl>(queue.get_device()));
#endif
  using sycl::info::partition_affinity_domain;
  if (!contains(queue.get_device().get_info<sycl::info::device::partition_affinity_domains>(),
                partition_affinity_domain::L4_cache))
    CHECK_ERRC(
        feature_not_supported,
        queue.get_device()
            .create_sub_devices<sycl::info::partition_property::partition_by_affinity_domain>(
                partition_affinity_domain::L4_cache));
}
