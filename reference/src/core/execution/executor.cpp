#include "core/execution/executor.hpp"

#include "core/execution/channel.hpp"
#include "core/execution/host_pool.hpp"
#include "core/observer.hpp"
#include "core/trace/hooks.hpp"

#include <algorithm>

namespace refsycl::core {
namespace {

using graph::stage;

/// A channel with more tasks than this in flight is polled at each submission, which keeps the
/// memory of a program that never waits bounded.
constexpr std::size_t polling_threshold = 8;

/// Whether a task has been started since `drain` last looked.
constinit std::atomic<bool> has_started{false};

/// The agenda whose disposals this thread is carrying out.
constinit thread_local agenda* disposing = nullptr;

std::exception_ptr outcome_of(const auto& action) noexcept {
  try {
    action();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

/// For a job that only waits for a device: with no thread to be had, blocking beats hanging.
void post_or_run(const std::function<void()>& job) {
  if (outcome_of([&] { host_pool::post(job); })) job();
}

// @clause{api-on-every-backend} @clause{model-backend-generic}
backend::event_ptr give(backend::channel& driver, const step& next, backend::wait_list waits) {
  if (const auto* copy = std::get_if<copy_step>(&next))
    return driver.copy(copy->to, copy->from, copy->bytes, waits);
  if (const auto* rows = std::get_if<backend::strided_copy>(&next))
    return driver.copy_rows(*rows, waits);
  if (const auto* fill = std::get_if<fill_step>(&next))
    return driver.fill(fill->to, fill->pattern, fill->bytes, waits);
  if (const auto* hint = std::get_if<backend::memory_hint>(&next)) return driver.hint(*hint, waits);
  // @clause{event-status-running}
  return driver.launch(std::get<backend::launch>(next), waits);
}

} // namespace

// @clause{async-error-not-before-asked} @clause{async-error-held-by-queue}
// @clause{model-error-kinds} @clause{queue-submit-errors}
void executor::report(task& subject, const std::exception_ptr& error) {
  // @clause{backend-failed-transfer}
  if (!error || !subject.errors) return;
  subject.has_reported_ = true;
  subject.errors->add(error);
}

std::exception_ptr executor::attempt(task& subject, const auto& action) {
  std::exception_ptr error = outcome_of(action);
  report(subject, error);
  return error;
}

void executor::announce(task& subject, locked_graph& graph) {
  if (!subject.has_sleeper_.load(std::memory_order_relaxed)) return;
  subject.has_sleeper_ = false;
  graph.wake_sleepers();
}

// Loops rather than recursion, so that a chain of any length takes no stack. That goes for a
// destructor that waits, too: what it retires is disposed of after it has returned.
void executor::run(agenda& todo) noexcept {
  while (!todo.start.empty() || !todo.watch.empty()) {
    for (const launch& next : todo.start.take()) start(next, todo);
    // @clause{khr-queue-flush-progress}
    for (const task_ptr& next : todo.watch.take()) watch(*next);
  }
  if (disposing != nullptr) {
    std::ranges::move(todo.dispose, std::back_inserter(disposing->dispose));
  } else {
    disposing = &todo;
    for (std::size_t next = 0; next < todo.dispose.size(); ++next)
      dispose(*todo.dispose[next], todo);
    disposing = nullptr;
  }
  todo.dispose.clear();
  todo.garbage.clear();
}

bool executor::is_disposing() { return disposing != nullptr; }

void executor::start(const launch& next, agenda& todo) {
  has_started.store(true, std::memory_order_release);
  const task_ptr& subject = next.task;
  subject->was_cancelled_ = next.is_cancelled;
  if (subject->work_.channel) return start_on_channel(next, todo);
  if (next.is_cancelled) return end(subject, nullptr, todo);
  // @clause{command-no-thread} @clause{host-task-runs-once}
  if (const auto error =
          attempt(*subject, [&] { host_pool::post([subject] { run_on_host(subject); }); }))
    end(subject, error, todo);
}

// @clause{event-status-host-task} @clause{host-task-completes-on-return}
// @clause{host-task-exception}
void executor::run_on_host(const task_ptr& subject) {
  agenda todo;
  {
    locked_graph graph{todo};
    // @clause{host-task-captured-handles}
    the_observer().host_task_begins(*subject);
    // @clause{event-profiling-order}
    subject->host_times_.start = now();
    graph.started(subject);
    // @clause{event-profiling-early}
    announce(*subject, graph);
  }
  // @clause{host-task-runs-once} @clause{host-task-exception}
  const auto error = attempt(*subject, subject->work_.host_action);
  // @clause{event-profiling-early}
  subject->host_times_.end = now();
  // @clause{host-task-captured-handles}
  the_observer().host_task_ends();
  end(subject, error, todo);
  run(todo);
}

// A failure here is the driver's, and meets the next command too. @clause{cuda-wait-alone}
void executor::set_apart_if_awaited(task& latest) {
  if (latest.may_be_awaited_alone())
    std::ignore = outcome_of([&] { latest.last_event_->set_apart(); });
}

void executor::start_on_channel(const launch& next, agenda& todo) {
  const task_ptr& subject = next.task;
  channel& owner = *subject->work_.channel;
  std::vector<backend::event_ptr> waits;
  waits.reserve(next.after.size());
  for (const task_ptr& earlier : next.after) waits.push_back(earlier->last_event_);
  const auto has_ended = [&](const task& first) {
    return owner.given_ - first.position_ >= polling_threshold &&
           first.last_event_->is_known_to_be_over();
  };
  task_ptr oldest;
  // Once it is unlocked, another thread may retire the task, and with that end the channel.
  std::shared_ptr<channel> with_more_ended;
  {
    const std::scoped_lock lock{owner.mutex_};
    if (!owner.in_flight_.empty()) set_apart_if_awaited(*owner.in_flight_.back());
    issue(*subject, *owner.driver_, waits, next.is_cancelled);
    if (subject->last_event_) {
      subject->position_ = ++owner.given_;
      owner.in_flight_.push_back(subject);
      oldest = owner.take_first_under_lock(has_ended);
      if (oldest && has_ended(*owner.in_flight_.front())) with_more_ended = subject->work_.channel;
    }
  }
  if (!subject->last_event_) return abandon(subject, owner, std::move(waits));

  const std::exception_ptr failure = oldest ? collect(*oldest) : nullptr;
  {
    locked_graph graph{todo};
    graph.failed(*subject, subject->refusal_);
    graph.started(subject);
    announce(*subject, graph);
    if (oldest) tell_ended(std::move(oldest), failure, graph, todo);
  }
  if (!with_more_ended) return;
  while (auto first = owner.take_first_if(has_ended)) retire(std::move(first), todo);
}

// A task that has no step, is cancelled, or has its first step refused keeps its place in the
// order.
// @clause{backend-command-error}
void executor::issue(task& subject, backend::channel& driver, backend::wait_list waits,
                     bool is_cancelled) {
  the_observer().issuing(subject);
  // @clause{backend-failed-transfer}
  if (!is_cancelled)
    subject.refusal_ = attempt(subject, [&] {
      for (const step& next : subject.work_.steps) {
        // @clause{event-profiling-order}
        if (!subject.first_event_) subject.first_event_ = subject.last_event_;
        // @clause{handler-depends-on}
        subject.last_event_ =
            give(driver, next, subject.last_event_ ? backend::wait_list{} : waits);
      }
      // @clause{stream-output-on-completion}
      subject.was_issued_ = true;
    });
  const auto error = attempt(subject, [&] {
    // @clause{handler-no-command}
    if (!subject.last_event_) subject.last_event_ = driver.marker(waits);
    driver.flush();
  });
  // @clause{backend-failed-transfer}
  if (!subject.refusal_) subject.refusal_ = error;
}

// The channel took not even a marker. The task ends when all that it was to follow has.
void executor::abandon(const task_ptr& refused, channel& owner,
                       std::vector<backend::event_ptr> waits) {
  if (const task_ptr latest = owner.latest()) waits.push_back(latest->last_event_);
  post_or_run([refused, waits = std::move(waits)] {
    for (const auto& earlier : waits) std::ignore = outcome_of([&] { earlier->wait(); });
    finish(refused, refused->refusal_);
  });
}

// A channel has at most one watcher, which retires its tasks in order.
void executor::watch(task& subject) {
  std::shared_ptr<channel> owner;
  {
    agenda none;
    const locked_graph graph{none};
    if (subject.has_reached(stage::ended)) return;
    owner = subject.work_.channel;
  }
  {
    const std::scoped_lock lock{owner->mutex_};
    owner->watched_until_ = std::max(owner->watched_until_, subject.position_);
    if (std::exchange(owner->has_watcher_, true)) return;
  }
  post_or_run([owner] {
    for (std::uint64_t reached = 0;; retire_through(*owner, reached)) {
      const std::scoped_lock lock{owner->mutex_};
      owner->has_watcher_ = std::exchange(reached, owner->watched_until_) != owner->watched_until_;
      if (!owner->has_watcher_) return;
    }
  });
}

void executor::retire_through(channel& owner, std::uint64_t position) {
  const auto is_due = [&](const task& first) { return first.position_ <= position; };
  agenda todo;
  while (const auto first = owner.take_first_if(is_due)) {
    retire(first, todo);
    run(todo);
    if (first->position_ == position) return;
  }
}

std::exception_ptr executor::collect(task& subject) {
  const auto error = attempt(subject, [&] {
    subject.last_event_->wait();
    if (subject.was_issued_)
      for (const auto& verdict : subject.work_.verdicts) verdict();
  });
  if (trace::is_on()) trace::ended(subject, subject.refusal_ || error);
  return subject.refusal_ ? subject.refusal_ : error;
}

void executor::retire(task_ptr subject, agenda& todo) {
  const std::exception_ptr failure = collect(*subject);
  locked_graph graph{todo};
  tell_ended(std::move(subject), failure, graph, todo);
}

void executor::finish(const task_ptr& subject, const std::exception_ptr& failure) {
  agenda todo;
  end(subject, failure, todo);
  run(todo);
}

void executor::end(const task_ptr& subject, const std::exception_ptr& failure, agenda& todo) {
  if (trace::is_on()) trace::ended(*subject, failure != nullptr);
  locked_graph graph{todo};
  tell_ended(subject, failure, graph, todo);
}

// @clause{host-task-failed-dependents}
void executor::tell_ended(task_ptr subject, const std::exception_ptr& failure, locked_graph& graph,
                          const agenda& todo) {
  const std::size_t known = todo.dispose.size();
  // @clause{backend-failed-transfer}
  graph.failed(*subject, failure);
  announce(*subject, graph); // A sleeper looks only once it has the mutex.
  graph.ended(std::move(subject));
  for (const task_ptr& done : std::span{todo.dispose}.subspan(known)) announce(*done, graph);
}

// @clause{command-objects-destroyed}
void executor::dispose(task& subject, agenda& todo) {
  // @clause{backend-failed-transfer} @clause{backend-command-error}
  if (!subject.has_reported_) report(subject, subject.failure()); // That of a task that it needed.
  the_observer().disposal_begins();
  {
    const work finished = std::move(subject.work_);
    subject.work_.host_action = nullptr;
  }
  the_observer().disposal_ends();
  locked_graph::disposed(subject);
  if (subject.has_sleeper_.exchange(false)) locked_graph{todo}.wake_sleepers();
}

void executor::drain() {
  while (has_started.exchange(false)) {
    for (const auto& next : channel::all()) retire_through(*next, UINT64_MAX);
    host_pool::wait_until_idle();
  }
}

} // namespace refsycl::core
