#pragma once

// Tests of ordering that do not depend on which command happens to be faster.

#include <sycl/sycl.hpp>

#include <atomic>
#include <ctime>
#include <memory>

namespace support {

/// Keeps host tasks from completing until it is opened.
///
/// A gate opens when it is destroyed, so that a failed assertion cannot hang the test. Declare it
/// after the buffers that its tasks use: their destructors wait for those tasks.
class gate {
public:
  gate() = default;
  gate(const gate&) = delete;
  gate& operator=(const gate&) = delete;
  ~gate() { open(); }

  /// A function that returns once the gate is open. It may outlive the gate.
  auto waiter() const {
    return [is_open = is_open_] { is_open->wait(false); };
  }

  /// Submits a host task that completes once the gate is open.
  sycl::event hold(sycl::queue& queue) const {
    return queue.submit([&](sycl::handler& cgh) { cgh.host_task(waiter()); });
  }

  /// The same, with a requirement on a buffer. `mode` is a tag such as `read_only_host_task`.
  template <typename Buffer, typename Tag>
  sycl::event hold(sycl::queue& queue, Buffer& buffer, Tag mode) const {
    return queue.submit([&](sycl::handler& cgh) {
      [[maybe_unused]] const sycl::accessor requirement(buffer, cgh, mode);
      cgh.host_task(waiter());
    });
  }

  void open() {
    is_open_->store(true);
    is_open_->notify_all();
  }

  bool is_open() const { return is_open_->load(); }

private:
  std::shared_ptr<std::atomic<bool>> is_open_ = std::make_shared<std::atomic<bool>>(false);
};

/// Gives a command that wrongly runs early the time to do so. No correct result depends on it.
inline void let_others_run() {
  constexpr std::timespec twenty_milliseconds{.tv_sec = 0, .tv_nsec = 20'000'000};
  nanosleep(&twenty_milliseconds, nullptr);
}

inline bool is_complete(const sycl::event& event) {
  return event.get_info<sycl::info::event::command_execution_status>() ==
         sycl::info::event_command_status::complete;
}

/// Whether `condition()` becomes true within a time that only a hang would take.
template <typename Condition>
bool eventually(Condition condition) {
  for (int attempt = 0; attempt < 1500 && !condition(); ++attempt) let_others_run();
  return condition();
}

/// Whether a command completes with no thread waiting for it.
inline bool completes(const sycl::event& event) {
  return eventually([&] { return is_complete(event); });
}

/// Whether a command is still incomplete after it has had the time to run.
inline bool stays_pending(const sycl::event& event) {
  let_others_run();
  return !is_complete(event);
}

} // namespace support
