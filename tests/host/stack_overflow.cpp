#include "support/child.hpp"
#include "support/errors.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

#include <csignal>

using Catch::Matchers::ContainsSubstring;

namespace {

template <std::size_t Bytes>
[[gnu::noinline]] int use_stack(auto meanwhile) {
  volatile char room[Bytes];
  room[0] = 1;
  room[Bytes - 1] = 1;
  meanwhile();
  return room[0] + room[Bytes - 1];
}

/// Catch2 takes the signal for itself around each test, so each scenario has its own process.
template <class Launch>
void expect_overflow(const char* remedy, Launch launch) {
  support::error_log errors;
  sycl::queue queue{[record = errors.handler()](const sycl::exception_list& raised) {
    for (const std::exception_ptr& error : raised)
      CHECK_ERRC(memory_allocation, std::rethrow_exception(error));
    record(raised);
  }};
  for (int round = 0; round < 2; ++round) launch(queue).wait_and_throw();
  REQUIRE(errors.messages().size() == 2);
  CHECK_THAT(errors.messages()[1], ContainsSubstring(remedy) && ContainsSubstring("KiB"));
  if (remedy == std::string{"REFSYCL_HOST_STACK_KIB"}) // A stack may be a little larger than asked.
    CHECK_THAT(errors.messages()[1], Catch::Matchers::Matches(".*stack of 2[56][0-9] KiB.*"));

  int sum = 0;
  queue
      .parallel_for(sycl::nd_range<1>{4, 4},
                    [total = &sum](sycl::nd_item<1> item) {
                      *total += use_stack<1000>([&] { sycl::group_barrier(item.get_group()); });
                    })
      .wait();
  CHECK(sum == 8);
}

} // namespace

TEST_CASE("child: too much across a barrier", "[.]") {
  expect_overflow("REFSYCL_HOST_STACK_KIB", [](sycl::queue& queue) {
    return queue.parallel_for(sycl::nd_range<1>{8, 8}, [](sycl::nd_item<1> item) {
      use_stack<400'000>([&] { sycl::group_barrier(item.get_group()); });
    });
  });
}

TEST_CASE("child: too much after a barrier", "[.]") {
  expect_overflow("REFSYCL_HOST_STACK_KIB", [](sycl::queue& queue) {
    return queue.parallel_for(sycl::nd_range<1>{8, 8}, [](sycl::nd_item<1> item) {
      sycl::group_barrier(item.get_group());
      use_stack<400'000>([] {});
    });
  });
}

TEST_CASE("child: too much for a thread", "[.]") {
  expect_overflow("ulimit -s", [](sycl::queue& queue) {
    return queue.parallel_for(sycl::range{64}, [](sycl::id<1>) { use_stack<100'000'000>([] {}); });
  });
}

TEST_CASE("child: room enough", "[.]") {
  sycl::queue queue;
  queue.parallel_for(sycl::nd_range<1>{8, 8}, [](sycl::nd_item<1> item) {
    use_stack<400'000>([&] { sycl::group_barrier(item.get_group()); });
  });
  CHECK_NOTHROW(queue.wait_and_throw());
}

TEST_CASE("child: another fault", "[.]") {
  std::signal(SIGSEGV, SIG_DFL);
  sycl::queue{}
      .single_task([nowhere = static_cast<volatile int*>(nullptr)] { *nowhere = 1; })
      .wait();
}

TEST_CASE("child: a fault outside of kernels", "[.]") {
  std::signal(SIGSEGV, [](int) { _exit(42); });
  sycl::queue{}.single_task([] {}).wait();
  volatile int* volatile nowhere = nullptr;
  *nowhere = 1; // NOLINT(clang-analyzer-core.NullDereference)
}

TEST_CASE("running out of stack is an error that names the limit", "[clause:host-stack-overflow]") {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  SKIP("a sanitizer reports the overflow itself");
#endif
  for (const std::string scenario : {"across a barrier", "after a barrier", "for a thread"}) {
    const support::child_result child = support::run_program(
        {"sh", "-c", R"(ulimit -S -s 8192 && exec "$0" "$1")",
         "/proc/" + std::to_string(getpid()) + "/exe", "child: too much " + scenario});
    INFO(scenario << ": " << child.output);
    CHECK(child.succeeded());
  }
  CHECK(support::run_child("child: room enough", {"REFSYCL_HOST_STACK_KIB=512"}).succeeded());
  const int status = support::run_child("child: another fault").status;
  CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV));
  const int handled = support::run_child("child: a fault outside of kernels").status;
  CHECK((WIFEXITED(handled) && WEXITSTATUS(handled) == 42));
}
