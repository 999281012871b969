// Judges the default SYCL device.

#include "device.hpp"
#include "subject.hpp"

#include <stdexcept>

void generated::run_on_subject(const trial& kernel, const memory& global) {
  static sycl::queue queue{[](const sycl::exception_list& errors) {
                             for (const std::exception_ptr& each : errors)
                               std::rethrow_exception(each);
                           },
                           sycl::property::queue::in_order{}};
  const submission submit = submission_of(kernel.seed);
  if (!submit) throw std::logic_error{"the kernel was not compiled for the device"};

  const auto release = [](void* bytes) { sycl::free(bytes, queue); };
  std::vector<std::unique_ptr<void, decltype(release)>> copies;
  addresses at = global.on_host();
  for (std::size_t i = 0; i < captured; ++i) {
    at[i] = sycl::aligned_alloc_device(strictest_alignment, global[i].size(), queue);
    if (!copies.emplace_back(at[i], release)) throw std::bad_alloc{};
    queue.memcpy(at[i], global[i].data(), global[i].size()).wait();
  }
  queue.submit([&](sycl::handler& handler) { submit(handler, queue.get_device(), at); });
  for (std::size_t i = 0; i < captured; ++i)
    queue.memcpy(global[i].data(), at[i], global[i].size());
  queue.wait_and_throw();
}
