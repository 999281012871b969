#pragma once

// A kernel formats nothing. It appends each operand of a stream to a log, which the host turns into
// text once the kernel is complete.

#include <sycl/detail/abi/host_work.hpp>
#include <sycl/detail/memory/atomic_operations.hpp>

#include <cstdint>

namespace sycl::detail {

/// What the payload of a record is.
enum class stream_operand : std::uint8_t {
  // Each of these prints at least one character.
  int8,
  int16,
  int32,
  int64,
  natural,
  binary32,
  binary64,
  address,
  text_part,   ///< Eight characters, of a string that goes on.
  text,        ///< One to eight characters, the first in the lowest byte.
  punctuation, ///< Likewise, but never padded.
  end_line,
  // These print nothing.
  manipulator,
  width,
  precision,
  nothing,
};

struct stream_record {
  static constexpr int writer_shift = 8;
  static constexpr std::uint64_t starts_statement = 0x80;

  std::uint64_t head; ///< The writer, `starts_statement` and the `stream_operand`.
  std::uint64_t payload;
};

/// Tells the work-items of a kernel apart.
inline std::uint64_t stream_writer() noexcept {
#ifdef __SYCL_DEVICE_ONLY__
  std::uint64_t writer = __refsycl_global_id(2);
  writer = writer * __refsycl_global_size(1) + __refsycl_global_id(1);
  return writer * __refsycl_global_size(0) + __refsycl_global_id(0);
#else
  // An address stands for the fiber or the thread, and a count for its work-items in turn.
  constexpr std::uint64_t spread = 0x9e3779b97f4a7c15;
  const host_work* const work = host_current_work;
  if (work == nullptr)
    return reinterpret_cast<std::uintptr_t>(&host_item_turn) * spread + host_item_turn;
  const std::uint64_t group = (work->group[2] << 32) + (work->group[1] << 18) + work->group[0];
  return reinterpret_cast<std::uintptr_t>(work) * spread + group * work->group_size +
         static_cast<std::uint64_t>(work->current);
#endif
}

/// The counters of a log in device memory. Its records follow it.
struct alignas(stream_record) stream_log {
  /// Drops the record if the log is full. Records that print nothing have a quota, so that they
  /// cannot take the room of those that do.
  /// @clause{stream-overflow} @clause{stream-overflow-output} @clause{stream-construct}
  void append(stream_operand kind, bool starts_statement, std::uint64_t payload) noexcept {
    // @clause{stream-base}
    if (kind > stream_operand::end_line && take(silent, silent_capacity) >= silent_capacity) return;
    const std::uint32_t slot = take(used, capacity);
    if (slot >= capacity) return;
    // @clause{stream-statement-scope}
    reinterpret_cast<stream_record*>(this + 1)[slot] = {
        stream_writer() << stream_record::writer_shift | static_cast<std::uint64_t>(kind) |
            (starts_statement ? stream_record::starts_statement : 0),
        payload};
  }

  /// Stops counting at the limit, so that the counter cannot wrap round.
  static std::uint32_t take(std::uint32_t& counter, std::uint32_t limit) noexcept {
    constexpr auto order = memory_order::relaxed;
    if (atomics::load(&counter, order, memory_scope::device) >= limit) return limit;
    return atomics::fetch_add(&counter, 1U, order, memory_scope::device);
  }

  std::uint32_t capacity, silent_capacity;
  std::uint32_t used = 0, silent = 0;
};

} // namespace sycl::detail
