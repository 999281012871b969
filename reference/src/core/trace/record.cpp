#include "core/trace/record.hpp"

#include <algorithm>

namespace refsycl::trace {

std::string_view name_of(category kind) {
  constexpr const char* names[] = {"kernel", "host_task", "command", "transfer",
                                   "build",  "wait",      "access",  "runtime"};
  return names[static_cast<int>(kind)];
}

std::string_view name_of(outcome result) {
  constexpr const char* names[] = {"unfinished", "done", "failed", "cancelled"};
  return names[static_cast<int>(result)];
}

void settle(record& whole) {
  for (entry& next : whole.entries) {
    if (!next.has_times()) continue;
    const std::uint64_t length = std::max(next.end, next.start + 2) - next.start;
    for (const std::size_t earlier : next.after)
      next.start = std::max(next.start, whole.entries[earlier].end);
    next.end = next.is_estimate ? std::max(next.end, next.start + 2) : next.start + length;
  }
}

} // namespace refsycl::trace
