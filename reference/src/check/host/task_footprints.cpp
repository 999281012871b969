#include "check/host/task_footprints.hpp"

#include "check/host/copies.hpp"
#include "check/host/objects.hpp"

#include "host_execution/stacks.hpp"

namespace refsycl::check {
namespace {

/// Bounds what a task that roams the heap pays for each access, and in all.
constexpr std::size_t most_lookups = 24;

struct task_record {
  address_range own_stack;
  std::array<std::vector<std::shared_ptr<task_footprint>>, 2> footprints; ///< Of reads and writes.
  std::array<address_range, 2> shown; ///< The same, for the watches that it has last met.
  std::size_t lookups = 0;
};

[[gnu::tls_model("initial-exec")]] constinit thread_local task_record* running_task = nullptr;

void leave_footprint(address_range range, bool writes, const void* return_address) {
  auto& footprints = running_task->footprints[writes ? 1 : 0];
  for (const auto& each : footprints)
    if (each->range.holds(range.begin) && each->is_open()) return each->extend_by(range);
  if (running_task->lookups == most_lookups) return;
  ++running_task->lookups;

  const std::scoped_lock lock{checker_lock};
  const std::optional<host_object> object = follow_object(range.begin);
  if (!object || object->is_dead || !object->range.holds(range.begin)) return;
  const auto next = std::make_shared<task_footprint>(
      object->range,
      access{reinterpret_cast<const void*>(range.begin), range.bytes, writes,
             this_thread.calls().at(return_address)},
      this_thread.actor().current());
  next->open(watch::interest::none);
  close_once_known(next->when, next);
  footprints.push_back(next);
}

} // namespace

task_footprint::task_footprint(address_range object, const access& first, segment when)
    : watch(object, first.writes), where(first.where), when(when),
      begin_(reinterpret_cast<std::uintptr_t>(first.address)), end_(begin_ + first.bytes) {}

void task_footprint::extend_by(address_range next) {
  if (next.begin > end_ || next.end() < begin_) return;
  if (next.begin < begin_) begin_.store(next.begin, std::memory_order_relaxed);
  if (next.end() > end_) end_.store(next.end(), std::memory_order_relaxed);
}

void begin_footprints() {
  const host_execution::stack_range stack = host_execution::thread_stack();
  running_task = new task_record{address_range::of(stack.data(), stack.size()), {}, {}};
}

void end_footprints() { delete std::exchange(running_task, nullptr); }

// A task that fills the source of a later copy would otherwise take the lock for each element.
void host_task_access(address_range range, bool writes, const void* return_address) {
  if (!may_enter_checker() || running_task->own_stack.holds(range.begin)) return;
  leave_footprint(range, writes, return_address);
  address_range& shown = running_task->shown[writes ? 1 : 0];
  if (!shown.covers(range) && watch_filter::may_mind(range, writes))
    shown = watched_access(range, writes, return_address);
}

} // namespace refsycl::check
