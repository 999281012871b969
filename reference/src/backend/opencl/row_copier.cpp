#include "opencl/row_copier.hpp"

#include <algorithm>
#include <array>

namespace refsycl::backend::opencl {
namespace {

/// What one work-item copies.
constexpr cl_ulong piece_bytes = 32;

constexpr const char* source = R"(
kernel void refsycl_copy_rows(global uchar* to, global const uchar* from, ulong4 pitch, ulong4 size) {
  const ulong piece = size.w, pieces = (size.x + piece - 1) / piece;
  const ulong row = get_global_id(0) / pieces, first = get_global_id(0) % pieces * piece;
  if (row >= size.y * size.z) return;
  to += row % size.y * pitch.x + row / size.y * pitch.y;
  from += row % size.y * pitch.z + row / size.y * pitch.w;
  for (ulong at = first; at < min(first + piece, size.x); ++at) to[at] = from[at];
})";

} // namespace

void row_copier::build() {
  const std::scoped_lock lock{building_};
  if (kernel_) return;
  const char* text = source;
  const auto code = create<program_handle>(
      "clCreateProgramWithSource", cl().CreateProgramWithSource, context_, 1, &text, nullptr);
  auto* const id = device_.id();
  translate_input(code.get(), program_state::executable, {&id, 1});
  kernel_ = std::make_unique<foreign_kernel>(
      create<kernel_handle>("clCreateKernel", cl().CreateKernel, code.get(), "refsycl_copy_rows"),
      context_, memory_, device_);
}

event_handle row_copier::copy(cl_command_queue queue, const strided_copy& work,
                              const native_waits& waits) {
  build();
  using enum explicit_argument::kind;
  const std::array<cl_ulong, 4> pitch{work.to_pitch.row, work.to_pitch.plane, work.from_pitch.row,
                                      work.from_pitch.plane},
      size{work.row_bytes, work.rows, work.planes, piece_bytes};
  const std::array<explicit_argument, 4> arguments{{{pointer, 0, work.to, 0},
                                                    {pointer, 1, work.from, 0},
                                                    {value, 2, pitch.data(), sizeof pitch},
                                                    {value, 3, size.data(), sizeof size}}};
  // One size of work-group, since a driver may compile the kernel again for each.
  const std::size_t group = std::min<std::size_t>(128, kernel_->limits().work_group_size);
  const std::size_t items =
      (work.row_bytes + piece_bytes - 1) / piece_bytes * work.rows * work.planes;
  const extent global{(items + group - 1) / group * group, 1, 1};
  return kernel_->launch(queue, {*kernel_, 1, global, {group, 1, 1}, {}, 0, arguments}, waits);
}

} // namespace refsycl::backend::opencl
