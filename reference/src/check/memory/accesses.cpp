// Whether an access may be made at all: bounds, lifetime and place. history.hpp has the rest.

#include "check/memory/accesses.hpp"

#include "check/device/checked_order.hpp"
#include "check/device/kernel_run.hpp"
#include "check/memory/history.hpp"

namespace refsycl::check {
namespace {

using role = allocation::role;

/// Reports, and gives false.
[[gnu::cold]] bool refuse(clause rule, const char* summary, const allocation& memory,
                          const access& made) {
  report_access(rule, summary, &memory, made);
  return false;
}

[[gnu::cold]] bool refuse_freed(clause rule, const allocation& memory, const access& made) {
  report_access(rule, "a USM allocation is used after it was freed", &memory, made,
                [&] { return "it was freed at " + locate(memory.freed).file_and_line(); });
  return false;
}

/// `holder` is null for the program's threads, which share all the host accessors.
bool may_reach_buffer(const allocation& memory, std::size_t offset, const access& made,
                      const command* holder, bool& by_runtime) {
  bool has_accessor = false, may_read = false;
  for (const grant& right : memory.grants) {
    if (holder != nullptr && right.holder != holder) continue;
    has_accessor = true;
    if (!right.covers(offset, made.bytes)) continue;
    by_runtime = right.by_runtime;
    if (right.writes || !made.writes) return true;
    may_read = true;
  }
  if (may_read)
    return refuse(clause{"accessor-write-through-read-only"},
                  "an element of a read-only accessor is modified", memory, made);
  if (has_accessor)
    return refuse(clause{"accessor-out-of-bounds"}, "an access lies outside the accessor's range",
                  memory, made);
  return refuse(clause{"accessor-outside-command"},
                "a buffer is reached without an accessor that is in force", memory, made);
}

bool may_reach_usm(const allocation& memory, std::size_t offset, const access& made) {
  if (memory.is_freed) return refuse_freed(clause{"usm-use-after-free"}, memory, made);
  return memory.holds(offset, made.bytes) ||
         refuse(clause{"usm-out-of-bounds"}, "an access lies outside its USM allocation", memory,
                made);
}

/// The checking devices have no peer access, and share memory only if they have concurrent access.
bool may_use_on(const void* context, const void* target, const allocation& memory,
                const access& made) {
  if (context == nullptr) // The runtime's own copy, of a buffer's host data.
    return memory.kind != sycl::usm::alloc::device ||
           refuse(clause{"usm-device-memory-on-host"},
                  "a buffer has device memory for its host data", memory, made);
  if (memory.context != context)
    return refuse(clause{"usm-wrong-context"}, "a command uses a USM allocation of another context",
                  memory, made);
  if (memory.owner == target || (memory.kind != sycl::usm::alloc::device && !memory.needs_turns))
    return true;
  if (this_thread.kernel != nullptr)
    return refuse(clause{"usm-other-device"}, "a kernel reaches the memory of another device",
                  memory, made);
  return refuse(clause{"memory-operation-unreachable"},
                "a memory operation is given USM that its queue's device cannot reach", memory,
                made);
}

bool refuse_out_of_turn(const allocation& memory, const access& made) {
  return refuse(clause{"usm-host-device-race"},
                "the host and a kernel use one shared allocation without taking turns", memory,
                made);
}

bool is_kernels_turn(allocation& memory, const access& made) {
  if (!memory.needs_turns) return true;
  const device_state& state = device();
  const segment first = state.order.command_segments().begin;
  if (std::exchange(memory.last_kernel, first) == first) return true;
  memory.kernels.add({first, state.order.now() + 1});
  return state.running->actor.known.includes(memory.host_users) || refuse_out_of_turn(memory, made);
}

bool is_hosts_turn(allocation& memory, const access& made) {
  if (!memory.needs_turns) return true;
  host_actor& actor = this_thread.actor();
  const segment now = actor.current();
  memory.host_users.add({now, now + 1});
  return actor.known.includes(memory.kernels) || refuse_out_of_turn(memory, made);
}

bool may_operate_on(const allocation& memory, const access& made) {
  if (memory.use == role::usm && memory.is_freed)
    return refuse_freed(clause{"usm-use-after-free"}, memory, made);
  return (!memory.is_freed && memory.holds(memory.offset_of(made.address), made.bytes)) ||
         refuse(clause{"memory-operation-bounds"}, "a memory operation reaches past its allocation",
                memory, made);
}

bool may_use_on_device(allocation& memory, const access& made) {
  const device_state& state = device();
  if (!may_use_on(state.running->context, state.running->target, memory, made)) return false;
  if (const segment first = state.order.command_segments().begin;
      std::exchange(memory.last_user, first) != first)
    memory.users.add({first, state.order.now() + 1});
  return true;
}

bool may_reach_local(const kernel_run& kernel, const allocation& memory, std::size_t offset,
                     const access& made) {
  if (memory.is_left || memory.is_freed)
    return refuse(clause{"local-memory-other-group"},
                  "a work-item reaches the local memory of another work-group", memory, made);
  const auto holds_it = [&](const auto& part) {
    return offset - part.first < part.second && made.bytes <= part.second - (offset - part.first);
  };
  const bool is_inside = &memory == kernel.local_memory
                             ? std::ranges::any_of(kernel.owner.local_parts, holds_it)
                             : memory.holds(offset, made.bytes);
  return is_inside || refuse(clause{"local-accessor-out-of-bounds"},
                             "an access lies outside the local accessor's range", memory, made);
}

} // namespace

bool kernel_access(allocation& memory, const access& made) {
  kernel_run& kernel = *this_thread.kernel;
  const std::size_t offset = memory.offset_of(made.address);
  if (memory.is_watched) kernel.check_watched(memory, made);
  if (in_probe) return false;
  bool by_runtime = false;
  switch (memory.use) {
  case role::usm:
    return may_reach_usm(memory, offset, made) && may_use_on_device(memory, made) &&
           is_kernels_turn(memory, made) &&
           remember(device_observer<role::usm>{kernel.order}, memory, offset, made);
  case role::buffer:
    return may_reach_buffer(memory, offset, made, &kernel.owner, by_runtime) &&
           remember(device_observer<role::buffer>{kernel.order}, memory, offset, made);
  case role::local:
    return may_reach_local(kernel, memory, offset, made) &&
           remember(device_observer<role::local>{kernel.order}, memory, offset, made);
  case role::host_copy:
    return refuse(clause{"host-task-device-accessor"},
                  "a kernel uses an accessor that is meant for the host", memory, made);
  default:
    return false;
  }
}

bool operation_access(allocation& memory, const access& made) {
  const std::size_t offset = memory.offset_of(made.address);
  if (!may_operate_on(memory, made)) return false;
  if (memory.use != role::usm) return remember(blind_observer{}, memory, offset, made);
  return may_use_on_device(memory, made) &&
         remember(device_observer<role::usm>{device().order}, memory, offset, made);
}

void check_hint(const allocation& memory, const access& made, const void* context,
                const void* target) {
  if (may_operate_on(memory, made)) may_use_on(context, target, memory, made);
}

bool host_access(allocation& memory, const access& made) {
  const std::size_t offset = memory.offset_of(made.address);
  access unchecked = made;
  if (made.value == access::value_use::needed) unchecked.value = access::value_use::moved;
  bool by_runtime = false;
  switch (memory.use) {
  case role::usm:
    if (!may_reach_usm(memory, offset, made)) return false;
    if (memory.kind == sycl::usm::alloc::device)
      return refuse(clause{"usm-device-memory-on-host"}, "the host reaches into device memory",
                    memory, made);
    if (may_act_for_host_task()) return remember(blind_observer{}, memory, offset, made);
    return is_hosts_turn(memory, made) &&
           remember(host_observer{this_thread.actor()}, memory, offset, made);
  case role::host_copy:
    return may_reach_buffer(memory, offset, made, nullptr, by_runtime) &&
           remember(blind_observer{}, memory, offset, by_runtime ? unchecked : made);
  case role::buffer:
  case role::local:
    if (this_thread.host_task != nullptr)
      return refuse(clause{"host-task-device-accessor"},
                    "a host task reads or writes through an accessor that is meant for a kernel",
                    memory, made);
    return refuse(clause{"accessor-outside-command"},
                  "the host reads or writes through a command's accessor", memory, made);
  default:
    return false;
  }
}

void report_untracked(const access& made) {
  constexpr std::uintptr_t lowest_address = 1U << 16;
  if (this_thread.kernel->body.holds(made.address))
    return report_access(clause{"kernel-argument-unchanged"},
                         "a kernel writes to one of its own arguments", nullptr, made);
  if (is_on_a_work_item_stack(made.address))
    return report_access(clause{"private-memory-other-item"},
                         "a work-item reaches the private memory of another", nullptr, made);
  if (reinterpret_cast<std::uintptr_t>(made.address) >= lowest_address)
    return report_access(clause{"usm-host-pointer-in-kernel"},
                         "a kernel reaches ordinary host memory", nullptr, made);
  // @clause{device-null-pointer}
  report_access(clause{"device-null-pointer"}, "a kernel follows a null pointer", nullptr, made);
  stop();
}

void discard(allocation& memory, const grant& right) {
  memory.was_discarded = true;
  const auto& [whole, origin, count, element_size] = right.part;
  const std::size_t bytes = count[2] * element_size;
  if (bytes == 0) return;
  for (std::size_t row = 0; row < count[0] * count[1]; ++row) {
    const std::size_t line = (origin[0] + row / count[1]) * whole[1] + origin[1] + row % count[1];
    const std::size_t offset = right.offset + (line * whole[2] + origin[2]) * element_size;
    remember(blind_observer{}, memory, offset,
             {memory.begin + offset, bytes, true, site::unknown, access::value_use::tainted});
    std::fill_n(memory.begin + offset, bytes, poison);
  }
}

void report_access(clause rule, const char* summary, const allocation* memory, const access& made,
                   const std::function<std::string()>& more) {
  const kernel_run* const kernel = this_thread.kernel;
  report(rule, summary, made.where, [&] {
    std::vector<std::string> lines;
    if (kernel != nullptr)
      lines.push_back(kernel->describe());
    else if (this_thread.host_task != nullptr)
      lines.push_back("in the host task submitted at " +
                      locate(this_thread.host_task->submitted).file_and_line());
    std::string what = std::string{made.atomic != reach::none ? "atomic " : ""} +
                       (made.writes ? "write" : "read") + " of " + std::to_string(made.bytes) +
                       (made.bytes == 1 ? " byte" : " bytes");
    if (memory != nullptr && memory->use == role::local)
      what += " of local memory";
    else if (memory != nullptr)
      what += " at offset " +
              std::to_string(static_cast<std::ptrdiff_t>(memory->offset_of(made.address))) +
              " of " + memory->describe();
    lines.push_back(what);
    if (more) lines.push_back(more());
    return lines;
  });
}

} // namespace refsycl::check
