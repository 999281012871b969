#pragma once

// The checks of one access to tracked memory. All functions need the checker's lock.

#include "check/memory/arena.hpp"
#include "check/report/report.hpp"

namespace refsycl::check {

struct access {
  enum class value_use : std::uint8_t {
    needed,  ///< A read of bytes that all lack a value is a breach.
    moved,   ///< A read for a copy, or an ordinary write.
    tainted, ///< A write of bytes that may lack a value.
  };

  const volatile void* address;
  std::size_t bytes;
  bool writes;
  site where;
  value_use value = value_use::needed;
  reach atomic = reach::none;
};

// Each checks and remembers an access, and returns whether a read met a byte with no value.

bool kernel_access(allocation& memory, const access& made);
/// For a copy or a fill.
bool operation_access(allocation& memory, const access& made);
bool host_access(allocation& memory, const access& made);

/// For `prefetch` and `mem_advise` on a queue of that context and device. It remembers nothing.
void check_hint(const allocation& memory, const access& made, const void* context,
                const void* target);

/// Reports a kernel's access to memory that is not tracked, and not its own.
[[gnu::cold]] void report_untracked(const access& made);

/// Takes the values from the elements of a `no_init` accessor.
void discard(allocation& memory, const grant& right);

/// Reports an access, with who made it and, if there is one, a line more.
[[gnu::cold]] void report_access(clause rule, const char* summary, const allocation* memory,
                                 const access& made, const std::function<std::string()>& more = {});

} // namespace refsycl::check
