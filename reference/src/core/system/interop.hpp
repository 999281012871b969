#pragma once

// Objects that core shares with a program that calls the driver itself.

#include "backend/interop.hpp"
#include "core/memory/accessor_state.hpp"

namespace refsycl::core {

/// Throws `errc::backend_mismatch` unless the two are the same, and `errc::feature_not_supported`
/// if that is the host back end.
void check_backend(sycl::backend named, sycl::backend actual, sycl::detail::clause rule);

/// The driver of a context whose back end has passed `check_backend`.
backend::interop_context& interop_of(const context& owner);

std::vector<backend::device*> drivers_of(std::span<device* const> devices);

/// Shares an object of the context's driver, and keeps the context for as long as it lives.
template <class Object>
std::shared_ptr<Object> share_with(std::shared_ptr<context> owner, std::unique_ptr<Object> object) {
  return {object.release(), [owner = std::move(owner)](const Object* unused) {
            if (!driver_is_gone(owner->platform())) delete unused;
          }};
}

/// A task that completes with the program's events.
task_ptr follow_events(const context& owner, std::vector<backend::event_ptr> events);

/// Makes the program's memory a new buffer's initial contents and its final data.
void attach_memory(buffer& target, sycl::backend api,
                   std::shared_ptr<backend::interop_context::adopted_memory> memory,
                   const task_ptr& available);

/// Brings each of a buffer's memories in one back end up to date, and exports its handle.
std::vector<void*> export_memories(const buffer& subject, sycl::backend api);

/// What the copies of one `sycl::interop_handle` share.
class host_task_scope {
public:
  explicit host_task_scope(std::shared_ptr<core::channel> own) : channel(std::move(own)) {}

  /// The handle of an accessor's memory, which lasts as long as this scope; none if it is empty.
  std::vector<void*> lend_memory(const accessor_state* accessor);

  const std::shared_ptr<core::channel> channel;
  std::vector<const accessor_state*> required; ///< Set when the command group is whole.

private:
  std::mutex mutex_;
  std::map<const accessor_state*, std::unique_ptr<backend::object>> views_;
};

} // namespace refsycl::core
