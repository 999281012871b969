#include "core/execution/task.hpp"

#include "core/execution/channel.hpp"

namespace refsycl::core {

task::task(core::work&& what, std::shared_ptr<error_sink> errors)
    : node({what.channel ? what.channel->context.get() : nullptr, what.channel.get()}),
      errors(std::move(errors)), work_(std::move(what)) {}

struct task::event_hold {
  void operator()(task* unheld) {
    unheld->has_event_.store(false, std::memory_order_release);
    kept = nullptr; // A weak pointer would keep this object, and so the task.
  }

  task_ptr kept;
};

// @clause{cuda-wait-alone}
task_ptr task::for_event(task_ptr command) {
  task* const subject = command.get();
  subject->has_event_.store(true, std::memory_order_relaxed);
  subject->is_named_.store(false, std::memory_order_release);
  return {subject, event_hold{std::move(command)}};
}

// @clause{cuda-wait-alone}
task_ptr task::as_dependency(const task_ptr& of_event) {
  of_event->is_named_ = true;
  const auto* hold = std::get_deleter<event_hold>(of_event);
  return hold != nullptr ? hold->kept : of_event;
}

task_ptr task::transfer(std::shared_ptr<channel> carrier, copy_step copy,
                        std::shared_ptr<const void> owner) {
  return std::make_shared<task>(
      work{.channel = std::move(carrier), .steps = {copy}, .resources = {std::move(owner)}},
      nullptr);
}

backend::timestamps task::measured_times() const {
  if (!last_event_) return host_times_;
  return {(first_event_ ? first_event_ : last_event_)->times().start, last_event_->times().end};
}

} // namespace refsycl::core
