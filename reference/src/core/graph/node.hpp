#pragma once

#include "graph/short_list.hpp"

#include <atomic>
#include <cstdint>
#include <exception>
#include <memory>

namespace refsycl::graph {

/// A task passes these in order, and may skip any but the last two.
enum class stage : std::uint8_t {
  held,     ///< Behind a dependency, or about to be started.
  started,  ///< Given to its channel, or running on the host.
  ended,    ///< Over, but a task that it needs may yet turn out to have failed.
  complete, ///< Its outcome is known, and its dependents are free.
  disposed, ///< What it kept alive has been destroyed.
};

/// Where a task runs. The graph only compares the addresses. Both are null for the host.
struct site {
  const void* context = nullptr;
  const void* channel = nullptr;
};

template <class Task>
class task_graph;

/// What the graph knows of a task, which derives from it.
template <class Task>
class node {
public:
  explicit node(site where = {}) : site_(where) {}

  /// The one thing that may be asked while another thread feeds the graph.
  bool has_reached(stage wanted) const { return stage_.load(std::memory_order_acquire) >= wanted; }

  /// Why it failed, or why a task that it needs did. Settled once it is complete.
  const std::exception_ptr& failure() const { return failure_; }

private:
  friend task_graph<Task>;
  using list = short_list<std::shared_ptr<Task>>;

  const site site_;
  std::atomic<stage> stage_{stage::held};
  bool is_watched_ = false;
  std::size_t blockers_ = 0; ///< Tasks that keep it from starting, or later from completing.
  list after_start_, after_completion_;
  list needs_, driver_waits_;
  std::exception_ptr failure_;
};

} // namespace refsycl::graph
