#pragma once

#include <atomic>

namespace refsycl {

/// Tells an object that `fork` copied from one that this process made. The threads and the driver
/// that serve a copy stayed behind in the parent, so its destructor must not wait for them.
class process_mark {
public:
  process_mark();

  bool is_inherited() const { return forks_ != forks_so_far.load(std::memory_order_relaxed); }

private:
  static std::atomic<unsigned> forks_so_far;
  unsigned forks_;
};

} // namespace refsycl
