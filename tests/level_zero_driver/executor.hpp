#pragma once

// The thread that stands in for the device. The commands of a stream start in order, each once
// its events are signalled. Of all that have started, a seeded generator picks the one to finish
// next, and its whole effect happens then: all the disorder that Level Zero allows, and no more.

#include "event.hpp"

#include <deque>
#include <functional>

namespace software_driver {

struct command {
  std::vector<std::shared_ptr<event>> waits;
  std::shared_ptr<event> signal;
  std::vector<std::shared_ptr<object>> uses; ///< All that it refers to, its events included.
  bool waits_for_earlier = false;            ///< It starts when its stream has nothing running.
  bool blocks_later = false;                 ///< Nothing after it starts until it has finished.
  bool writes_host_memory = false;
  /// Called without the lock. Empty for a command that only synchronises.
  std::function<void()> effect;
};

/// A command queue, or the implicit one of an immediate command list.
struct stream : object {
  std::shared_ptr<device> target;
  std::uint32_t group = 0;
  bool synchronous = false;
  std::deque<command> waiting;
  int running = 0;
  bool blocked = false;
};

void submit(const std::shared_ptr<stream>& to, command work);

/// Waits for `done`, as `zeEventHostSynchronize` does for an event.
ze_result_t wait_until(const std::function<bool()>& done, std::uint64_t timeout);

/// Says that the host has signalled an event.
void notify_progress();

void set_seed(std::uint64_t seed);

} // namespace software_driver
