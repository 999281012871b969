#pragma once

#include <span>
#include <string_view>

namespace refsycl::check {

struct clause_text {
  std::string_view id, text;
};

/// The clauses that the runtime cites. The build generates the definition from the specification.
std::span<const clause_text> cited_clauses();

} // namespace refsycl::check
