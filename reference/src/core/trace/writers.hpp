#pragma once

// The three views of a settled record. docs/timeline.adoc describes each.

#include "core/trace/record.hpp"
#include "core/trace/text.hpp"

#include <cstdio>

namespace refsycl::trace {

/// Chrome's trace event format.
[[gnu::cold]] void write_timeline(const record& whole, std::FILE* out);

/// A table of the entries that are alike, the costliest first.
[[gnu::cold]] void write_summary(const record& whole, std::FILE* out);

/// The tasks and their dependencies, for Graphviz.
[[gnu::cold]] void write_graph(const record& whole, std::FILE* out);

/// A failure shows in `std::ferror`.
inline void put(std::FILE* out, text_parts parts) { std::fputs(joined(parts).c_str(), out); }

} // namespace refsycl::trace
