#pragma once

#include "core/memory/accessor_state.hpp"
#include "core/program/specializations.hpp"

namespace refsycl::core {

class host_task_scope;
class bundle;
class queue;

/// All that one submission asks for. A handler fills it in, and it moves once, into
/// `queue::enqueue`, after that handler is closed.
struct command_group {
  explicit command_group(core::queue& target) : queue(target) {}
  command_group(command_group&&) = default;
  command_group(const command_group&) = delete;
  command_group& operator=(const command_group&) = delete;

  /// Adds the accessor's requirement, unless it is there.
  void require(accessor_state& accessor);

  /// Where the command finds the start of the accessor's buffer. `enqueue` refuses the group if the
  /// accessor is a placeholder that was not required by then.
  std::byte* use(accessor_state& accessor);

  /// Reserves part of each work-group's local memory, and gives its offset.
  std::size_t reserve_local_memory(std::size_t bytes, std::size_t alignment);

  /// Throws if a handler is used after its submission, which only the policy lets it survive.
  void check_open() const;

  /// Throws if the group breaks a rule.
  void check() const;

  /// Settles what depends on the whole group: local memory, and where the buffers are needed.
  void seal();

  core::queue& queue;

  std::vector<requirement> requirements;
  std::vector<const accessor_state*> required; ///< The accessor of each requirement.
  std::vector<const accessor_state*> used_placeholders;
  task_list dependencies;
  std::size_t local_memory = 0;        ///< Reserved for local accessors and reductions.
  std::size_t static_local_memory = 0; ///< What the kernel's code takes besides.
  /// The offset and size of each reservation, where the policy leaves gaps between them.
  std::vector<std::pair<std::size_t, std::size_t>> local_parts;
  const storage* updates_host = nullptr; ///< The buffer that `update_host` was given.

  std::shared_ptr<const core::bundle> bundle; ///< Given to `use_kernel_bundle`.
  specializations constants;                  ///< The bundle's, or else the handler's.

  bool is_open = true;
  bool has_command = false;
  bool has_stream = false;
  bool has_second_command = false; ///< Refused, even if the function caught the exception.
  core::work work; ///< A host task if it has a host action; the channel is set on submission.
  std::vector<std::function<void()>> epilogues;
  std::shared_ptr<host_task_scope> interop; ///< Set if the host task takes an `interop_handle`.

  std::vector<backend::explicit_argument> explicit_arguments;
  std::optional<std::size_t> parameter_count; ///< Set if the command is an adopted kernel.

  // What the timeline calls the command. The operation counts only if it is neither of the others.
  const char* kernel_name = nullptr;
  bool is_host_task = false;
  struct {
    const char* name = "command";
    std::size_t bytes = 0;
  } operation;

  bool waits_for_queue = false; ///< Follows all the commands submitted to the queue before it.
  bool is_barrier = false;      ///< All later commands of the queue follow it.
};

} // namespace refsycl::core
