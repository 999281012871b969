#pragma once

#include "core/execution/channel.hpp"
#include "core/execution/scheduler.hpp"

#include <sycl/detail/memory/buffer_core.hpp>

#include <map>

namespace refsycl::core {

/// A buffer's memory on one device of one context.
struct device_memory {
  const core::device* device;
  std::shared_ptr<channel> transfer_channel;
  std::shared_ptr<void> bytes;
};

/// Where a copy of a buffer's contents is. Null is the host, whose memory the host device shares.
using place = const device_memory*;

class storage;

/// A task's need for a buffer or a sub-buffer.
struct requirement {
  std::shared_ptr<core::storage> storage;
  std::size_t offset = 0, bytes = 0;
  bool writes = false;
  bool discards = false; ///< The old contents are not needed.
  core::place place = nullptr;

  // An accessor's own elements, and whether it gives up their values. Only a monitor needs these.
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

  /// Under a monitor, reports if the program has changed the memory that it lent. That can be told
  /// only until the runtime may write there itself, so only the first call looks.
  void check_borrowed_memory();

  /// Has the host's copy made apart from the program's memory, unless it exists already.
  void spare_program_memory(bool spare);

  // Planning. A task first gathers for all its requirements, and then records them all.

  /// Adds the earlier tasks that conflict with `need` to `dependencies`.
  void gather_conflicts(graph_edit& edit, const requirement& need, task_list& dependencies);

  /// Adds the copies that bring `need`'s bytes up to date, starting those that are missing. A copy
  /// to a device goes on the channel of its user, `inbound`.
  void gather_copies(graph_edit& edit, const requirement& need,
                     const std::shared_ptr<channel>& inbound,
                     const std::shared_ptr<error_sink>& errors, task_list& dependencies);

  void record(graph_edit& edit, const requirement& need, const task_ptr& user);

  /// Whether an accessor that can write has been made.
  std::atomic<bool> written{false};

private:
  struct holder {
    core::place place;
    task_ptr arrival; ///< The contents are there once this is complete. Null for the initial ones.
  };

  /// Bytes that share a history. The contents are indeterminate while there is no holder.
  struct interval {
    std::size_t end;
    task_ptr writer;
    task_list readers;
    std::vector<holder> holders;

    const holder* held_at(core::place where) const;
  };

  using interval_map = std::map<std::size_t, interval>;

  interval_map::iterator split_at(std::size_t offset);
  void for_each_interval(const requirement& need, const auto& visit);
  std::byte* host_memory_locked();

  const sycl::detail::buffer_source source_;

  std::atomic<std::size_t> borrowed_digest_{0}; ///< Zero if there is nothing to check.

  std::mutex allocation_mutex_;
  bool spare_program_memory_ = false;
  std::byte* host_ = nullptr;
  std::shared_ptr<void> host_allocation_;
  std::vector<std::unique_ptr<device_memory>> device_memories_;

  interval_map intervals_; ///< By first byte. Guarded by the graph's mutex.
};

} // namespace refsycl::core
