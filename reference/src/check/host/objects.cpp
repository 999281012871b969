#include "check/host/objects.hpp"

#include "check/host/heap.hpp"
#include "check/host/stack_variables.hpp"
#include "check/memory/arena.hpp"

#include <map>
#include <mutex>

namespace refsycl::check {
namespace {

/// Has a mutex of its own, since a library may be loaded while a kernel runs.
struct global_registry {
  std::mutex mutex;
  std::map<std::uintptr_t, const global_variable*, std::greater<>> by_address;
};

global_registry& globals() {
  static auto* const instance = new global_registry;
  return *instance;
}

std::optional<host_object> find_global(std::uintptr_t address) {
  const std::scoped_lock lock{globals().mutex};
  const auto below = globals().by_address.lower_bound(address);
  if (below == globals().by_address.end() || !below->second->range.holds(address)) return {};
  return host_object{.what = host_object::kind::global_variable,
                     .range = below->second->range,
                     .name = below->second->name};
}

std::string in_bytes(std::size_t count) {
  return std::to_string(count) + (count == 1 ? " byte" : " bytes");
}

std::string part_of(const std::string& whole, std::size_t offset, std::size_t bytes) {
  return in_bytes(bytes) + " at offset " + std::to_string(static_cast<std::ptrdiff_t>(offset)) +
         " of " + whole;
}

} // namespace

std::string host_object::describe() const {
  const std::string size = in_bytes(range.bytes);
  const auto at = [&](const std::string& verb) {
    const source_location place = locate(origin);
    return place.line != 0 ? " " + verb + " at " + place.file_and_line() : "";
  };
  switch (what) {
  case kind::heap_block:
    return "the heap block of " + size + at(is_dead ? "freed" : "allocated");
  case kind::vector_elements:
    return "the " + size + " of elements, without the spare capacity, of a vector" +
           at("allocated");
  case kind::local_variable:
    return "the local variable of " + size + at("declared");
  default:
    return "the variable " + std::string{name} + " of " + size;
  }
}

std::optional<host_object> follow_object(std::uintptr_t address) {
  // A thread's stack may itself be a block of the heap, or a global variable.
  if (thread_variables* const stack = thread_variables::holding(address))
    return stack->follow(address);
  if (const auto block = heap::follow(address)) return block;
  return find_global(address);
}

std::optional<shortfall> shortfall_of(address_range wanted) {
  const auto* const first = reinterpret_cast<const void*>(wanted.begin);
  if (const allocation* const memory = arena::find(first)) {
    const std::size_t offset = memory->offset_of(first);
    if (!memory->is_freed && memory->holds(offset, wanted.bytes)) return {};
    return shortfall{memory->is_freed, part_of(memory->describe(), offset, wanted.bytes)};
  }
  const std::optional<host_object> object = follow_object(wanted.begin);

  if (!object) return {};
  const std::size_t offset = wanted.begin - object->range.begin;
  if (!object->is_dead && offset < object->range.bytes &&
      wanted.bytes <= object->range.bytes - offset)
    return {};
  return shortfall{object->is_dead, describe_bytes(wanted)};
}

std::string describe_bytes(address_range range) {
  const std::optional<host_object> object = follow_object(range.begin);
  if (!object) return in_bytes(range.bytes) + " of host memory";
  const std::size_t offset = range.begin - object->range.begin;
  if (offset == 0 && range.bytes == object->range.bytes) return object->describe();
  return part_of(object->describe(), offset, range.bytes);
}

void add_globals(std::span<const global_variable> table) {
  const std::scoped_lock lock{globals().mutex};
  for (const global_variable& row : table)
    if (row.range.bytes != 0) globals().by_address[row.range.begin] = &row;
}

void remove_globals(std::span<const global_variable> table) {
  const std::scoped_lock lock{globals().mutex};
  for (const global_variable& row : table) globals().by_address.erase(row.range.begin);
}

} // namespace refsycl::check
