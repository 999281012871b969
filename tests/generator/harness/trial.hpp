#pragma once

// A generated kernel as the checker sees it, with its types erased.

#include "launch.hpp"

#include <functional>
#include <string>
#include <vector>

namespace oracle {
class work_item;
}

namespace generated {

/// Is shown the name and the value of a field, and gives its new value. Padding is never shown.
using visitor = std::function<u64(const char* name, u64 value)>;

struct element_type {
  std::size_t size;
  void (*visit)(void* element, const visitor& each);
};

struct trial {
  u64 seed;
  launch_shape shape;
  element_type cell, column, captured;
  std::size_t links_size;
  /// Runs one work-item as plain C++. `local` has the addresses of a `local_memory`.
  void (*run_item)(const oracle::work_item& item, const addresses& global,
                   const std::array<void*, 3>& local);
};

/// Defined in the generated oracle.cpp.
std::vector<trial> all_trials();

template <std::integral T>
void visit(T& value, const visitor& each) {
  value = static_cast<T>(each("value", static_cast<u64>(value)));
}

template <class T>
element_type element_type_of() {
  return {sizeof(T),
          [](void* element, const visitor& each) { visit(*static_cast<T*>(element), each); }};
}

template <class Kernel>
trial trial_of() {
  return {Kernel::seed,
          Kernel::shape,
          element_type_of<typename Kernel::cell>(),
          element_type_of<typename Kernel::column>(),
          element_type_of<typename Kernel::captured>(),
          sizeof(typename Kernel::links),
          [](const oracle::work_item& item, const addresses& global,
             const std::array<void*, 3>& local) {
            Kernel::run(item, arguments<Kernel>{global},
                        {static_cast<Kernel::column*>(local[0]),
                         static_cast<Kernel::cell*>(local[1]),
                         static_cast<Kernel::links*>(local[2])});
          }};
}

} // namespace generated
