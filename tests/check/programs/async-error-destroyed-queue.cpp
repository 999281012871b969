// An event is asked for its command's error after the queue is gone.
#include <sycl/sycl.hpp>

#include <optional>

int main() {
  const auto ignore = [](const sycl::exception_list& /*errors*/) {};
  std::optional<sycl::queue> q{std::in_place, ignore};
  sycl::buffer<int> values{1};
  sycl::event failed;
  {
    const sycl::host_accessor holds_back{values};
    failed = q->submit([&](sycl::handler& h) {
      const sycl::accessor needed{values, h, sycl::write_only_host_task};
      h.host_task([] { throw sycl::exception{sycl::errc::runtime}; });
    });
    // fix: // The queue lives on.
    q.reset();
  }
  failed.wait_and_throw(); // breach
  return 0;
}
