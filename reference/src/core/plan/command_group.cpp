#include "core/plan/command_group.hpp"

#include "core/observer.hpp"
#include "core/plan/queue.hpp"
#include "core/policy.hpp"
#include "core/system/interop.hpp"

#include <algorithm>

namespace refsycl::core {

using sycl::errc;
using sycl::detail::clause;

namespace {

// @clause{buffer-several-targets} @clause{host-task-accessor} @clause{host-task-image-accessor}
// @clause{host-task-device-requirement}
place place_for(const accessor_state& accessor, const channel& user) {
  return accessor.what == accessor_state::kind::device ? accessor.need.storage->place_on(user)
                                                       : nullptr;
}

/// A buffer or sub-buffer without elements still overlaps itself.
/// @clause{buffer-two-writing-targets-error}
bool overlap(const requirement& one, const requirement& other) {
  return one.storage == other.storage &&
         ((one.offset == other.offset && one.bytes == other.bytes) ||
          std::max(one.offset, other.offset) <
              std::min(one.offset + one.bytes, other.offset + other.bytes));
}

/// Whether one memory object is written both for the device and for a host task.
/// @clause{buffer-two-writing-targets-error}
/// @clause{buffer-several-targets}
bool writes_for_two_targets(const std::vector<const accessor_state*>& accessors) {
  return std::ranges::any_of(accessors, [&](const accessor_state* on_host) {
    return on_host->what == accessor_state::kind::host_task && on_host->need.writes &&
           std::ranges::any_of(accessors, [&](const accessor_state* other) {
             return other->what == accessor_state::kind::device && other->need.writes &&
                    overlap(on_host->need, other->need);
           });
  });
}

void report_foreign_context(const storage& bound) {
  // @clause{buffer-foreign-context}
  if (bound.is_image)
    the_observer().breach(clause{"image-foreign-context"},
                          "an image that is bound to one context is used in another");
  else
    the_observer().breach(clause{"buffer-foreign-context"},
                          "a buffer that is bound to one context is used in another");
}

} // namespace

// @clause{require-same-as-construction} @clause{require-empty-accessor}
void command_group::require(accessor_state& accessor) {
  // @clause{handler-used-after-submit}
  check_open();
  // @clause{require-repeated}
  if (std::ranges::count(required, &accessor) != 0) return;
  const channel& user = *queue.channel;
  // @clause{sub-buffer-alignment}
  const std::size_t alignment = user.device.properties().mem_base_addr_align / 8;
  // @clause{sub-buffer-alignment-host}
  if (accessor.what == accessor_state::kind::device && accessor.need.offset % alignment != 0)
    raise(errc::invalid, clause{"sub-buffer-alignment"},
          "the sub-buffer starts at byte " + std::to_string(accessor.need.offset) +
              ", which is not a multiple of the device's alignment, " + std::to_string(alignment));

  // @clause{buffer-foreign-context} @clause{buffer-context-bound}
  if (const auto& bound = accessor.need.storage->source().bound_context;
      bound && bound != user.context)
    report_foreign_context(*accessor.need.storage);
  if (accessor.need.storage->is_handed_back.load(std::memory_order_relaxed))
    the_observer().breach(clause{"require-after-buffer"},
                          "a placeholder is required after its buffer gave back its host memory");

  requirement need = accessor.need;
  need.place = place_for(accessor, user);
  // @clause{buffer-several-accessors}
  requirements.push_back(std::move(need));
  required.push_back(&accessor);
  // @clause{buffer-outlived-by-commands}
  work.resources.push_back(accessor.share());
}

// @clause{require-after-command}
// @clause{require-missing-throws}
std::byte* command_group::use(accessor_state& accessor) {
  if (accessor.is_placeholder && std::ranges::count(required, &accessor) == 0) {
    used_placeholders.push_back(&accessor);
    work.resources.push_back(accessor.share());
  }
  // @clause{sub-buffer-aliases-parent}
  return accessor.need.storage->address(place_for(accessor, *queue.channel)) + accessor.need.offset;
}

std::size_t command_group::reserve_local_memory(std::size_t bytes, std::size_t alignment) {
  check_open();
  // Saturating, so that a sum that overflows is refused like any other that is too large.
  constexpr std::size_t ceiling = SIZE_MAX / 4;
  // @clause{local-accessor-disjoint}
  // @clause{local-accessor-too-large}
  const std::size_t offset = (local_memory + alignment - 1) / alignment * alignment;
  local_memory = std::min(offset + std::min(bytes, ceiling), ceiling);
  const std::size_t gap = the_policy().local_memory_gap();
  if (gap == 0) return offset;
  return local_parts.emplace_back(offset + local_parts.size() * gap, bytes).first;
}

// @clause{handler-used-after-submit}
void command_group::check_open() const {
  if (is_open) return;
  constexpr auto rule = clause{"handler-used-after-submit"};
  constexpr const char* summary = "a handler is used after its command group function has returned";
  the_observer().breach(rule, summary);
  raise(errc::invalid, rule, summary);
}

void command_group::check() const {
  if (has_second_command)
    raise(errc::invalid, clause{"handler-one-command"},
          "a command group can have only one command");
  // @clause{buffer-two-writing-targets-error}
  if (writes_for_two_targets(required))
    raise(errc::invalid, clause{"buffer-two-writing-targets"},
          "a command group writes one memory object for both the device and a host task");
  const auto limit = queue.channel->device.properties().local_mem_size;
  if (local_memory + static_local_memory > limit)
    raise(errc::memory_allocation, clause{"local-accessor-too-large"},
          "the command needs " + std::to_string(local_memory + static_local_memory) +
              " bytes of local memory, and the device has " + std::to_string(limit));
  // @clause{require-missing-throws} @clause{require-after-command}
  // @clause{accessor-placeholder-unbound}
  for (const accessor_state* placeholder : used_placeholders)
    if (std::ranges::count(required, placeholder) == 0) {
      constexpr auto rule = clause{"accessor-placeholder-unbound"};
      constexpr const char* summary =
          "the command uses a placeholder accessor that was not passed to handler::require";
      the_observer().breach(rule, summary);
      raise(errc::kernel_argument, rule, summary);
    }
  if (!explicit_arguments.empty() && has_command && !parameter_count)
    the_observer().breach(clause{"set-arg-native-only"},
                          "set_arg is called for a command that is no kernel of a back end");
  for (const auto& argument : explicit_arguments)
    if (parameter_count && argument.index >= *parameter_count)
      raise(errc::kernel_argument, clause{"opencl-argument-index"},
            "set_arg was given the index " + std::to_string(static_cast<int>(argument.index)) +
                ", and the kernel has " + std::to_string(*parameter_count) + " parameters");
}

void command_group::seal() {
  // A host task runs no step, so a stream that it did not use has nothing to print.
  if (work.host_action) epilogues.clear();

  // @clause{update-host}
  for (auto& need : requirements)
    if (need.storage.get() == updates_host) {
      need.place = nullptr;
      need.discards = false;
    }

  if (interop) interop->required = required;

  // The program may set a kernel's arguments, and reserve local memory, after it has launched it.
  std::span<const backend::explicit_argument> arguments;
  if (parameter_count) {
    const auto kept = std::make_shared<decltype(explicit_arguments)>(std::move(explicit_arguments));
    work.resources.push_back(kept);
    arguments = *kept;
  }
  // OpenCL refuses a local argument of size zero. No accessor can reach the extra byte.
  // @clause{local-accessor-zero-size}
  const std::size_t bytes =
      std::max<std::size_t>(local_memory + local_parts.size() * the_policy().local_memory_gap(), 1);
  for (auto& next : work.steps)
    if (auto* launch = std::get_if<backend::launch>(&next)) {
      launch->has_stream = has_stream;
      launch->local_memory = bytes;
      launch->explicit_arguments = arguments;
    }
}

} // namespace refsycl::core
