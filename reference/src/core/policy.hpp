#pragma once

#include "core/execution/task.hpp"

#include <sycl/detail/memory/buffer_core.hpp>

namespace refsycl::core {

/// The choices in which a checked program's runtime differs from another's. This one makes those of
/// an ordinary program: see monitor.hpp.
class policy {
public:
  using erased_ptr = std::unique_ptr<void, void (*)(void*)>;

  /// A back end that takes the place of all others, whatever `ONEAPI_DEVICE_SELECTOR` says.
  virtual const backend::provider* only_provider() { return nullptr; }

  /// Whether kernels of a host device work on the host's own copy of a buffer.
  virtual bool shares_host_memory() { return true; }

  /// Unused bytes between two reservations of local memory.
  virtual std::size_t local_memory_gap() { return 0; }

  /// A buffer's memory on the host. Gives null or throws `std::bad_alloc` if memory is short.
  virtual std::shared_ptr<void> allocate_host_copy(const sycl::detail::buffer_source& source) {
    return source.allocate();
  }

  /// False to have a call of `sycl::free` do nothing.
  virtual bool allows_free(void* /*address*/, const backend::context& /*owner*/) { return true; }

  /// False to keep a complete task among the dependencies of later ones.
  virtual bool may_forget(task& /*complete*/) { return true; }

  /// If not, a handler lives on the stack of `submit`, and `take_closed_handler` is never called.
  virtual bool keeps_closed_handlers() const { return false; }

  /// Takes a handler whose submission is over. For as long as it is kept, a use of it is a breach.
  virtual void take_closed_handler(erased_ptr /*handler*/) {}

protected:
  ~policy() = default;
};

policy& the_policy();

} // namespace refsycl::core
