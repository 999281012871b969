// A launch becomes calls of the kernel's entries: one for each work-group, or for each box of a
// range.

#include "native_cpu/kernel.hpp"

#include "host/pool_kernel.hpp"
#include "host_execution/stacks.hpp"
#include "native_cpu/runner.hpp"

#include <algorithm>

namespace refsycl::backend::native_cpu {
namespace {

using host::volume;
using sycl::detail::cpu_kernel;
using sycl::detail::kernel_form;

/// A kernel's variables are not on the stack, but those of a function that it calls are.
template <class Run>
std::shared_ptr<host::command> guarded_command(std::size_t units, Run run) {
  return host::make_command(units, 1, [run](std::size_t first, std::size_t last) {
    host_execution::run_on_thread_stack([&] { run(first, last); });
  });
}

/// The units are work-groups.
struct group_launch {
  loaded_entry entry;
  const void* body;
  extent global, local;
  std::size_t local_memory;

  // @clause{model-work-group-ids} @clause{nd-range-each-point}
  void operator()(std::size_t first, std::size_t last) const {
    const runner run{entry, body, local, local_memory};
    cpu_work work{};
    work.local_size = local;
    work.global_size = global;
    for (std::size_t axis = 0, rest = first; axis < 3; ++axis) {
      work.group_count[axis] = global[axis] / local[axis];
      work.group_id[axis] = rest % work.group_count[axis];
      work.origin[axis] = work.group_id[axis] * local[axis];
      rest /= work.group_count[axis];
    }
    // Rows of this many work-items let the processor fetch ahead, and still find their neighbours.
    constexpr std::size_t streamed_row = 1024;
    std::size_t most = 1;
    if (entry.has_barriers == 0 && (entry.streams != 0 || volume(local) == local[0]))
      most = std::max<std::size_t>(streamed_row / local[0], 1);
    for (; first < last; first += work.groups) {
      work.groups = std::min({most, last - first, work.group_count[0] - work.group_id[0]});
      run(work);
      for (std::size_t axis = 0, step = work.groups; axis < 3; ++axis, step = 1) {
        work.origin[axis] += step * local[axis];
        work.group_id[axis] += step;
        if (work.group_id[axis] < work.group_count[axis]) break;
        work.group_id[axis] = work.origin[axis] = 0;
      }
    }
  }
};

/// The units are pieces of the range's rows, each as long as a vector or the rest of its row.
struct range_launch {
  loaded_entry whole, rest; ///< For whole vectors, and for the ends of rows.
  const void* body;
  extent global;

  std::size_t units_in_row() const { return (global[0] - 1) / whole.lanes + 1; }

  // @clause{parallel-for-each-point}
  void operator()(std::size_t first, std::size_t last) const {
    // Few enough that the ends of a box's rows find their neighbours in the cache.
    constexpr std::size_t box_items = 16384;
    const std::size_t per_row = units_in_row(), most = box_items / whole.lanes;
    while (first < last) {
      const std::size_t row = first / per_row, unit = first % per_row, y = row % global[1];
      const std::size_t room = std::min(last - first, most), x = unit * whole.lanes;
      const std::size_t count = std::min(room, per_row - unit);
      extent size{std::min(count * whole.lanes, global[0] - x), 1, 1};
      if (count == per_row) size[1] = std::min(room / per_row, global[1] - y);
      if (count == per_row && size[1] == global[1]) size[2] = room / (per_row * global[1]);
      run_box({x, y, row / global[1]}, size);
      first += count * size[1] * size[2];
    }
  }

  void run_box(extent origin, extent size) const {
    const auto run = [&](const loaded_entry& entry, std::size_t width) {
      cpu_work work{.local_size = {width, size[1], size[2]},
                    .group_id = {},
                    .group_count = {1, 1, 1},
                    .global_size = global,
                    .origin = origin,
                    .groups = 1,
                    .local_bytes = 0,
                    .frame_bytes = 0};
      if (width != 0) runner{entry, body, work.local_size, 0}(work);
      origin[0] += width;
    };
    const std::size_t left = whole.needs_whole_vectors != 0 ? size[0] % whole.lanes : 0;
    // What walks down columns, as a matrix product does, finds more in the cache in narrow strips.
    constexpr std::size_t strip = 64;
    const std::size_t end = origin[0] + size[0] - left;
    while (origin[0] < end)
      run(whole, std::min(end - origin[0], whole.streams != 0 || size[1] == 1 ? size[0] : strip));
    run(rest, left);
  }
};

class native_kernel final : public host::pool_kernel {
public:
  explicit native_kernel(const kernel_code& code) : form_(code.record->form) {
    const auto& stored = *reinterpret_cast<const cpu_kernel*>(code.code.data());
    for (const cpu_entry& each : std::span{stored.entries}.first(stored.entry_count))
      entries_.emplace_back(each);
  }

  kernel_limits limits() const override {
    const cpu_entry& fastest = entries_.front();
    return {.work_group_size = sycl::detail::largest_cpu_work_group,
            .preferred_work_group_size_multiple = fastest.lanes,
            .private_memory = fastest.frame_size / fastest.lanes,
            .sub_group_size = fastest.lanes};
  }

  std::shared_ptr<host::command> plan(const launch& work) const override {
    const void* const body = work.arguments.data();
    const bool is_plain = !work.has_offset &&
                          std::ranges::max(work.global) <= sycl::detail::largest_whole_vector_range;
    if (form_ == kernel_form::nd_range) {
      const auto fits = [&](std::size_t lanes) { return is_plain && work.local[0] % lanes == 0; };
      return guarded_command(volume(work.global) / volume(work.local),
                             group_launch{fastest(work.local[0], fits), body, work.global,
                                          work.local, work.local_memory});
    }
    const auto fits = [&](std::size_t lanes) { return is_plain && work.global[0] >= lanes; };
    const auto never = [](std::size_t /*lanes*/) { return false; };
    const range_launch boxes{fastest(work.global[0], fits), fastest(work.global[0], never), body,
                             work.global};
    return guarded_command(boxes.units_in_row() * work.global[1] * work.global[2], boxes);
  }

private:
  /// `fits` tells whether an entry that needs whole vectors of so many lanes can be used.
  template <class Fits>
  const loaded_entry& fastest(std::size_t width, const Fits& fits) const {
    return *std::ranges::find_if(entries_, [&](const cpu_entry& each) {
      return width >= each.least_width && (each.needs_whole_vectors == 0 || fits(each.lanes));
    });
  }

  const kernel_form form_;
  std::vector<loaded_entry> entries_;
};

} // namespace

std::unique_ptr<kernel> make_kernel(const kernel_code& code) {
  return std::make_unique<native_kernel>(code);
}

} // namespace refsycl::backend::native_cpu
