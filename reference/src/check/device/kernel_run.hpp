#pragma once

#include "check/device/commands.hpp"
#include "check/memory/accesses.hpp"
#include "check/memory/address_range.hpp"
#include "check/report/options.hpp"

#include <sycl/detail/abi/host_work.hpp>

namespace refsycl::check {

struct kernel_launch {
  const sycl::detail::kernel_record* record;
  int dimensions;
  backend::extent global, local;
  std::span<const std::byte> body;
  std::size_t local_memory;
  std::uint32_t sub_group_size;
  bool has_restricted_arguments;
};

/// Two accesses to one byte, through different arguments, of which at least one writes.
struct aliasing {
  const std::byte* byte = nullptr;
  const void *first_address = nullptr, *second_address = nullptr; ///< Of the two instructions.
  bool first_writes = false;
};

/// A kernel while it runs, on the device's thread.
struct kernel_run {
  explicit kernel_run(const kernel_launch& what);
  kernel_run(const kernel_run&) = delete;
  kernel_run& operator=(const kernel_run&) = delete;
  ~kernel_run();

  /// Runs all the work-items.
  void run();

  /// "kernel: NAME, work-item (3), submitted at app.cpp:15".
  std::string describe() const;

  /// Whether memory that is not tracked is the work-item's own, or is read and constant.
  bool may_reach(const volatile void* address, bool writes) const {
    return stack.holds(address) || (!writes && body.holds(address)) || work.holds(address) ||
           in_group_function || may_reach_further(address, writes);
  }

  sycl::access::address_space space_of(const volatile void* pointer) const;

  /// Applies the rules about reduction variables and restricted arguments.
  void check_watched(allocation& memory, const access& made);
  void watch(allocation& memory);

  const kernel_launch& launch;
  command& owner = *device().running;
  device_order& order = device().order;
  address_range stack, body, work;
  bool in_group_function = false; ///< Then the stacks of all the group's members are reached.
  allocation* local_memory = nullptr;

  // The running work-item: its group's id, and its linear id within that or within the range.
  backend::extent group{};
  std::size_t item = 0;
  bool has_groups = launch.record->form == sycl::detail::kernel_form::nd_range;
  bool is_hierarchical = false;
  bool is_sizeless = false; ///< Hierarchical, and launched with no work-group size.
  bool in_work_item_loop = false;

  std::vector<address_range> reduction_variables;
  aliasing suspect;
  site suspect_first_seen{};
  std::function<void(allocation&, const access&)> probe; ///< Sees each access to an alias.

private:
  bool may_reach_further(const volatile void* address, bool writes) const;
  void run_range();

  std::vector<allocation*> watched_;
};

/// The order of work-items. It lasts from kernel to kernel.
chooser& work_item_choice();

/// Runs a kernel as a step of the running command.
void run_kernel(const kernel_launch& launch);

/// Looks for a breach of `kernel_args_restrict`, which the real run has yet to confirm.
aliasing probe_for_aliasing(const kernel_launch& launch);

/// Lets every kernel from now on reach a `device_global`. Only a kernel's thread calls it.
void admit_device_variable(address_range variable);

} // namespace refsycl::check
