// A call of the driver for each row is best while the rows are few or long. Otherwise one strided
// step packs them into contiguous memory, or unpacks them from it.

#include "core/plan/box_steps.hpp"

#include "core/plan/queue.hpp"

#include <sycl/detail/runtime/command_group.hpp>

#include <algorithm>

namespace refsycl::core {
namespace {

constexpr std::size_t few_rows = 64, long_row = std::size_t{64} << 10;

bool is_fragmented(const region& part) {
  return part.rows * part.planes > few_rows && part.row_bytes < long_row;
}

void copy_row_by_row(command_group& group, const region& to, const region& from, std::size_t begin,
                     std::size_t end) {
  for (std::size_t done = begin; done < end;) {
    const std::size_t run = std::min(
        {end - done, to.row_bytes - done % to.row_bytes, from.row_bytes - done % from.row_bytes});
    sycl::detail::add_copy(group, to.at(done), from.at(done), run);
    done += run;
  }
}

void pack(command_group& group, std::byte* to, const region& from) {
  group.work.steps.emplace_back(backend::strided_copy{to,
                                                      from.first,
                                                      {from.row_bytes, from.row_bytes * from.rows},
                                                      from.pitch,
                                                      from.row_bytes,
                                                      from.rows,
                                                      from.planes});
}

/// The bytes may end within a plane, and within a row.
void unpack(command_group& group, const region& to, const region& from) {
  const std::size_t plane_bytes = to.row_bytes * to.rows;
  std::size_t done = 0;
  const auto add_rows = [&](std::size_t rows, std::size_t planes) {
    if (rows * planes == 0) return;
    group.work.steps.emplace_back(backend::strided_copy{to.at(done),
                                                        from.at(done),
                                                        to.pitch,
                                                        {to.row_bytes, plane_bytes},
                                                        to.row_bytes,
                                                        rows,
                                                        planes});
    done += to.row_bytes * rows * planes;
  };
  add_rows(to.rows, from.bytes() / plane_bytes);
  add_rows(from.bytes() % plane_bytes / to.row_bytes, 1);
  copy_row_by_row(group, to, from, done, from.bytes());
}

/// Whether a strided step can have it as its packed end.
bool serves_as_packed(const command_group& group, const region& part) {
  return part.rows * part.planes == 1 &&
         (part.is_buffer || group.queue.channel->device.is_in_process());
}

region scratch_region(command_group& group, std::size_t bytes) {
  region scratch{sycl::detail::scratch_memory(group, bytes, 128), bytes};
  scratch.is_buffer = true;
  return scratch;
}

} // namespace

region::region(const void* memory, std::size_t bytes)
    : first(static_cast<std::byte*>(const_cast<void*>(memory))), row_bytes(bytes) {}

region::region(std::byte* memory, const sycl::detail::box& part)
    : first(memory), row_bytes(part.count[2] * part.element_size), rows(part.count[1]),
      planes(part.count[0]), is_buffer(true) {
  pitch.row = part.whole[2] * part.element_size;
  pitch.plane = part.whole[1] * pitch.row;
  if (bytes() == 0) return;
  first += part.offset[0] * pitch.plane + part.offset[1] * pitch.row +
           part.offset[2] * part.element_size;
  for (int axis = 0; axis < 2 && (row_bytes == pitch.row || rows == 1); ++axis) {
    row_bytes *= rows;
    rows = std::exchange(planes, 1);
    pitch = {pitch.plane, pitch.plane * rows};
  }
}

std::byte* region::at(std::size_t byte) const {
  const std::size_t row = byte / row_bytes;
  return first + row / rows * pitch.plane + row % rows * pitch.row + byte % row_bytes;
}

// @clause{copy-accessor-to-accessor} @clause{copy-accessor-bytes}
void add_copy(command_group& group, const region& to, const region& from) {
  const std::size_t bytes = from.bytes();
  if (bytes == 0) return;
  // @clause{memory-operation-null}
  if (to.first == nullptr || from.first == nullptr)
    return sycl::detail::add_copy(group, to.first, from.first, bytes); // For what it throws.
  if (!is_fragmented(to) && !is_fragmented(from)) return copy_row_by_row(group, to, from, 0, bytes);
  if (serves_as_packed(group, to)) return pack(group, to.first, from);
  if (serves_as_packed(group, from)) return unpack(group, to, from);
  const region packed = scratch_region(group, bytes);
  add_copy(group, packed, from);
  add_copy(group, to, packed);
}

// @clause{fill-accessor}
void add_fill(command_group& group, const region& to, const void* pattern,
              std::size_t pattern_size) {
  if (to.bytes() == 0) return;
  const region rows = is_fragmented(to) ? scratch_region(group, to.bytes()) : to;
  for (std::size_t done = 0; done < rows.bytes(); done += rows.row_bytes)
    sycl::detail::add_fill(group, rows.at(done), pattern, pattern_size,
                           rows.row_bytes / pattern_size);
  if (is_fragmented(to)) unpack(group, to, rows);
}

} // namespace refsycl::core
