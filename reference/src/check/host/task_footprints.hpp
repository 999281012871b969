#pragma once

// What a host task has reached of the program's objects. A copy that is submitted only afterwards
// is compared with that, so that how soon the task ran makes no difference.

#include "check/host/watch.hpp"

namespace refsycl::check {

/// The reads, or the writes, of one host task in one object. Only those are kept that adjoin the
/// first, and they all count as being as early as that.
class task_footprint final : public watch {
public:
  task_footprint(address_range object, const access& first, segment when);

  /// For the task's own thread, which needs no lock.
  void extend_by(address_range next);
  address_range reached_so_far() const { return {begin_, end_ - begin_}; }

  void ended(ending /*how*/, site /*where*/) override {}

  const site where;
  const segment when;

private:
  std::atomic<std::uintptr_t> begin_, end_;
};

// These are for the task's thread, and need the checker's lock.
void begin_footprints();
void end_footprints();

} // namespace refsycl::check
