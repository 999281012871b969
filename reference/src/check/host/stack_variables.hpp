#pragma once

// The variables on each thread's stack whose addresses escape, as the compiler's pass announces
// them. Frames are known by their addresses, so one that `longjmp` left is dropped in the end.

#include "check/host/objects.hpp"

#include <atomic>

namespace refsycl::check {

struct stack_variable {
  std::uintptr_t frame_top;
  address_range range;  ///< Empty until its life first begins.
  const void* declared; ///< A return address.
  bool is_alive, is_followed;
};

/// Of one thread, which alone calls the functions for frames and variables. Never destroyed: a
/// later thread takes it over.
class thread_variables {
public:
  /// The calling thread's. Null once that is ending.
  static thread_variables* own();
  /// Those of the thread on whose stack an address lies, or null.
  static thread_variables* holding(std::uintptr_t address);

  /// Gives the frame's slots. Null if there is no room, or the frame is on a stack of the program's
  /// own making.
  stack_variable* frame_begins(std::uintptr_t top, std::size_t count);
  void frame_ends(const stack_variable* slots, std::uintptr_t top);
  void variable_ends(stack_variable& variable);

  /// See `follow_object`. The end of the frame is told even if no variable is known there.
  std::optional<host_object> follow(std::uintptr_t address);

private:
  static constexpr std::size_t capacity = std::size_t{1} << 16;

  thread_variables() = default;
  static thread_variables* take_unused();
  void all_is_dead_below(std::uintptr_t top);

  thread_variables* next_ = nullptr;
  std::atomic<bool> is_taken_{true};
  std::atomic<std::uintptr_t> bottom_{0}, top_{0}; ///< Of the stack.
  std::atomic<std::uintptr_t> lowest_followed_{UINTPTR_MAX};
  std::atomic<std::size_t> count_{0};
  std::array<stack_variable, capacity> slots_; ///< Left untouched beyond the deepest use.
};

} // namespace refsycl::check
