// How a channel copies, fills and moves memory.

#include "cuda/channel.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace refsycl::backend::cuda {
namespace {

using sycl::usm::alloc;

constexpr std::size_t largest_small_copy = std::size_t{1} << 20;
constexpr std::size_t most_small_stage_bytes = std::size_t{64} << 20;
constexpr std::size_t largest_piece = std::size_t{16} << 20;

constinit std::atomic<bool> may_get_signals{false};

/// The shortest start of a pattern that gives the same bytes when it is repeated.
std::span<const std::byte> period_of(std::span<const std::byte> pattern) {
  while (pattern.size() > 1 &&
         std::ranges::equal(pattern.first(pattern.size() / 2), pattern.last(pattern.size() / 2)))
    pattern = pattern.first(pattern.size() / 2);
  return pattern;
}

template <class Word>
Word word_at(const std::byte* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

} // namespace

void channel::expect_signals() { may_get_signals = true; }

// Before its turn, a copy's source can still be changed by an earlier copy, or by a host that knows
// that the turn has not come.
// @clause{cuda-plain-memory}
bool channel::may_read_early() const {
  return !host_copy::has_pending_writes() && (!may_get_signals || is_idle());
}

std::shared_ptr<void> channel::small_stage(std::size_t bytes) {
  if (bytes > largest_small_copy || *small_stage_bytes_ > most_small_stage_bytes) return nullptr;
  auto block = memory_->borrow(alloc::host, site_, bytes);
  void* const address = block.get();
  *small_stage_bytes_ += bytes;
  return {address, [block = std::move(block), total = small_stage_bytes_, bytes](void*) {
            *total -= bytes;
          }};
}

// The driver copies between two places on the host, or to and from memory that is not pinned,
// inside the call.
// @clause{cuda-plain-memory} @clause{queue-submit-plain-memory}
void channel::append_copy(void* to, const void* from, std::size_t bytes) {
  const memory_type source = type_of(from), target = type_of(to);
  if (source != memory_type::device && target != memory_type::device)
    return stream_->copy_on_host(std::make_shared<host_copy>(to, from, bytes, nullptr));
  const bool is_upload = source == memory_type::pageable;
  if (!is_upload && target != memory_type::pageable)
    return cu().MemcpyAsync(to, from, bytes, stream_->handle);

  const auto stage = small_stage(bytes);
  if (!stage)
    return copy_in_pieces(static_cast<std::byte*>(to), static_cast<const std::byte*>(from), bytes,
                          is_upload);
  stream_->keep(stage);
  if (!is_upload) {
    cu().MemcpyAsync(stage.get(), from, bytes, stream_->handle);
    return stream_->copy_on_host_later(std::make_shared<host_copy>(to, stage.get(), bytes, stage));
  }
  if (may_read_early())
    std::memcpy(stage.get(), from, bytes);
  else
    stream_->copy_on_host(std::make_shared<host_copy>(stage.get(), from, bytes, stage));
  cu().MemcpyAsync(to, stage.get(), bytes, stream_->handle);
}

// @clause{cuda-plain-memory}
void channel::copy_in_pieces(std::byte* to, const std::byte* from, std::size_t bytes,
                             bool is_upload) {
  if (const std::size_t wanted = std::bit_ceil(std::min(bytes, largest_piece));
      wanted > large_stage_bytes_) {
    large_stage_ = memory_->borrow(alloc::host, site_, wanted);
    large_stage_bytes_ = wanted;
  }
  stream_->keep(large_stage_);
  void* const stage = large_stage_.get();
  for (std::size_t done = 0; done < bytes; done += large_stage_bytes_) {
    const std::size_t piece = std::min(bytes - done, large_stage_bytes_);
    if (is_upload) {
      stream_->copy_on_host(std::make_shared<host_copy>(stage, from + done, piece, large_stage_));
      cu().MemcpyAsync(to + done, stage, piece, stream_->handle);
    } else {
      cu().MemcpyAsync(stage, from + done, piece, stream_->handle);
      stream_->copy_on_host(std::make_shared<host_copy>(to + done, stage, piece, large_stage_));
    }
  }
}

void* channel::upload_body(std::span<const std::byte> body) {
  const auto stage = memory_->borrow(alloc::host, site_, body.size());
  const auto copy = memory_->borrow(alloc::device, site_, body.size());
  stream_->keep(stage);
  stream_->keep(copy);
  std::memcpy(stage.get(), body.data(), body.size());
  cu().MemcpyAsync(copy.get(), stage.get(), body.size(), stream_->handle);
  return copy.get();
}

// The rectangles go along the rows or along the planes, whichever are more.
// @clause{cuda-strided-copy}
void channel::append_rows(const strided_copy& work) {
  const bool by_planes = work.planes > work.rows;
  const auto pitch = by_planes ? &strided_copy::pitches::plane : &strided_copy::pitches::row;
  if (std::max(work.from_pitch.*pitch, work.to_pitch.*pitch) > site_.gpu->max_pitch()) {
    for (std::size_t row = 0; row < work.rows * work.planes; ++row)
      cu().MemcpyAsync(work.target_of(row), work.source_of(row), work.row_bytes, stream_->handle);
    return;
  }
  for (std::size_t index = 0; index < std::min(work.planes, work.rows); ++index) {
    const std::size_t first = by_planes ? index : index * work.rows;
    const rectangle_copy rectangle{
        {.address = work.source_of(first), .pitch = work.from_pitch.*pitch},
        {.address = work.target_of(first), .pitch = work.to_pitch.*pitch},
        work.row_bytes,
        std::max(work.planes, work.rows)};
    cu().Memcpy2DAsync(&rectangle, stream_->handle);
  }
}

// @clause{fill-pattern}
void channel::append_fill(std::byte* to, std::span<const std::byte> pattern, std::size_t bytes) {
  pattern = period_of(pattern);
  auto* const queue = stream_->handle;
  const std::size_t size = pattern.size();
  if (size == 1) return cu().MemsetD8Async(to, word_at<std::uint8_t>(pattern.data()), bytes, queue);
  if (size == 2)
    return cu().MemsetD16Async(to, word_at<std::uint16_t>(pattern.data()), bytes / 2, queue);
  if (size == 4)
    return cu().MemsetD32Async(to, word_at<std::uint32_t>(pattern.data()), bytes / 4, queue);

  // A pass for each word is slow past the cache. There the filled part is doubled, if the driver
  // can do that without waiting.
  const std::size_t first =
      type_of(to) == memory_type::device ? std::min(bytes, std::size_t{4} << 20) : bytes;
  for (std::size_t offset = 0; offset < size; offset += 4)
    cu().MemsetD2D32Async(to + offset, size, word_at<std::uint32_t>(&pattern[offset]), 1,
                          first / size, queue);
  for (std::size_t filled = first; filled < bytes; filled *= 2)
    cu().MemcpyAsync(to + filled, to, std::min(filled, bytes - filled), queue);
}

// The driver may decline a hint, as one for a GPU that cannot share memory with a running host.
void channel::append_hint(const memory_hint& given) {
  const auto& [address, bytes, advice] = given;
  const int gpu = site_.gpu->handle();
  // @clause{cuda-prefetch} @clause{cuda-advice}
  if (!is_managed(address)) return;
  if (!advice) {
    // @clause{cuda-prefetch}
    cu().MemPrefetchAsync.attempt(address, bytes, gpu, stream_->handle);
  } else if (*advice >= 1 && *advice <= last_advice) {
    // @clause{cuda-advice}
    cu().MemAdvise.attempt(address, bytes, *advice, gpu);
  } else {
    // @clause{cuda-advice}
    for (int undoing = 2; undoing <= last_advice; undoing += 2)
      cu().MemAdvise.attempt(address, bytes, undoing, gpu);
  }
}

} // namespace refsycl::backend::cuda
