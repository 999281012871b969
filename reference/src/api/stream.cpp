#include "api/stream_text.hpp"
#include "core/execution/channel.hpp"
#include "core/execution/waiting.hpp"
#include "core/plan/command_group.hpp"
#include "core/plan/queue.hpp"

#include <sycl/handler.hpp>
#include <sycl/stream.hpp>

#include <algorithm>
#include <cstdio>

namespace sycl {
namespace {

namespace core = refsycl::core;
using detail::stream_log;
using detail::stream_record;

/// What stands before the records in device memory.
struct log_head {
  stream twin;
  stream_log log;
};
static_assert(sizeof(log_head) == sizeof(stream) + sizeof(stream_log));

/// Keeps the counters of a log far from wrapping round. @clause{stream-too-large}
constexpr std::size_t largest_total = std::size_t{1} << 28;

/// Brings a log back from its device, and prints it.
class log_printer {
public:
  log_printer(const core::queue& queue, const stream_log* log, std::uint32_t capacity,
              std::size_t widest)
      : transfers_(queue.channel->context->transfer_channel(queue.channel->device)), log_(log),
        capacity_(capacity), widest_(widest) {}

  // @clause{stream-output-on-completion}
  void operator()() const {
    stream_log counters{};
    fetch(&counters, log_, sizeof(counters));
    std::vector<stream_record> records(std::min(counters.used, capacity_));
    if (records.empty()) return;
    fetch(records.data(), log_ + 1, records.size() * sizeof(stream_record));
    const std::string text = refsycl::api::stream_text(records, widest_);
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
  }

private:
  // Not a step of the command, as only the counters tell how little of the log there is to copy.
  void fetch(void* to, const void* from, std::size_t bytes) const {
    const auto copy = core::task::transfer(transfers_, {to, from, bytes});
    core::graph_edit{}.add(copy, {});
    core::require_success({copy});
  }

  std::shared_ptr<core::channel> transfers_;
  const stream_log* log_;
  std::uint32_t capacity_;
  std::size_t widest_;
};

} // namespace

stream::stream(std::size_t total_size, std::size_t work_item_size, handler& owner,
               const property_list& /*properties*/)
    : total_size_(total_size), work_item_size_(work_item_size) {
  // @clause{stream-too-large}
  if (total_size > largest_total)
    throw exception{errc::memory_allocation,
                    "a stream can hold at most " + std::to_string(largest_total) + " bytes"};
  // A record that prints takes at least one byte of the total.
  const auto silent = static_cast<std::uint32_t>(total_size + 4096);
  // @clause{stream-construct} @clause{stream-overflow-output}
  const auto capacity = static_cast<std::uint32_t>(total_size + silent);

  detail::command_group& group = detail::group_of(owner);
  group.has_stream = true;
  auto* const memory = static_cast<log_head*>(detail::scratch_memory(
      group, sizeof(log_head) + capacity * sizeof(stream_record), alignof(log_head)));
  log_ = &memory->log;
  const auto head = std::make_shared<log_head>(log_head{*this, {capacity, silent}});
  head->twin.is_twin_ = true;
  detail::add_copy(group, memory, head.get(), sizeof(log_head));
  detail::keep_alive(group, head);
  // @clause{stream-output-on-completion} @clause{stream-output-time}
  detail::add_epilogue(group, log_printer{group.queue, log_, capacity, total_size});
}

} // namespace sycl
