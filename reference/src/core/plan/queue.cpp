#include "core/plan/queue.hpp"

#include "core/observer.hpp"
#include "core/plan/mutex_guard.hpp"
#include "core/trace/hooks.hpp"

#include <sycl/properties.hpp>

#include <algorithm>

namespace refsycl::core {

// @clause{async-handler-priority} @clause{queue-async-handler} @clause{context-async-handler}
// @clause{queue-is-in-order}
// @clause{property-foreign}
queue::queue(std::shared_ptr<core::channel> own, const sycl::async_handler& handler,
             sycl::property_list list)
    : channel(std::move(own)),
      errors(std::make_shared<error_sink>(handler ? handler : channel->context->handler)),
      properties(std::move(list)),
      in_order(properties.has_property<sycl::property::queue::in_order>()),
      profiling(properties.has_property<sycl::property::queue::enable_profiling>()) {
  if (profiling) channel->is_timed = true; // An adopted one may be.
  if (trace::is_on()) trace::describe_queue(*channel);
}

/// @clause{queue-resources-released} @clause{queue-release}
queue::~queue() {
  // @clause{process-fork-exit}
  if (made_.is_inherited()) return;
  {
    graph_edit edit;
    // @clause{queue-destructor-does-not-wait} @clause{model-nothing-else-blocks}
    for (const auto& command : outstanding_) edit.watch(command);
  }
  try {
    // @clause{async-error-on-destruction}
    errors->deliver();
  } catch (...) {
    print_error(std::current_exception());
  }
  // @clause{async-error-destroyed-queue}
  errors->close();
}

// @clause{model-group-resubmitted}
task_ptr queue::enqueue(command_group&& group) {
  // @clause{handler-second-command-runs-nothing} @clause{model-error-kinds}
  // @clause{queue-submit-errors}
  group.check();
  group.seal();
  const bool on_host = group.work.host_action != nullptr;
  if (!on_host) group.work.channel = channel;

  // An epilogue reads what the steps left in the resources, so those pass to it.
  decltype(work::resources) lasting;
  // @clause{stream-output-on-completion}
  if (!group.epilogues.empty()) lasting = std::move(group.work.resources);
  // @clause{async-error-secondary-queue} @clause{async-error-held-by-queue}
  auto action = std::make_shared<task>(std::move(group.work), errors);
  // @clause{cuda-wait-alone}
  for (task_ptr& earlier : group.dependencies) earlier = task::as_dependency(earlier);
  task_ptr epilogue;
  // @clause{stream-output-on-completion}
  if (!group.epilogues.empty()) {
    work afterwards{.resources = std::move(lasting)};
    afterwards.host_action = [action, parts = std::move(group.epilogues)] {
      if (action->was_issued())
        for (const auto& part : parts) part();
    };
    epilogue = std::make_shared<task>(std::move(afterwards), errors);
  }
  // @clause{host-task-captured-handles}
  the_observer().submitted(*action, group);
  mutex_guard guard{group.requirements};
  prerequisites before{std::move(group.dependencies), {}};
  task_list& dependencies = before.dependencies;

  graph_edit edit;
  // @clause{queue-in-order}
  if (fence_) dependencies.push_back(fence_);
  // @clause{enqueue-barrier-all}
  // @clause{enqueue-barrier-events}
  if (group.waits_for_queue) {
    const auto swept = std::find(outstanding_.rbegin(), outstanding_.rend(), sweeper_);
    dependencies.append(swept.base(), outstanding_.end());
    if (sweeper_) dependencies.push_back(sweeper_);
  }
  for (const auto& need : group.requirements)
    need.storage->gather_conflicts(edit, need, dependencies);
  if (dependencies.size() > 1) {
    std::ranges::sort(dependencies);
    dependencies.truncate(std::unique(dependencies.begin(), dependencies.end()));
  }
  command_record record = describe(dependencies);

  // @clause{buffer-use-mutex-whole-command}
  guard.lock_after(edit, before);
  for (const auto& need : group.requirements)
    need.storage->gather_copies(edit, need, channel, before, {&group});
  for (const auto& need : group.requirements) need.storage->record(edit, need, action);
  if (trace::is_on()) trace::describe_command(*action, group);
  // @clause{host-task-ordered} @clause{queue-submit-never-blocks}
  // @clause{model-nothing-else-blocks}
  edit.add(action, dependencies, before.needs);

  // @clause{stream-output-on-completion}
  if (epilogue) {
    if (trace::is_on()) trace::describe_helper(*epilogue, "stream output");
    edit.add(epilogue, {action});
  }
  task_ptr& concluding = epilogue ? epilogue : action;
  // @clause{buffer-use-mutex-whole-command}
  task_ptr unlocking = guard.unlock_after(edit, concluding, errors);
  task_ptr& last = unlocking ? unlocking : concluding;
  if (last != action) record.action = action;
  // @clause{event-wait-list}
  last->command.emplace(std::move(record));

  // @clause{queue-wait}
  remember(last);
  // @clause{queue-in-order} @clause{enqueue-barrier-later-commands}
  // @clause{enqueue-barrier-events}
  if (in_order || group.is_barrier) fence_ = last;
  // @clause{enqueue-barrier-all}
  if (group.waits_for_queue) sweeper_ = last;
  // @clause{cuda-wait-alone}
  if (last == action && group.requirements.empty()) return task::for_event(std::move(last));
  return std::move(last);
}

// Commands mostly end in order. One that is dropped for each that is added leaves its memory to the
// next, where the allocator would be slow to take back many at once.
void queue::remember(const task_ptr& command) {
  while (!outstanding_.empty() && may_forget(outstanding_.front())) outstanding_.pop_front();
  if (outstanding_.size() >= sweep_at_) {
    std::erase_if(outstanding_, may_forget);
    sweep_at_ = 2 * outstanding_.size() + 2;
  }
  // @clause{queue-wait}
  outstanding_.push_back(command);
}

command_record queue::describe(const task_list& dependencies) const {
  command_record record;
  record.backend = channel->device.platform.id;
  // @clause{event-profiling-submit} @clause{event-profiling-disabled}
  if (profiling) record.submit_time = now();
  const auto note = [&](const std::shared_ptr<error_sink>& sink) {
    const auto same = [&](const std::weak_ptr<error_sink>& known) { return known.lock() == sink; };
    if (sink && sink != errors && std::ranges::none_of(record.upstream_errors, same))
      record.upstream_errors.push_back(sink);
  };
  // @clause{event-wait-list} @clause{async-error-of-dependencies}
  for (const auto& earlier : dependencies) {
    if (!earlier->command) continue;
    record.wait_list.push_back(earlier);
    note(earlier->errors);
    for (const auto& sink : earlier->command->upstream_errors) note(sink.lock());
  }
  return record;
}

// @clause{queue-submit-while-others-wait} @clause{queue-wait}
task_list queue::outstanding() {
  const graph_edit edit;
  std::erase_if(outstanding_, may_forget);
  sweep_at_ = 0;
  return {outstanding_.begin(), outstanding_.end()};
}

} // namespace refsycl::core
