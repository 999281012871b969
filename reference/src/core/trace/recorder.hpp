#pragma once

// The process's one record, from the first use of a device until exit.

#include "core/trace/record.hpp"
#include "core/trace/text.hpp"

#include <mutex>

namespace refsycl::trace {

/// Access to the record. Its mutex may be taken with any other held, so nothing may be called
/// meanwhile that takes another.
class locked_record {
public:
  locked_record();

  /// Appends an entry that is added now. It keeps its address for ever.
  entry& add(category kind, std::string_view name);

  /// The parts as one printable text, which lasts for ever.
  std::string_view keep(text_parts parts);

  /// The track of the calling thread.
  std::string_view this_thread();

private:
  std::scoped_lock<std::mutex> lock_;
};

} // namespace refsycl::trace
