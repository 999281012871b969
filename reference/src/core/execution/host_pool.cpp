#include "core/execution/host_pool.hpp"

#include <sycl/exception.hpp>

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <system_error>
#include <thread>

namespace refsycl::core::host_pool {
namespace {

constexpr std::chrono::seconds idle_lifetime{5};

constinit thread_local bool on_pool_thread = false;

/// A thread that takes a job first makes sure that another is free for the jobs behind it. So a
/// burst of short jobs starts few threads, and a blocked job delays none.
class pool {
public:
  void post(std::function<void()> job) {
    const std::scoped_lock lock{mutex_};
    jobs_.push_back(std::move(job));
    try {
      summon();
    } catch (const std::system_error& error) {
      jobs_.pop_back();
      // @clause{command-no-thread}
      throw sycl::exception{sycl::errc::runtime,
                            std::string{"no thread can be started for a host task: "} +
                                error.what()};
    }
  }

  void wait_until_idle() {
    std::unique_lock lock{mutex_};
    idle_.wait(lock, [&] { return jobs_.empty() && busy_ == 0; });
  }

private:
  void summon() {
    if (free_ != 0) return work_.notify_one();
    try {
      std::thread{[this] { serve(); }}.detach();
      ++free_;
    } catch (const std::system_error&) {
      if (busy_ == 0) throw; // Otherwise a busy thread comes back for the job.
    }
  }

  void serve() {
    on_pool_thread = true;
    std::unique_lock lock{mutex_};
    while (work_.wait_for(lock, idle_lifetime, [&] { return !jobs_.empty(); })) {
      auto job = std::move(jobs_.front());
      jobs_.pop_front();
      --free_;
      ++busy_;
      if (!jobs_.empty()) summon();
      lock.unlock();
      job();
      job = nullptr;
      lock.lock();
      ++free_;
      if (--busy_ == 0) idle_.notify_all();
    }
    --free_;
  }

  std::mutex mutex_;
  std::condition_variable work_, idle_;
  std::deque<std::function<void()>> jobs_;
  std::size_t free_ = 0, busy_ = 0;
};

pool& instance() {
  static auto* const the_pool = new pool;
  return *the_pool;
}

} // namespace

void post(std::function<void()> job) { instance().post(std::move(job)); }

void wait_until_idle() {
  if (!on_pool_thread) instance().wait_until_idle();
}

} // namespace refsycl::core::host_pool
