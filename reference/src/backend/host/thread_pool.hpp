#pragma once

#include "backend/interface.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>

namespace refsycl::backend::host {

/// A command of the host device: a number of units of work, which threads take in chunks.
class command : public event {
public:
  /// No chunk has fewer than `grain` units, except the last.
  explicit command(std::size_t units, std::size_t grain = 1);

  sycl::info::event_command_status poll() final;
  void wait() final;
  timestamps times() final { return times_; }

private:
  friend class thread_pool;
  using status = sycl::info::event_command_status;

  /// Does the units [first, last). Called from several threads at once.
  virtual void run(std::size_t first, std::size_t last) = 0;

  /// Runs chunks until none is left. Gives what one of them threw.
  std::exception_ptr run_chunks() noexcept;
  bool is_complete() const { return status_.load(std::memory_order_acquire) == status::complete; }

  const std::size_t units_, chunk_size_, chunks_;
  std::atomic<std::size_t> next_chunk_ = 0;
  std::atomic<status> status_ = status::submitted;

  // Guarded by the pool's mutex until the command is complete.
  std::uint64_t channel_ = 0;
  std::size_t unmet_ = 0;   // Commands that must finish first.
  std::size_t seats_ = 0;   // Threads that may still join.
  std::size_t threads_ = 0; // Threads that are at work on it.
  bool profiled_ = false, has_sleeper_ = false;
  std::vector<std::shared_ptr<command>> dependents_;
  std::exception_ptr failure_;
  timestamps times_;
};

/// The threads of the host device. They start at the first command and never stop.
class thread_pool {
public:
  /// Never destroyed, so that commands can run during static destruction.
  static thread_pool& instance();

  struct ordering {
    std::uint64_t channel;
    command* previous; ///< In the channel; null for its first.
    wait_list waits;
    bool profiled;
  };
  void submit(const std::shared_ptr<command>& work, const ordering& order);

  /// Blocks until `awaited` is complete. Meanwhile the caller works on it and on the commands
  /// before it in its channel, but on no others: one of those might in turn be waiting for the
  /// caller.
  void wait(command& awaited);

private:
  using lock = std::unique_lock<std::mutex>;

  void start_workers();
  [[noreturn]] void work();
  void rest(lock& held);
  void take_part(lock& held, std::shared_ptr<command> work);
  void make_ready(std::shared_ptr<command> work);
  void close_seats(command& work, std::size_t count);
  void finish(command& work);
  void wake_workers();

  std::mutex mutex_;
  std::condition_variable work_arrived_, command_finished_;
  std::deque<std::shared_ptr<command>> ready_; // Those with a free seat; one for a channel at most.
  std::size_t workers_ = 0, spinning_ = 0, sleeping_ = 0, waking_ = 0;
  /// The sum of the free seats. Idle workers poll it without the mutex, so it has its own cache
  /// line.
  alignas(64) std::atomic<std::size_t> seats_ = 0;
};

} // namespace refsycl::backend::host
