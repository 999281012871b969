#pragma once

// What happened in the process, as plain data. The writers know nothing else of the runtime.

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace refsycl::trace {

/// Of the timeline and of the graph. A change that only adds keeps it.
inline constexpr int format_version = 1;

enum class category : std::uint8_t {
  kernel,
  host_task,
  command,  ///< Any other command of the program's, such as a copy or a barrier.
  transfer, ///< A copy that a buffer caused.
  build,
  wait,
  access,  ///< The host has a buffer, and commands wait for it.
  runtime, ///< Any other task that the runtime added.
};

enum class outcome : std::uint8_t { unfinished, done, failed, cancelled };

/// One stretch of time. Each text is printable UTF-8, and is empty where it does not apply.
struct entry {
  category kind;
  std::string_view name;
  std::string_view source{}; ///< FILE:LINE.
  std::string_view queue{};
  std::string_view track{}; ///< A queue or a thread. Empty until a thread has run a host task.
  std::string_view buffer{}, from{}, to{}, why{};
  std::uint64_t bytes = 0;

  /// Nanoseconds on the clock of `now`.
  std::uint64_t added = 0, start = 0, end = 0;
  bool is_estimate = false; ///< The device gave no times, so these are bounds that the host saw.
  outcome result = outcome::unfinished;

  std::size_t id = 0;               ///< Its index in the record.
  std::vector<std::size_t> after{}; ///< The entries that it depends on, which all come before it.

  bool has_times() const { return result != outcome::unfinished; }
};

struct record {
  std::string program;
  int process = 0;
  std::uint64_t origin = 0; ///< When the recording began.
  std::deque<entry> entries;
};

std::string_view name_of(category kind);
std::string_view name_of(outcome result);

/// Mends what the conversion of a device's clock may have reordered: moves each entry behind its
/// dependencies. It also gives each a moment that is strictly inside it, for arrows to point at.
void settle(record& whole);

} // namespace refsycl::trace
