#include "host/thread_pool.hpp"

#include "host_execution/settings.hpp"

#include <algorithm>
#include <chrono>
#include <system_error>
#include <thread>
#include <utility>

namespace refsycl::backend::host {
namespace {

using host_execution::current_settings;
using clock = std::chrono::steady_clock;

/// Enough that a thread which starts late or meets slow work-items delays the rest little.
constexpr std::size_t chunks_per_thread = 16;

/// About what it costs to sleep and be woken.
constexpr std::chrono::microseconds spin_time{30};

/// A lone seat is left for this many looks to a submitter that is about to wait, which spares both
/// threads a contest for the mutex.
constexpr int looks_at_one_seat = 2;

std::size_t divide_up(std::size_t count, std::size_t size) {
  return count / size + (count % size != 0 ? 1 : 0);
}

void relax() {
#if defined(__x86_64__) || defined(__i386__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("yield");
#endif
}

/// Whether `condition` came true within `spin_time`.
template <class Condition>
bool spin_until(const Condition& condition) {
  if (condition()) return true;
  const auto deadline = clock::now() + spin_time;
  do {
    for (int i = 0; i < 8; ++i) relax();
    if (condition()) return true;
  } while (clock::now() < deadline);
  return false;
}

/// The mutex is held for far less time than it takes to sleep on it.
void acquire(std::unique_lock<std::mutex>& lock) {
  if (!spin_until([&] { return lock.try_lock(); })) lock.lock();
}

} // namespace

command::command(std::size_t units, std::size_t grain)
    : units_(units), chunk_size_(std::max(
                         grain, divide_up(units, current_settings().threads * chunks_per_thread))),
      chunks_(divide_up(units, chunk_size_)) {}

sycl::info::event_command_status command::poll() {
  const status seen = status_.load(std::memory_order_acquire);
  if (seen == status::complete && failure_) std::rethrow_exception(failure_);
  return seen;
}

void command::wait() {
  if (!is_complete()) thread_pool::instance().wait(*this);
  if (failure_) std::rethrow_exception(failure_);
}

std::exception_ptr command::run_chunks() noexcept {
  try {
    for (std::size_t chunk = 0;
         (chunk = next_chunk_.fetch_add(1, std::memory_order_relaxed)) < chunks_;) {
      const std::size_t first = chunk * chunk_size_;
      run(first, first + std::min(chunk_size_, units_ - first));
    }
    return nullptr;
  } catch (...) {
    next_chunk_.store(chunks_, std::memory_order_relaxed);
    return std::current_exception();
  }
}

thread_pool& thread_pool::instance() {
  static thread_pool& pool = *new thread_pool;
  return pool;
}

// @clause{host-asynchronous}
void thread_pool::submit(const std::shared_ptr<command>& work, const ordering& order) {
  work->channel_ = order.channel;
  // @clause{event-profiling-order}
  work->profiled_ = order.profiled;
  // @clause{queue-in-order} @clause{handler-depends-on}
  const auto follow = [&](command* earlier) {
    if (earlier == nullptr || earlier->is_complete()) return;
    earlier->dependents_.push_back(work);
    ++work->unmet_;
  };

  lock held{mutex_, std::defer_lock};
  acquire(held);
  // @clause{host-threads-start-late}
  if (workers_ == 0) start_workers();
  // @clause{queue-in-order}
  follow(order.previous);
  // @clause{handler-depends-on}
  for (const event_ptr& earlier : order.waits) follow(static_cast<command*>(earlier.get()));
  // @clause{queue-in-order} @clause{handler-depends-on}
  if (work->unmet_ == 0) {
    make_ready(work);
    wake_workers();
  }
}

void thread_pool::wait(command& awaited) {
  lock held{mutex_, std::defer_lock};
  acquire(held);
  while (!awaited.is_complete()) {
    const auto next = std::ranges::find(ready_, awaited.channel_, &command::channel_);
    if (next == ready_.end()) break;
    take_part(held, *next);
  }
  wake_workers();
  held.unlock();

  if (spin_until([&] { return awaited.is_complete(); })) return;
  held.lock();
  awaited.has_sleeper_ = true;
  command_finished_.wait(held, [&] { return awaited.is_complete(); });
}

// @clause{host-threads}
void thread_pool::start_workers() {
  try {
    for (; workers_ < current_settings().threads; ++workers_)
      std::thread{[this] { work(); }}.detach();
  } catch (const std::system_error& error) {
    if (workers_ == 0) // Fewer than were asked for still get the work done.
      throw sycl::exception{sycl::errc::runtime,
                            std::string{"the host device cannot start a thread: "} + error.what()};
  }
}

void thread_pool::work() {
  lock held{mutex_};
  for (;;) {
    if (ready_.empty())
      rest(held);
    else
      take_part(held, ready_.front());
  }
}

void thread_pool::rest(lock& held) {
  // One processor is left to the thread that submits.
  if (spinning_ + 1 < workers_) {
    ++spinning_;
    held.unlock();
    int looks = 0;
    const bool saw_work = spin_until([&] {
      const std::size_t seats = seats_.load(std::memory_order_relaxed);
      looks = seats == 0 ? 0 : looks + 1;
      return seats > 1 || looks > looks_at_one_seat;
    });
    acquire(held);
    --spinning_;
    if (saw_work || !ready_.empty()) return;
  }
  ++sleeping_;
  work_arrived_.wait(held, [&] { return waking_ != 0; });
  --waking_;
}

void thread_pool::take_part(lock& held, std::shared_ptr<command> work) {
  if (work->threads_++ == 0) {
    if (work->profiled_) work->times_.start = now();
    work->status_.store(command::status::running, std::memory_order_relaxed);
  }
  close_seats(*work, 1);
  wake_workers();

  held.unlock();
  std::exception_ptr failure = work->run_chunks();
  acquire(held);

  if (!work->failure_) work->failure_ = std::move(failure);
  if (work->seats_ != 0) close_seats(*work, work->seats_);
  if (--work->threads_ == 0) finish(*work);
}

void thread_pool::make_ready(std::shared_ptr<command> work) {
  work->seats_ = std::clamp<std::size_t>(work->chunks_, 1, current_settings().threads);
  seats_.fetch_add(work->seats_, std::memory_order_relaxed);
  ready_.push_back(std::move(work));
}

void thread_pool::close_seats(command& work, std::size_t count) {
  seats_.fetch_sub(count, std::memory_order_relaxed);
  work.seats_ -= count;
  if (work.seats_ == 0)
    ready_.erase(
        std::ranges::find_if(ready_, [&](const auto& other) { return other.get() == &work; }));
}

// The caller goes on to take a seat or to wake the workers.
void thread_pool::finish(command& work) {
  if (work.profiled_) work.times_.end = now();
  work.status_.store(command::status::complete, std::memory_order_release);
  for (std::shared_ptr<command>& dependent : std::exchange(work.dependents_, {}))
    if (--dependent->unmet_ == 0) make_ready(std::move(dependent));
  if (work.has_sleeper_) command_finished_.notify_all();
}

void thread_pool::wake_workers() {
  while (sleeping_ != 0 && seats_.load(std::memory_order_relaxed) > spinning_ + waking_) {
    --sleeping_;
    ++waking_;
    work_arrived_.notify_one();
  }
}

} // namespace refsycl::backend::host
