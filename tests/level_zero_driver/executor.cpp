#include "executor.hpp"

#include "entry.hpp"

#include <chrono>
#include <condition_variable>
#include <random>
#include <thread>
#include <utility>

namespace software_driver {
namespace {

struct started_command {
  std::shared_ptr<stream> source;
  command work;
};

struct executor {
  std::condition_variable_any work_arrived, host_waits, finished;
  std::vector<std::shared_ptr<stream>> streams; ///< Those with commands that have not started.
  std::vector<started_command> started;
  std::mt19937_64 generator; // NOLINT(bugprone-random-generator-seed): see set_seed
  int waiting_hosts = 0;
  bool has_thread = false;
  bool lost = false;

  void start_what_can();
  void finish_one();
  void run();
};

bool can_start_next(const stream& source) {
  if (source.waiting.empty() || source.blocked) return false;
  const auto& next = source.waiting.front();
  return (!next.waits_for_earlier || source.running == 0) &&
         std::ranges::all_of(next.waits, &event::signalled);
}

void executor::start_what_can() {
  for (const auto& source : streams) {
    while (can_start_next(*source)) {
      source->blocked = source->waiting.front().blocks_later;
      ++source->running;
      started.push_back({source, std::move(source->waiting.front())});
      source->waiting.pop_front();
    }
  }
  std::erase_if(streams, [](const auto& source) { return source->waiting.empty(); });
}

void executor::finish_one() {
  std::swap(started[generator() % started.size()], started.back());
  const auto [source, work] = std::move(started.back());
  started.pop_back();

  // Level Zero leaves the duration of a bare signal undefined, so it is absurd here.
  ze_kernel_timestamp_data_t stamps{1, 0};
  if (work.effect) {
    stamps.kernelStart = kernel_counter.read();
    try {
      const unlocked while_it_runs;
      work.effect();
    } catch (const refusal& refused) {
      report_breach("on the device", refused.rule);
      lost = true;
    }
    stamps.kernelEnd = kernel_counter.read();
  }

  if (work.signal) {
    work.signal->stamps = stamps;
    work.signal->signalled = true;
    work.signal->will_be_signalled = false;
  }
  for (const auto& used : work.uses) --used->users;
  --source->running;
  if (work.blocks_later) source->blocked = false;
  finished.notify_all();
}

void executor::run() {
  std::unique_lock lock{driver_mutex()};
  for (;;) {
    work_arrived.wait(lock, [&] {
      start_what_can();
      return !started.empty();
    });
    // Dawdle while nobody waits: commands pile up to be reordered, and a missing wait shows.
    host_waits.wait_for(lock, std::chrono::microseconds{500}, [&] { return waiting_hosts != 0; });
    for (start_what_can(); !started.empty(); start_what_can()) finish_one();
  }
}

} // namespace

void submit(const std::shared_ptr<stream>& to, command work) {
  auto& self = immortal<executor>();
  if (!std::exchange(self.has_thread, true)) std::thread{&executor::run, &self}.detach();
  if (work.signal) {
    // Level Zero allows this, but then nothing waits for the second command.
    require(!work.signal->signalled && !work.signal->will_be_signalled,
            "an event must be reset before it is signalled again",
            ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT);
    work.signal->will_be_signalled = true;
    work.signal->follows_host_write = work.writes_host_memory;
  }
  work.uses.push_back(to);
  for (const auto& used : work.uses) ++used->users;
  if (to->waiting.empty()) self.streams.push_back(to);
  to->waiting.push_back(std::move(work));
  self.work_arrived.notify_one();
}

ze_result_t wait_until(const std::function<bool()>& done, std::uint64_t timeout) {
  auto& self = immortal<executor>();
  if (timeout != 0 && !done()) {
    ++self.waiting_hosts;
    self.host_waits.notify_one();
    constexpr std::uint64_t a_year = std::chrono::nanoseconds{std::chrono::years{1}}.count();
    self.finished.wait_for(driver_mutex(), std::chrono::nanoseconds{std::min(timeout, a_year)},
                           done);
    --self.waiting_hosts;
  }
  if (self.lost) return ZE_RESULT_ERROR_DEVICE_LOST;
  return done() ? ZE_RESULT_SUCCESS : ZE_RESULT_NOT_READY;
}

void notify_progress() {
  immortal<executor>().work_arrived.notify_one();
  immortal<executor>().finished.notify_all();
}

void set_seed(std::uint64_t seed) { immortal<executor>().generator.seed(seed); }

} // namespace software_driver
