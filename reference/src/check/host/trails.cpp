#include "check/host/trails.hpp"

#include "check/order/threads.hpp"

#include <bit>
#include <ranges>

namespace refsycl::check {
namespace {

/// The innermost first. Unoptimised, a container is about ten calls away from `operator new`.
using trail_calls = std::array<const void*, 16>;

struct trail_slot {
  std::atomic<trail> holder;
  trail_calls calls;
};

constinit std::array<trail_slot, std::size_t{1} << 14> trail_slots{};

trail_slot& slot_of(trail left) {
  return trail_slots[static_cast<std::uint32_t>(left) % trail_slots.size()];
}

trail hash_of(const trail_calls& calls) {
  std::uint64_t mixed = 0;
  for (const void* call : calls)
    mixed = std::rotl(mixed, 7) ^ reinterpret_cast<std::uintptr_t>(call);
  return trail(mixed * 0x9e3779b97f4a7c15U >> 32);
}

} // namespace

trail leave_trail(const void* return_address) {
  trail_calls calls{return_address};
  this_thread.calls().copy_innermost(std::span{calls}.subspan(1));
  const trail left = hash_of(calls);
  if (trail_slot& slot = slot_of(left); slot.holder.load(std::memory_order_relaxed) != left) {
    slot.holder.store(left, std::memory_order_relaxed);
    slot.calls = calls;
  }
  return left;
}

site site_of(trail left) {
  const trail_calls calls = slot_of(left).calls;
  site path = site::unknown;
  if (hash_of(calls) != left) return path;
  for (const void* call : std::views::reverse(calls))
    if (call != nullptr) path = extend(path, call);
  return path;
}

} // namespace refsycl::check
