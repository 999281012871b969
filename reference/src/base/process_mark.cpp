#include "base/process_mark.hpp"

#include <pthread.h>

namespace refsycl {

constinit std::atomic<unsigned> process_mark::forks_so_far{0};

process_mark::process_mark() : forks_(forks_so_far.load(std::memory_order_relaxed)) {
  [[maybe_unused]] static const int counting =
      pthread_atfork(nullptr, nullptr, [] { ++forks_so_far; });
}

} // namespace refsycl
