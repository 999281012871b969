#pragma once

#include "core/execution/graph_edit.hpp"

#include <list>
#include <map>

namespace refsycl::core {

struct device_memory;

/// Where a copy of a buffer's contents is. Null is the host, whose memory the host device shares.
using place = const device_memory*;

/// What a user of some bytes has to follow.
struct prerequisites {
  task_list dependencies;
  /// The copies on which the bytes rest. The user fails if one of them does.
  task_list needs;
};

/// Who uses each byte of a buffer, and which memories hold its value. The graph's mutex guards it.
class history {
public:
  /// Contents in one memory.
  struct holder {
    core::place place;
    task_ptr arrival{}; ///< They are there once this is complete. Null for the initial ones.
    /// The copy that they rest on, until it is known to have succeeded.
    task_ptr basis{};
    std::uint64_t version = 0, copied_version = 0; ///< Now, and as `basis` brought them.
  };

  /// Contents that a copy is to overwrite. They are still there if it is cancelled.
  struct displacement {
    task_ptr copy;
    holder contents;
  };

  /// Bytes that share a history. Their value is indeterminate while there is no holder.
  struct interval {
    std::size_t end;
    task_ptr writer{};
    task_list readers{};
    /// At most one for each place. Outdated ones stay while a newer one may yet come to nothing.
    std::vector<holder> holders{};
    std::list<displacement> displaced{}; ///< Oldest first.

    /// One of the holders of the latest value; there must be a holder.
    const holder& latest() const;
    /// Null unless the place holds the latest value.
    const holder* held_at(core::place where) const;

    /// `transfer` copies the latest value to a place.
    void add_copy(core::place to, const task_ptr& transfer);
    void add_write(core::place where, const task_ptr& user, bool discards);
  };

  history(std::size_t bytes, bool is_on_host);

  /// Calls `visit(begin, interval)` for the intervals that make up some bytes.
  void for_each(std::size_t offset, std::size_t bytes, const auto& visit) {
    const auto [first, last] = isolate(offset, bytes);
    for (auto next = first; next != last; ++next) visit(next->first, next->second);
  }

  /// Takes in what has become of the copies of these bytes, and joins neighbours that no longer
  /// differ. A failed copy holds nothing, so the next user has the bytes copied again.
  void settle(std::size_t offset, std::size_t bytes);

  std::size_t interval_count() const { return intervals_.size(); }

private:
  using interval_map = std::map<std::size_t, interval>;

  interval_map::iterator split_at(std::size_t offset);
  std::pair<interval_map::iterator, interval_map::iterator> isolate(std::size_t offset,
                                                                    std::size_t bytes);

  const bool is_empty_;
  interval_map intervals_; ///< By first byte.
};

} // namespace refsycl::core
