#include "core/observer.hpp"
#include "core/plan/queue.hpp"

#include <sycl/detail/runtime/command_group.hpp>

#include <algorithm>
#include <bit>

namespace sycl::detail {

namespace core = refsycl::core;

namespace {

void check_not_null(const void* address, const char* role) {
  if (address == nullptr)
    raise(errc::invalid, clause{"memory-operation-null"},
          std::string{"the command's "} + role + " is a null pointer");
}

} // namespace

void begin_command(command_group& group) {
  group.check_open();
  // @clause{handler-command-alternatives} @clause{handler-second-command-runs-nothing}
  // @clause{enqueue-barrier-is-command} @clause{handler-one-command}
  if (std::exchange(group.has_command, true)) {
    group.has_second_command = true;
    group.check();
  }
}

const device_properties& target_device(const command_group& group) {
  return group.queue.channel->device.properties();
}

bool targets_host(const command_group& group) { return group.queue.channel->device.is_host(); }

// @clause{memcpy-bytes} @clause{memory-operation-zero-size}
void add_copy(command_group& group, void* to, const void* from, std::size_t bytes) {
  // @clause{memory-operation-null}
  if (bytes == 0) return;
  // @clause{memory-operation-null}
  check_not_null(to, "destination");
  // @clause{memory-operation-null}
  check_not_null(from, "source");
  // @clause{memory-operation-reads-late}
  if (to != from) group.work.steps.emplace_back(core::copy_step{to, from, bytes});
}

// @clause{fill-pattern}
void add_fill(command_group& group, void* to, const void* pattern, std::size_t pattern_size,
              std::size_t count) {
  const std::size_t bytes = checked_bytes({1, 1, count}, pattern_size);
  group.operation = {"fill", bytes};
  // @clause{memory-operation-null}
  if (bytes == 0) return;
  // @clause{memory-operation-null}
  check_not_null(to, "destination");
  // @clause{memory-operation-needs-usm}
  core::the_observer().fill_target(to);
  const auto* const first = static_cast<const std::byte*>(pattern);
  // @clause{fill-copies-pattern}
  const auto kept = std::make_shared<std::vector<std::byte>>(first, first + pattern_size);
  keep_alive(group, kept);

  if (std::has_single_bit(pattern_size) &&
      pattern_size <= group.queue.channel->device.driver.largest_fill_pattern() &&
      reinterpret_cast<std::uintptr_t>(to) % pattern_size == 0) {
    // @clause{fill-copies-pattern}
    group.work.steps.emplace_back(core::fill_step{to, *kept, bytes});
    return;
  }
  // No driver fills with such a pattern. Copy it once, then double what is filled.
  add_copy(group, to, kept->data(), pattern_size);
  for (std::size_t filled = pattern_size; filled < bytes; filled *= 2)
    add_copy(group, static_cast<std::byte*>(to) + filled, to, std::min(filled, bytes - filled));
}

void add_epilogue(command_group& group, std::function<void()> action) {
  group.epilogues.push_back(std::move(action));
}

void* scratch_memory(command_group& group, std::size_t bytes, std::size_t alignment) {
  const core::channel& channel = *group.queue.channel;
  auto memory = channel.context->allocate_owned(channel.device, bytes, alignment);
  void* const address = memory.get();
  keep_alive(group, std::move(memory));
  return address;
}

std::size_t reserve_local_memory(command_group& group, std::size_t bytes, std::size_t alignment) {
  const std::size_t granted = std::min(alignment, local_memory_alignment);
  return group.reserve_local_memory(bytes + (alignment - granted), granted);
}

void keep_alive(command_group& group, std::shared_ptr<const void> object) {
  group.work.resources.push_back(std::move(object));
}

} // namespace sycl::detail
