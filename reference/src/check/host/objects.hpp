#pragma once

// The objects of ordinary host memory: blocks of the heap, and variables on a stack or with static
// storage. Memory of any other origin, such as `mmap`, has no object, and so no bounds or lifetime.

#include "check/memory/address_range.hpp"
#include "check/report/sites.hpp"

#include <optional>
#include <span>

namespace refsycl::check {

struct host_object {
  enum class kind : std::uint8_t { heap_block, vector_elements, local_variable, global_variable };

  /// "the heap block of 16 bytes allocated at app.cpp:9", for a report.
  std::string describe() const;

  kind what;
  address_range range;
  site origin{}; ///< Where it was made or declared, or where a dead block was freed.
  bool is_dead = false;
  const char* name = nullptr; ///< Of a global variable.
};

/// The object that holds an address, if one is known. Its end, which is otherwise not worth the
/// checker's lock, will be told to `memory_ends`. Needs that lock.
std::optional<host_object> follow_object(std::uintptr_t address);

/// Bytes that the runtime is to use and the program does not have.
struct shortfall {
  bool is_dead; ///< Or else the object is too small.
  std::string details;
};

/// Follows the object in which the bytes begin, and tells if it cannot supply them. They may also
/// be in USM.
std::optional<shortfall> shortfall_of(address_range wanted);

/// "4 bytes at offset 8 of the heap block ...", for a report. Needs the checker's lock.
std::string describe_bytes(address_range range);

/// A row of the table that the compiler makes of a file's variables.
struct global_variable {
  address_range range;
  const char* name;
};

void add_globals(std::span<const global_variable> table);
void remove_globals(std::span<const global_variable> table);

} // namespace refsycl::check
