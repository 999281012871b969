#include "core/execution/task.hpp"

#include "core/execution/channel.hpp"

namespace refsycl::core {

task::task(core::work&& what, std::shared_ptr<error_sink> errors)
    : node({what.channel ? what.channel->context.get() : nullptr, what.channel.get()}),
      errors(std::move(errors)), work_(std::move(what)) {}

task_ptr task::transfer(std::shared_ptr<channel> carrier, copy_step copy,
                        std::shared_ptr<const void> owner) {
  return std::make_shared<task>(
      work{.channel = std::move(carrier), .steps = {copy}, .resources = {std::move(owner)}},
      nullptr);
}

backend::timestamps task::measured_times() const {
  if (!last_event_) return host_times_;
  return {first_event_->times().start, last_event_->times().end};
}

} // namespace refsycl::core
