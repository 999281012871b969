#include "check/host/stack_variables.hpp"

#include "check/host/watch.hpp"

#include "host_execution/stacks.hpp"

#include <sys/mman.h>

namespace refsycl::check {
namespace {

constinit std::atomic<thread_variables*> first_thread{nullptr};

[[gnu::tls_model("initial-exec")]] constinit thread_local thread_variables* own_variables = nullptr;
[[gnu::tls_model("initial-exec")]] constinit thread_local bool has_had_variables = false;

} // namespace

thread_variables* thread_variables::take_unused() {
  for (thread_variables* each = first_thread; each != nullptr; each = each->next_)
    if (!each->is_taken_.exchange(true)) return each;
  // The program's own operator new may be what is being entered.
  void* const room = mmap(nullptr, sizeof(thread_variables), PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (room == MAP_FAILED) return nullptr;
  auto* const made = new (room) thread_variables;
  made->next_ = first_thread;
  while (!first_thread.compare_exchange_weak(made->next_, made)) {
  }
  return made;
}

thread_variables* thread_variables::own() {
  if (has_had_variables) [[likely]]
    return own_variables;
  has_had_variables = true;
  struct tenancy {
    tenancy() {
      const host_execution::stack_range stack = host_execution::thread_stack();
      own_variables = take_unused();
      if (own_variables == nullptr) return;
      own_variables->count_ = 0;
      own_variables->lowest_followed_ = UINTPTR_MAX;
      // A stack with no limit is said to reach down to the heap, which grows into that room.
      constexpr std::size_t most_bytes = std::size_t{1} << 30;
      const auto top = reinterpret_cast<std::uintptr_t>(stack.data()) + stack.size();
      own_variables->bottom_ = top - std::min(stack.size(), most_bytes);
      own_variables->top_ = top;
    }
    ~tenancy() {
      if (own_variables == nullptr) return;
      own_variables->top_ = 0;
      std::exchange(own_variables, nullptr)->is_taken_ = false;
    }
  };
  static thread_local const tenancy for_this_thread;
  return own_variables;
}

thread_variables* thread_variables::holding(std::uintptr_t address) {
  for (thread_variables* each = first_thread; each != nullptr; each = each->next_)
    if (address < each->top_ && address >= each->bottom_) return each;
  return nullptr;
}

stack_variable* thread_variables::frame_begins(std::uintptr_t top, std::size_t count) {
  if (top >= top_ || top < bottom_) return nullptr;
  std::size_t used = count_;
  while (used != 0 && slots_[used - 1].frame_top <= top) --used;
  const bool has_room = count <= capacity - used;
  if (has_room)
    for (stack_variable& slot : std::span{slots_}.subspan(used, count))
      slot = {top, {}, {}, {}, {}};
  count_.store(has_room ? used + count : used, std::memory_order_release);
  return has_room ? &slots_[used] : nullptr;
}

void thread_variables::frame_ends(const stack_variable* slots, std::uintptr_t top) {
  all_is_dead_below(top);
  count_.store(static_cast<std::size_t>(slots - slots_.data()), std::memory_order_release);
}

void thread_variables::variable_ends(stack_variable& variable) {
  if (std::exchange(variable.is_followed, false)) memory_ends(variable.range, ending::out_of_scope);
  variable.is_alive = false;
  all_is_dead_below(reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)));
}

void thread_variables::all_is_dead_below(std::uintptr_t top) {
  if (lowest_followed_ >= top || !may_enter_checker()) [[likely]]
    return;
  {
    const std::scoped_lock lock{checker_lock};
    lowest_followed_ = first_watched_in({top, top_ - top});
  }
  memory_ends({bottom_, top - bottom_}, ending::out_of_scope);
}

// An optimiser lets variables that do not live at the same time share their bytes.
std::optional<host_object> thread_variables::follow(std::uintptr_t address) {
  lowest_followed_ = std::min<std::uintptr_t>(lowest_followed_, address);
  stack_variable* found = nullptr;
  for (stack_variable& slot : std::span{slots_}.first(count_))
    if (slot.range.holds(address) && (found == nullptr || slot.is_alive || !found->is_alive))
      found = &slot;
  if (found == nullptr) return {};
  found->is_followed = found->is_alive;
  return host_object{host_object::kind::local_variable, found->range,
                     extend(site::unknown, found->declared), !found->is_alive};
}

} // namespace refsycl::check
