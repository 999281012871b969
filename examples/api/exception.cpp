// A synchronous error is thrown, and an asynchronous one goes to a handler.
#include <sycl/sycl.hpp>

#include <cstdio>
#include <stdexcept>

int main() {
  const auto report = [](const sycl::exception_list& errors) {
    for (const std::exception_ptr& error : errors) {
      try {
        std::rethrow_exception(error);
      } catch (const std::exception& caught) {
        std::printf("asynchronous: %s\n", caught.what());
      }
    }
  };
  sycl::queue queue{report};

  try { // Work-groups of 4 do not divide 10 work-items.
    queue.parallel_for(sycl::nd_range<1>{10, 4}, [](sycl::nd_item<1>) {});
  } catch (const sycl::exception& error) {
    if (error.code() == sycl::errc::nd_range)
      std::puts("synchronous: errc::nd_range");
  }

  queue.submit([](sycl::handler& cgh) {
    cgh.host_task([] { throw std::runtime_error{"the task failed"}; });
  });
  queue.wait_and_throw(); // Calls report.
}
