#include "cuda/host_copy.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <system_error>
#include <thread>
#include <utility>

namespace refsycl::backend::cuda {
namespace {

constinit std::atomic<std::size_t> pending_writes{0};

/// One thread copies at a fraction of the speed of the bus to a GPU.
void copy_on_threads(std::byte* to, const std::byte* from, std::size_t bytes) {
  constexpr std::size_t least_share = std::size_t{1} << 20;
  std::array<std::jthread, 3> helpers;
  const std::size_t share = std::max(bytes / (helpers.size() + 1), least_share);
  try {
    for (std::jthread& helper : helpers) {
      if (bytes < 2 * share) break;
      helper = std::jthread{[=] { std::memcpy(to + bytes - share, from + bytes - share, share); }};
      bytes -= share;
    }
  } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): this thread does the rest
  }
  std::memcpy(to, from, bytes);
}

} // namespace

host_copy::host_copy(void* to, const void* from, std::size_t bytes, std::shared_ptr<void> staging)
    : to_(to), from_(from), bytes_(bytes), staging_(std::move(staging)),
      is_pending_write_(to != staging_.get()) {
  if (is_pending_write_) ++pending_writes;
}

void host_copy::run() noexcept {
  std::call_once(made_, [this] {
    copy_on_threads(static_cast<std::byte*>(to_), static_cast<const std::byte*>(from_), bytes_);
    settle();
  });
}

void host_copy::settle() noexcept {
  if (std::exchange(is_pending_write_, false)) --pending_writes;
}

bool host_copy::has_pending_writes() { return pending_writes != 0; }

} // namespace refsycl::backend::cuda
