#pragma once

// The body of each form of kernel. On the host, a body reaches its loop through a
// restrict-qualified reference, so that what the function captured stays in registers across the
// stores that it makes.

#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/launch/kernel_call.hpp>
#include <sycl/detail/launch/work_groups.hpp>

namespace sycl::detail {

// @clause{model-single-task} @clause{single-task-once}
template <class Function>
struct single_task_body {
  static constexpr kernel_form form = kernel_form::single_task;
  static constexpr int dimensions = 1;
  static constexpr bool is_serial = true;
  using function_type = Function;

  Function function;
  kernel_call<Function> call;

#ifdef __SYCL_DEVICE_ONLY__
  /// A required work-group size makes a device run a whole work-group.
  void run_on_device() const {
    // @clause{launch-required-size-padding}
    if ((__refsycl_local_id(0) | __refsycl_local_id(1) | __refsycl_local_id(2)) == 0)
      call(function);
  }
#else
  void run_on_host(host_work& /*work*/) const { call(function); }
#endif
};

// @clause{model-work-items} @clause{model-basic-kernel} @clause{model-single-source}
template <class Function, int Dimensions>
struct range_body {
  static constexpr kernel_form form = kernel_form::range;
  static constexpr int dimensions = Dimensions;
  static constexpr bool is_serial = false;
  using function_type = Function;
  using item_type = item_argument<Function, Dimensions>;

  Function function;
  kernel_call<Function, item_type> call;
  range<Dimensions> sizes;
  id<Dimensions> offset;

  // @clause{parallel-for-offset} @clause{parallel-for-argument}
  [[gnu::always_inline]] void run_item(const id<Dimensions>& point,
                                       const id<Dimensions>& start) const {
    call(function, index_factory::make<item_type>(point + start, sizes, start));
  }

#ifdef __SYCL_DEVICE_ONLY__
  void run_on_device() const {
    const auto point =
        from_axes<id<Dimensions>>([](int axis) { return __refsycl_global_id(axis); });
    // @clause{launch-required-size-padding} @clause{parallel-for-each-point}
    if (__refsycl_is_cpu() || (point >= id<Dimensions>{sizes}) == id<Dimensions>{})
      run_item(point, offset_of_launch(offset));
  }
#else
  // @clause{parallel-for-each-point}
  REFSYCL_KERNEL_LOOP static void run_items(const range_body& __restrict self, std::size_t first,
                                            std::size_t last) {
    for_each_point(self.sizes, first, last, [&](const id<Dimensions>& point) {
#if defined(__REFSYCL_DEVICE_COMPILER__) && defined(__OPTIMIZE__) && !defined(__REFSYCL_CHECK__)
      (void)__builtin_annotation(0, "refsycl.work_item"); // See compiler/host/lockstep.hpp.
#endif
      self.run_item(point, self.offset);
      return true;
    });
  }
  void run_on_host(host_work& work) const { run_items(*this, work.first, work.last); }
#endif
};

// @clause{model-nd-range}
template <class Function, int Dimensions>
struct nd_range_body {
  static constexpr kernel_form form = kernel_form::nd_range;
  static constexpr int dimensions = Dimensions;
  static constexpr bool is_serial = false;
  using function_type = Function;

  Function function;
  // @clause{nd-range-argument}
  kernel_call<Function, nd_item<Dimensions>> call;
  group_space<Dimensions> space;

#ifdef __SYCL_DEVICE_ONLY__
  // @clause{nd-range-each-point}
  void run_on_device() const { call(function, enter_work_item(space)); }
#else
  REFSYCL_KERNEL_LOOP static void run_items(const nd_range_body& __restrict self, host_work& work) {
    for_each_work_item(self.space, work, [&](nd_item<Dimensions>&& item) {
      self.call(self.function, static_cast<nd_item<Dimensions>&&>(item));
    });
  }
  void run_on_host(host_work& work) const { run_items(*this, work); }
#endif
};

/// The leader of each work-group runs the function. On the host it also runs all of the group's
/// iterations, in turn; for a device the compiler has the other work-items join in for those.
/// @clause{model-hierarchical} @clause{model-hierarchical-memory}
/// @clause{hierarchical-shared-variables}
/// @clause{hierarchical-group-once}
template <class Function, int Dimensions>
struct hierarchical_body {
  static constexpr kernel_form form = kernel_form::nd_range;
  static constexpr int dimensions = Dimensions;
  static constexpr bool is_serial = true;
  using function_type = Function;

  Function function;
  kernel_call<Function, group<Dimensions>> call;
  bool is_sized; ///< Whether the program gave the size of a work-group.
  group_space<Dimensions> space;

#ifdef __SYCL_DEVICE_ONLY__
  // @clause{deduction-work-group-scope}
  void run_on_device() const { call(function, current_group<Dimensions>(true)); }
#else
  void run_on_host(host_work& work) const {
    if (work.first != 0) return;
    work.current = {};
    publish(space, work);
    // @clause{hierarchical-loop-needs-size}
    REFSYCL_CHECK(hierarchical_group(is_sized));
    call(function,
         index_factory::make<group<Dimensions>>(group_id_of<Dimensions>(work), space.groups,
                                                id<Dimensions>{}, space.local, true));
  }
#endif
};

} // namespace sycl::detail
