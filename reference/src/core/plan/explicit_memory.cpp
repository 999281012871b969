// The handler's copies and fills on accessors, whose elements need not be contiguous.

#include "core/plan/queue.hpp"

#include <sycl/handler.hpp>

#include <algorithm>

namespace sycl {
namespace {

using detail::box;

std::size_t bytes_in(const box& part) {
  return part.count[0] * part.count[1] * part.count[2] * part.element_size;
}

/// Walks the bytes of a box in linear order, as runs that are contiguous in memory.
class run_cursor {
public:
  run_cursor(const void* memory, const box& part)
      : memory_(static_cast<std::byte*>(const_cast<void*>(memory))), part_(part) {
    run_bytes_ = part.count[2] * part.element_size;
    if (part.count[2] == part.whole[2]) run_bytes_ *= part.count[1];
    if (part.count[2] == part.whole[2] && part.count[1] == part.whole[1])
      run_bytes_ *= part.count[0];
  }

  /// Over plain memory.
  run_cursor(const void* memory, std::size_t bytes)
      : run_cursor(memory, {{1, 1, bytes}, {}, {1, 1, bytes}, 1}) {}

  run_cursor(detail::command_group& group, const detail::accessor_operand& operand)
      : run_cursor(operand.link.state() != nullptr ? group.use(*operand.link.state()) : nullptr,
                   operand.part) {}

  std::size_t left_in_run() const { return run_bytes_ - passed_ % run_bytes_; }

  /// Returns the address of the next `bytes`, which must be within the run, and passes them.
  std::byte* take(std::size_t bytes) {
    const std::size_t row_bytes = part_.count[2] * part_.element_size, row = passed_ / row_bytes;
    const std::size_t plane = part_.offset[0] + row / part_.count[1],
                      line = part_.offset[1] + row % part_.count[1];
    const std::size_t row_start =
        (plane * part_.whole[1] + line) * part_.whole[2] + part_.offset[2];
    std::byte* const address = memory_ + row_start * part_.element_size + passed_ % row_bytes;
    passed_ += bytes;
    return address;
  }

private:
  std::byte* memory_;
  box part_;
  std::size_t run_bytes_, passed_ = 0;
};

void add_copies(detail::command_group& group, run_cursor to, run_cursor from, std::size_t bytes) {
  while (bytes != 0) {
    const std::size_t run = std::min({bytes, to.left_in_run(), from.left_in_run()});
    detail::add_copy(group, to.take(run), from.take(run), run);
    bytes -= run;
  }
}

} // namespace

void handler::copy_out(const detail::accessor_operand& from, void* to) {
  const std::size_t bytes = bytes_in(from.part);
  add_copies(begin_command(), {to, bytes}, {group_, from}, bytes);
}

void handler::copy_in(const void* from, const detail::accessor_operand& to) {
  const std::size_t bytes = bytes_in(to.part);
  add_copies(begin_command(), {group_, to}, {from, bytes}, bytes);
}

void handler::copy_between(const detail::accessor_operand& from,
                           const detail::accessor_operand& to) {
  const std::size_t bytes = bytes_in(from.part);
  if (bytes_in(to.part) < bytes)
    raise(errc::invalid, detail::clause{"copy-destination-too-small"},
          "cannot copy " + std::to_string(bytes) + " bytes to an accessor of " +
              std::to_string(bytes_in(to.part)));
  add_copies(begin_command(), {group_, to}, {group_, from}, bytes);
}

void handler::fill_elements(const detail::accessor_operand& to, const void* value) {
  run_cursor cursor{begin_command(), to};
  for (std::size_t left = bytes_in(to.part); left != 0;) {
    const std::size_t run = cursor.left_in_run();
    detail::add_fill(group_, cursor.take(run), value, to.part.element_size,
                     run / to.part.element_size);
    left -= run;
  }
}

void handler::update_host(const detail::accessor_link& link) {
  begin_command();
  auto* const state = link.state();
  if (state == nullptr) return;
  group_.use(*state);
  state->need.storage->host_memory();
  group_.updates_host = state->need.storage.get();
}

} // namespace sycl
