#pragma once

#include "core/execution/channel.hpp"
#include "core/memory/history.hpp"
#include "core/trace/hooks.hpp"

#include <sycl/detail/memory/buffer_core.hpp>

namespace refsycl::core {

/// A buffer's memory on one device of one context.
struct device_memory {
  const core::device* device;
  std::shared_ptr<channel> transfer_channel;
  std::shared_ptr<void> bytes;
};

class storage;

/// A task's need for a buffer or a sub-buffer.
struct requirement {
  std::shared_ptr<core::storage> storage;
  std::size_t offset = 0, bytes = 0;
  bool writes = false;
  bool discards = false; ///< The old contents are not needed.
  core::place place = nullptr;

  // An accessor's own elements, and whether it gives up their values. Only an observer needs these.
  std::optional<sycl::detail::box> part{};
  bool no_init = false;
};

/// The contents of a buffer and of its sub-buffers, kept coherent between the host and the devices.
class storage : public std::enable_shared_from_this<storage> {
public:
  explicit storage(sycl::detail::buffer_source source);

  const sycl::detail::buffer_source& source() const { return source_; }

  /// Allocates the host's memory if need be. Throws `errc::memory_allocation`.
  std::byte* host_memory();

  /// Allocates a device's memory if need be, and whatever else copying to it takes, so that
  /// planning cannot fail. Throws `errc::memory_allocation`, and then changes no contents.
  core::place place_on(const channel& user);

  /// The devices' memories so far, oldest first.
  std::vector<core::place> device_places();

  std::byte* address(core::place where) {
    return where != nullptr ? allocated_address(where) : host_memory();
  }

  /// The same for memory that is known to be allocated, or else null.
  std::byte* allocated_address(core::place where) const {
    return where != nullptr ? static_cast<std::byte*>(where->bytes.get()) : host_;
  }

  /// Has the host's copy made apart from the program's memory, unless it exists already.
  void spare_program_memory(bool spare);

  // Planning. A task first gathers for all its requirements, and then records them all.

  /// Adds the earlier tasks that conflict with `need` to `dependencies`.
  void gather_conflicts(graph_edit& edit, const requirement& need, task_list& dependencies);

  /// Adds the copies that bring `need`'s bytes up to date, starting those that are missing. A copy
  /// to a device goes on the channel of its user, `inbound`.
  void gather_copies(graph_edit& edit, const requirement& need,
                     const std::shared_ptr<channel>& inbound, prerequisites& before,
                     const trace::user& cause);

  void record(graph_edit& edit, const requirement& need, const task_ptr& user);

  /// `load` brings all the contents to the host. If it fails, so does each reader of them.
  void record_load(graph_edit& edit, const task_ptr& load);

  /// The errors of the last queue that used the contents, or null if they are gone.
  std::shared_ptr<error_sink> last_errors(graph_edit& /*edit*/) const {
    return last_errors_.lock();
  }

  /// Whether the host's copy is the program's own memory.
  bool works_in_program_memory();

  /// Whether the buffer is destroyed, and the program has its memory again.
  std::atomic<bool> is_handed_back{false};
  /// Whether an image accessor has been made, so that these are the pixels of an image.
  std::atomic<bool> is_image{false};
  /// Whether an accessor that can write has been made.
  std::atomic<bool> written{false};
  std::shared_ptr<void> observer_state;
  std::string_view trace_label; ///< Guarded by the timeline's mutex.

private:
  std::byte* host_memory_locked();

  const sycl::detail::buffer_source source_;

  std::mutex allocation_mutex_;
  bool spare_program_memory_ = false;
  std::byte* host_ = nullptr;
  std::shared_ptr<void> host_allocation_;
  std::vector<std::unique_ptr<device_memory>> device_memories_;

  history history_;
  std::weak_ptr<error_sink> last_errors_;
};

} // namespace refsycl::core
