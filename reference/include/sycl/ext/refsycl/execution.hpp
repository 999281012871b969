#pragma once

// Execution policies: what tells a parallel algorithm where to run.

#include <sycl/sycl.hpp>

#include <utility>

namespace sycl::detail {

/// Selects the constructor of the one policy that starts without a queue.
struct lazy_policy_t;

/// The queue of the predefined policy. The first call that succeeds makes it; it is never
/// destroyed.
const queue& default_policy_queue();

} // namespace sycl::detail

namespace sycl::ext::refsycl {

/// Runs algorithms on a queue. It is that queue and nothing more.
/// @clause{policy-explicit} @clause{policy-layout}
class device_policy {
public:
  explicit device_policy(sycl::queue queue) : queue_(std::move(queue)) {}
  /// Makes a new queue on the device.
  explicit device_policy(const sycl::device& device) : queue_(device) {}
  constexpr explicit device_policy(const sycl::detail::lazy_policy_t&)
      : queue_(sycl::detail::null_handle_t{}) {}

  /// Copying the predefined policy is a use of it. There is no move, which would leave a policy
  /// without a queue. @clause{policy-copy}
  device_policy(const device_policy& other) : queue_(other.queue()) {}
  // @clause{policy-copy}
  device_policy& operator=(const device_policy& other) { // NOLINT(*-self-assignment)
    queue_ = other.queue();
    return *this;
  }

  /// The queue on which algorithms run. The empty queue of the predefined policy never leaves it.
  /// @clause{queue-never-null-bytes}
  sycl::queue queue() const {
    return sycl::detail::handle_access::core(queue_) == nullptr
               ? sycl::detail::default_policy_queue()
               : queue_;
  }

private:
  // @clause{policy-layout}
  sycl::queue queue_; // Empty in the predefined policy, which is therefore never written to.
};

/// The predefined policy, on the default device. It is a constant until its first use.
/// @clause{policy-lazy-start} @clause{policy-default-queue} @clause{policy-static-lifetime}
/// @clause{policy-no-device} @clause{policy-fork}
extern const device_policy default_policy;

/// A policy that runs on `queue`. @clause{policy-explicit}
inline device_policy make_device_policy(sycl::queue queue) {
  return device_policy(std::move(queue));
}

/// A policy that runs on a new queue of `device`. @clause{policy-explicit}
inline device_policy make_device_policy(const sycl::device& device) {
  return device_policy(device);
}

} // namespace sycl::ext::refsycl
