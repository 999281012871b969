#include "core/execution/scheduler.hpp"

#include "core/execution/channel.hpp"
#include "core/execution/host_pool.hpp"
#include "core/monitor.hpp"

#include <algorithm>
#include <condition_variable>
#include <utility>

namespace refsycl::core {

using sycl::info::event_command_status;
using stage = task::stage;

monitor* active_monitor = nullptr;

namespace {

/// A channel with more tasks than this in flight is polled at each submission, which keeps the
/// memory of a program that never waits bounded.
constexpr std::size_t polling_threshold = 8;

struct shared_state {
  std::mutex mutex;
  std::condition_variable changed;
  std::atomic<std::uint64_t> starts{0};
};

shared_state& graph() {
  static auto* const instance = new shared_state;
  return *instance;
}

/// The host task whose function object this thread is destroying. A buffer in it would otherwise
/// wait for that very task.
constinit thread_local const task* concluding = nullptr;

constinit thread_local graph_edit* open_edit = nullptr;

/// An event that reports a failure is finished too: retiring its task collects the error.
event_command_status poll(backend::event& event) noexcept {
  try {
    return event.poll();
  } catch (...) {
    return event_command_status::complete;
  }
}

std::exception_ptr outcome_of(const std::function<void()>& action) noexcept {
  try {
    action();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

backend::event_ptr give(backend::channel& channel, const step& next, backend::wait_list waits) {
  if (const auto* copy = std::get_if<copy_step>(&next))
    return channel.copy(copy->to, copy->from, copy->bytes, waits);
  if (const auto* fill = std::get_if<fill_step>(&next))
    return channel.fill(fill->to, fill->pattern, fill->bytes, waits);
  return channel.launch(std::get<backend::launch>(next), waits);
}

} // namespace

/// The transitions of a task. No function holds a channel's mutex and the graph's together.
class scheduler {
public:
  static void link(const task_ptr& next, const task_list& dependencies, agenda& todo) {
    for (const auto& earlier : dependencies) {
      if (earlier->is_complete()) continue;
      if (!share_context(*earlier, *next)) {
        ++next->blockers_;
        earlier->after_completion_.push_back(next);
        request_watch(earlier, todo);
      } else if (earlier->stage_ == stage::held) {
        ++next->blockers_;
        earlier->after_start_.push_back(next);
      } else {
        leave_to_driver(*earlier, *next);
      }
    }
    if (next->blockers_ == 0) todo.to_start.push_back(next);
  }

  static void request_watch(const task_ptr& subject, agenda& todo) {
    if (!subject->work_.channel || std::exchange(subject->watched_, true)) return;
    if (subject->stage_ == stage::started) todo.to_watch.push_back(subject);
  }

  /// A loop rather than recursion, so that a chain of any length takes no stack.
  static void run(agenda& todo) noexcept {
    while (!todo.to_start.empty() || !todo.to_watch.empty()) {
      for (const auto& next : std::exchange(todo.to_start, {})) start(next, todo);
      for (const auto& next : std::exchange(todo.to_watch, {})) watch(*next);
    }
  }

  static void complete(task& done, agenda& todo) {
    work finished; // Destroyed once the mutex is free, as the last owner of a channel may be.
    const std::scoped_lock lock{graph().mutex};
    std::swap(finished, done.work_);
    advance(done, stage::complete);
    for (auto* waiting : {&done.after_start_, &done.after_completion_})
      for (auto& next : std::exchange(*waiting, {})) unblock(std::move(next), todo);
  }

  /// Returns the task's channel if it is in flight on one.
  static std::shared_ptr<channel> sleep_until(task& awaited, stage wanted) {
    std::unique_lock lock{graph().mutex};
    while (awaited.stage_ < wanted) {
      awaited.has_sleeper_ = true;
      graph().changed.wait(lock);
    }
    return awaited.work_.channel;
  }

  static void wait(task& awaited) {
    if (awaited.is_complete() || &awaited == concluding) return;
    if (const auto owner = sleep_until(awaited, stage::started)) {
      // One sleep covers all the tasks before this one. An error is collected as it is retired.
      std::ignore = outcome_of([&] { awaited.last_event_->wait(); });
      retire_through(*owner, awaited.position_);
    }
    if (!awaited.is_complete()) sleep_until(awaited, stage::complete);
  }

  static event_command_status status(task& subject) {
    if (subject.command && !subject.command->adopted.empty() &&
        have_ended(subject.command->adopted))
      wait(subject);
    if (subject.stage_ == stage::held) return event_command_status::submitted;
    if (subject.is_complete()) return event_command_status::complete;
    if (!subject.last_event_) return event_command_status::running;
    const auto reported = poll(*subject.last_event_);
    if (reported == event_command_status::complete) wait(subject);
    return reported;
  }

  static backend::timestamps times(task& subject) {
    wait(subject);
    if (!subject.last_event_) return subject.host_times_;
    return {subject.first_event_->times().start, subject.last_event_->times().end};
  }

  static std::uint64_t start_time(task& subject) {
    sleep_until(subject, stage::started);
    return subject.last_event_ ? times(subject).start : subject.host_times_.start;
  }

  static void retire_through(channel& owner, std::uint64_t position) {
    const auto is_due = [&](const task& first) { return first.position_ <= position; };
    agenda todo;
    while (const auto first = take_first_if(owner, is_due)) {
      retire(*first, todo);
      run(todo);
    }
  }

private:
  static bool share_context(const task& one, const task& other) {
    return one.work_.channel && other.work_.channel &&
           one.work_.channel->context == other.work_.channel->context;
  }

  static void leave_to_driver(const task& earlier, task& next) {
    if (earlier.work_.channel != next.work_.channel)
      next.driver_waits_.push_back(earlier.last_event_);
  }

  static void unblock(task_ptr next, agenda& todo) {
    if (--next->blockers_ == 0) todo.to_start.push_back(std::move(next));
  }

  static void advance(task& subject, stage next) {
    subject.stage_.store(next, std::memory_order_release);
    if (std::exchange(subject.has_sleeper_, false)) graph().changed.notify_all();
  }

  static void report(const task& failed, std::exception_ptr error) {
    if (!error) return;
    if (failed.errors) return failed.errors->add(std::move(error));
    print_error(error);
  }

  static void start(const task_ptr& next, agenda& todo) {
    ++graph().starts;
    if (next->work_.channel) return start_on_channel(next, todo);
    host_pool::post([next] { run_on_host(*next); });
  }

  static void run_on_host(task& subject) {
    {
      const std::scoped_lock lock{graph().mutex};
      if (active_monitor != nullptr) active_monitor->host_task_begins(subject);
      subject.host_times_.start = now();
      advance(subject, stage::started);
    }
    report(subject, outcome_of(subject.work_.host_action));
    subject.host_times_.end = now();
    if (active_monitor != nullptr) active_monitor->host_task_ends();
    concluding = &subject;
    subject.work_.host_action = nullptr;
    subject.work_.resources.clear();
    concluding = nullptr;
    agenda todo;
    complete(subject, todo);
    run(todo);
  }

  static void start_on_channel(const task_ptr& next, agenda& todo) {
    const auto owner = next->work_.channel;
    const auto waits = std::exchange(next->driver_waits_, {});
    {
      const std::scoped_lock lock{owner->mutex_};
      give_steps(*next, *owner->driver_, waits);
      if (next->last_event_) {
        next->position_ = ++owner->given_;
        owner->in_flight_.push_back(next);
      }
    }
    if (!next->last_event_) return abandon(next, *owner, waits);

    {
      const std::scoped_lock lock{graph().mutex};
      if (!next->is_complete()) announce_start(next, todo); // Another thread may have retired it.
    }
    const auto has_ended = [&](const task& first) {
      return owner->in_flight_.size() > polling_threshold &&
             poll(*first.last_event_) == event_command_status::complete;
    };
    while (const auto first = take_first_if(*owner, has_ended)) retire(*first, todo);
  }

  static void announce_start(const task_ptr& subject, agenda& todo) {
    advance(*subject, stage::started);
    for (auto& next : std::exchange(subject->after_start_, {})) {
      leave_to_driver(*subject, *next);
      unblock(std::move(next), todo);
    }
    if (subject->watched_) todo.to_watch.push_back(subject);
  }

  /// A task with no step, or whose first step is refused, still keeps its place in the order.
  static void give_steps(task& subject, backend::channel& driver, backend::wait_list waits) {
    if (active_monitor != nullptr) active_monitor->issuing(subject);
    report(subject, outcome_of([&] {
             for (const auto& next : subject.work_.steps) {
               subject.last_event_ =
                   give(driver, next, subject.last_event_ ? backend::wait_list{} : waits);
               if (!subject.first_event_) subject.first_event_ = subject.last_event_;
             }
           }));
    report(subject, outcome_of([&] {
             if (!subject.last_event_)
               subject.first_event_ = subject.last_event_ = driver.marker(waits);
             driver.flush();
           }));
  }

  /// The channel took not even a marker. The task completes when all that it was to follow has
  /// ended.
  static void abandon(const task_ptr& failed, channel& owner,
                      std::vector<backend::event_ptr> waits) {
    {
      const std::scoped_lock lock{owner.mutex_};
      if (!owner.in_flight_.empty()) waits.push_back(owner.in_flight_.back()->last_event_);
    }
    host_pool::post([failed, waits = std::move(waits)] {
      for (const auto& earlier : waits) std::ignore = outcome_of([&] { earlier->wait(); });
      agenda todo;
      complete(*failed, todo);
      run(todo);
    });
  }

  /// Whoever takes a task out of its channel retires it.
  static task_ptr take_first_if(channel& owner, const auto& condition) {
    const std::scoped_lock lock{owner.mutex_};
    if (owner.in_flight_.empty() || !condition(*owner.in_flight_.front())) return nullptr;
    auto first = std::move(owner.in_flight_.front());
    owner.in_flight_.pop_front();
    return first;
  }

  static void retire(task& subject, agenda& todo) {
    report(subject, outcome_of([&] { subject.last_event_->wait(); }));
    subject.work_.resources.clear();
    complete(subject, todo);
  }

  /// A channel has at most one watcher, which retires its tasks in order.
  static void watch(task& subject) {
    const auto owner = sleep_until(subject, stage::started);
    if (!owner) return;
    {
      const std::scoped_lock lock{owner->mutex_};
      owner->watched_until_ = std::max(owner->watched_until_, subject.position_);
      if (std::exchange(owner->has_watcher_, true)) return;
    }
    host_pool::post([owner] {
      for (std::uint64_t reached = 0;; retire_through(*owner, reached)) {
        const std::scoped_lock lock{owner->mutex_};
        owner->has_watcher_ =
            std::exchange(reached, owner->watched_until_) != owner->watched_until_;
        if (!owner->has_watcher_) return;
      }
    });
  }
};

graph_edit::graph_edit() : lock_(graph().mutex) { open_edit = this; }

graph_edit::~graph_edit() {
  open_edit = nullptr;
  lock_.unlock();
  scheduler::run(agenda_);
}

void graph_edit::add(const task_ptr& next, const task_list& dependencies) {
  if (active_monitor != nullptr) active_monitor->added(*next, dependencies);
  scheduler::link(next, dependencies, agenda_);
}

void graph_edit::watch(const task_ptr& unattended) {
  scheduler::request_watch(unattended, agenda_);
}

void graph_edit::dispose(std::shared_ptr<const void> object) {
  if (open_edit != nullptr) open_edit->disposed_.push_back(std::move(object));
}

void release(const task_ptr& hold) {
  if (active_monitor != nullptr) active_monitor->releasing(*hold);
  agenda todo;
  scheduler::complete(*hold, todo);
  scheduler::run(todo);
}

void wait(const task_ptr& awaited) {
  if (active_monitor != nullptr) active_monitor->waiting(*awaited);
  scheduler::wait(*awaited);
  if (active_monitor != nullptr) active_monitor->synchronised(*awaited);
}

void wait(const task_list& awaited) {
  // The latest task is likely to end last, so that waiting for it first takes a single sleep.
  for (auto next = awaited.rbegin(); next != awaited.rend(); ++next) wait(*next);
}

void wait_until_started(const task_ptr& awaited) {
  scheduler::sleep_until(*awaited, stage::started);
}

event_command_status status(const task_ptr& subject) {
  const auto reached = scheduler::status(*subject);
  if (active_monitor != nullptr && reached == event_command_status::complete)
    active_monitor->synchronised(*subject);
  return reached;
}

bool may_forget(const task_ptr& subject) {
  return subject->is_complete() &&
         (active_monitor == nullptr || active_monitor->may_forget(*subject));
}

bool have_ended(backend::wait_list events) {
  return std::ranges::all_of(events, [](const backend::event_ptr& event) {
    return poll(*event) == event_command_status::complete;
  });
}

backend::timestamps times(const task_ptr& subject) { return scheduler::times(*subject); }

std::uint64_t start_time(const task_ptr& subject) { return scheduler::start_time(*subject); }

void drain() {
  for (std::uint64_t seen = 0; std::exchange(seen, graph().starts) != graph().starts;) {
    for (const auto& next : channel::all()) scheduler::retire_through(*next, UINT64_MAX);
    host_pool::wait_until_idle();
  }
}

void append_pruning(task_list& tasks, task_ptr next) {
  if (tasks.size() == tasks.capacity()) {
    std::erase_if(tasks, may_forget);
    tasks.reserve(2 * tasks.size());
  }
  tasks.push_back(std::move(next));
}

} // namespace refsycl::core
