#pragma once

#include <sycl/backend.hpp>
#include <sycl/detail/handle.hpp>

namespace sycl {

class handler;

/// What a host task can learn of the queue to which it was submitted.
class interop_handle {
public:
  interop_handle() = delete;

  backend get_backend() const noexcept;

private:
  friend handler;

  explicit interop_handle(std::shared_ptr<refsycl::core::lane> lane) : lane_(std::move(lane)) {}

  std::shared_ptr<refsycl::core::lane> lane_;
};

} // namespace sycl
