#include "host/channel.hpp"

#include "host/thread_pool.hpp"
#include "host_execution/fast_order.hpp"
#include "host_execution/plain_kernel.hpp"
#include "host_execution/settings.hpp"

#include <algorithm>
#include <cstring>

namespace refsycl::backend::host {
namespace {

using namespace host_execution;

/// Less than this many bytes take less time to copy than another thread takes to wake.
constexpr std::size_t transfer_grain = std::size_t{256} << 10;

std::size_t volume(const extent& sizes) { return sizes[0] * sizes[1] * sizes[2]; }

struct host_kernel final : kernel {
  explicit host_kernel(const kernel_code& code)
      : record(*code.record), sub_group_size(code.traits.required_sub_group_size != 0
                                                 ? code.traits.required_sub_group_size
                                                 : default_sub_group_size) {}

  kernel_limits limits() const override {
    return {.work_group_size = largest_work_group,
            .preferred_work_group_size_multiple = sub_group_size};
  }

  const sycl::detail::kernel_record& record;
  const std::uint32_t sub_group_size;
};

template <class Run>
class command_of final : public command {
public:
  command_of(std::size_t units, std::size_t grain, Run run)
      : command(units, grain), run_(std::move(run)) {}

private:
  void run(std::size_t first, std::size_t last) override { run_(first, last); }

  Run run_;
};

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
    const auto& code = static_cast<const host_kernel&>(work.kernel);
    const auto entry = code.record.host_entry;
    const std::span<const std::byte> body = work.arguments;
    const bool singly = work.has_stream;
    if (code.record.form != sycl::detail::kernel_form::nd_range)
      return enqueue(volume(work.global), 1, waits, [=](std::size_t first, std::size_t last) {
        run_plain_kernel(body, [&] {
          for (sycl::detail::host_work items{.last = first}; items.last < last;) {
            items.first = items.last;
            items.last = singly ? items.first + 1 : last;
            ++sycl::detail::host_item_turn;
            entry(body.data(), items);
          }
        });
      });

    const group_launch groups{.entry = entry,
                              .body = body,
                              .groups = {work.global[0] / work.local[0],
                                         work.global[1] / work.local[1],
                                         work.global[2] / work.local[2]},
                              .group_size = static_cast<std::uint32_t>(volume(work.local)),
                              .sub_group_size = code.sub_group_size,
                              .local_memory = work.local_memory};
    return enqueue(volume(groups.groups), 1, waits, [groups](std::size_t first, std::size_t last) {
      run_groups(groups, first, last);
    });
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
    std::shared_ptr<command> work = std::make_shared<command_of<Run>>(units, grain, std::move(run));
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

std::unique_ptr<kernel> make_kernel(const kernel_code& code) {
  return std::make_unique<host_kernel>(code);
}

std::unique_ptr<channel> make_channel(bool profiling) {
  return std::make_unique<host_channel>(profiling);
}

} // namespace refsycl::backend::host
