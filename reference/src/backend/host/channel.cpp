#include "host/channel.hpp"

#include "host/pool_kernel.hpp"

#include <algorithm>
#include <cstring>

namespace refsycl::backend::host {
namespace {

/// Less than this many bytes take less time to copy than another thread takes to wake.
constexpr std::size_t transfer_grain = std::size_t{256} << 10;

/// Writes one copy of the pattern, then doubles what is written, up to a block that stays in cache.
void repeat(std::byte* to, std::span<const std::byte> pattern, std::size_t bytes) {
  if (pattern.size() == 1) {
    std::memset(to, std::to_integer<int>(pattern[0]), bytes);
    return;
  }
  constexpr std::size_t block = 8192;
  std::memcpy(to, pattern.data(), pattern.size());
  for (std::size_t done = pattern.size(); done < bytes;) {
    const std::size_t count = std::min({done, block, bytes - done});
    std::memcpy(to + done, to, count);
    done += count;
  }
}

class host_channel final : public channel {
public:
  explicit host_channel(bool profiling) : profiling_(profiling) {}

  event_ptr launch(const backend::launch& work, wait_list waits) override {
    return enqueue(static_cast<const pool_kernel&>(work.kernel).plan(work), waits);
  }

  event_ptr copy(void* to, const void* from, std::size_t bytes, wait_list waits) override {
    return enqueue(bytes, transfer_grain, waits, [=](std::size_t first, std::size_t last) {
      std::memmove(static_cast<std::byte*>(to) + first, static_cast<const std::byte*>(from) + first,
                   last - first);
    });
  }

  event_ptr copy_rows(const strided_copy& work, wait_list waits) override {
    const std::size_t grain = transfer_grain / std::max<std::size_t>(work.row_bytes, 64) + 1;
    return enqueue(work.rows * work.planes, grain, waits, [=](std::size_t first, std::size_t last) {
      for (std::size_t row = first; row < last; ++row)
        std::memcpy(work.target_of(row), work.source_of(row), work.row_bytes);
    });
  }

  event_ptr fill(void* to, std::span<const std::byte> pattern, std::size_t bytes,
                 wait_list waits) override {
    const std::size_t size = pattern.size();
    std::array<std::byte, largest_fill_pattern> kept{};
    std::ranges::copy(pattern, kept.begin());
    return enqueue(bytes / size, transfer_grain / size, waits,
                   [=](std::size_t first, std::size_t last) {
                     repeat(static_cast<std::byte*>(to) + first * size, {kept.data(), size},
                            (last - first) * size);
                   });
  }

  event_ptr marker(wait_list waits) override {
    return enqueue(0, 1, waits, [](std::size_t, std::size_t) {});
  }

  void flush() override {} // A command starts as soon as it can.

private:
  template <class Run>
  event_ptr enqueue(std::size_t units, std::size_t grain, wait_list waits, Run run) {
    return enqueue(make_command(units, grain, std::move(run)), waits);
  }

  event_ptr enqueue(std::shared_ptr<command> work, wait_list waits) {
    thread_pool::instance().submit(work, {id_, last_.get(), waits, profiling_});
    last_ = work;
    return work;
  }

  static inline std::atomic<std::uint64_t> channels_opened = 0;

  const std::uint64_t id_ = ++channels_opened;
  const bool profiling_;
  std::shared_ptr<command> last_;
};

} // namespace

std::unique_ptr<channel> make_channel(bool profiling) {
  return std::make_unique<host_channel>(profiling);
}

} // namespace refsycl::backend::host
