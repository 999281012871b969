#include "core/plan/queue.hpp"
#include "core/system/interop.hpp"

#include <sycl/handler.hpp>

namespace sycl {
namespace {

namespace core = refsycl::core;

// @clause{interop-handle-unsampled-mismatch}
const core::channel& checked_channel(const core::host_task_scope& scope, backend api) {
  core::check_backend(api, scope.channel->device.platform.id,
                      detail::clause{"interop-handle-mismatch"});
  // @clause{cuda-host-task-context}
  scope.channel->driver().serve_host_task();
  return *scope.channel;
}

} // namespace

interop_handle handler::interop() const {
  if (!group_.interop)
    group_.interop = std::make_shared<core::host_task_scope>(group_.queue.channel);
  return interop_handle{group_.interop};
}

// @clause{interop-handle-backend}
backend interop_handle::get_backend() const noexcept { return scope_->channel->device.platform.id; }

std::vector<void*> interop_handle::lend_memory(backend api,
                                               const detail::accessor_link& link) const {
  checked_channel(*scope_, api);
  return scope_->lend_memory(link.state());
}

// @clause{interop-handle-queue} @clause{interop-handle-lent}
void* interop_handle::lend_queue(backend api) const {
  return checked_channel(*scope_, api).driver().native();
}

// @clause{interop-handle-queue} @clause{interop-handle-lent}
void* interop_handle::lend_device(backend api) const {
  return checked_channel(*scope_, api).device.driver.native();
}

// @clause{interop-handle-queue} @clause{interop-handle-lent}
void* interop_handle::lend_context(backend api) const {
  return checked_channel(*scope_, api).context->driver().native();
}

// Only a driver that counts no references has several. @clause{cuda-native-context}
std::vector<void*> interop_handle::lend_contexts(backend api) const {
  return core::interop_of(*checked_channel(*scope_, api).context).export_natives();
}

} // namespace sycl
