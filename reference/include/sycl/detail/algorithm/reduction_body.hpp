#pragma once

// The body of a kernel with reductions. See reduction_plan.hpp.

#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/algorithm/accumulator.hpp>
#include <sycl/detail/launch/kernel_call.hpp>
#include <sycl/detail/launch/work_groups.hpp>

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

namespace sycl::detail {

/// `Space` is the `range` or the `group_space` of the user's launch.
template <class Function, class Space, int Dimensions, class... Variables>
struct reduction_body {
  static constexpr kernel_form form = kernel_form::nd_range;
  static constexpr int dimensions = Dimensions;
  static constexpr bool is_serial = false;
  static constexpr bool over_range = std::is_same_v<Space, range<Dimensions>>;
  using function_type = Function;
  // Deferred, since the very question whether a generic function takes an item instantiates it.
  template <class F>
  struct range_item {
    using type = item_argument<F, Dimensions, typename Variables::reducer_type&...>;
  };
  using item_type = typename std::conditional_t<over_range, range_item<Function>,
                                                std::type_identity<nd_item<Dimensions>>>::type;

  Function function;
  kernel_call<Function, item_type, typename Variables::reducer_type&...> call;
  Space space;
  reduction_pass pass;
  std::tuple<Variables...> variables;

  template <std::size_t... I>
  void begin_pass(command_group& group, const reduction_step& step, std::index_sequence<I...>) {
    pass = step.pass;
    (std::get<I>(variables).begin_pass(group, step), ...);
  }

  /// The end of a work-group's share of `pass.count`.
  std::size_t end_of_share(std::size_t first) const {
    return pass.count - first < pass.per_group ? pass.count : first + pass.per_group;
  }

  [[gnu::always_inline]] void run_item(item_type item,
                                       typename Variables::reducer_type&&... reducers) const {
    call(function, static_cast<item_type&&>(item), reducers...);
  }

  [[gnu::always_inline]] void run_point(const id<Dimensions>& point,
                                        accumulator<Variables>&... sums) const {
    run_item(index_factory::make<item_type>(point, space), sums.make_reducer()...);
  }

#ifdef __SYCL_DEVICE_ONLY__
  // @clause{reduction-order} @clause{reduction-nd-range}
  void run_work_item(reduction_worker self, accumulator<Variables>&&... sums) const {
    const std::size_t first = self.group * pass.per_group, end = end_of_share(first);
    (sums.open(), ...);
    if (!pass.first)
      (sums.absorb(first, end), ...);
    else if constexpr (over_range)
      // A signed index cannot wrap, so the turns can be counted and the loop unrolled.
      for (std::ptrdiff_t i = first + self.index; i < static_cast<std::ptrdiff_t>(end);
           i += static_cast<std::ptrdiff_t>(self.count))
        run_point(point_at(i, space), sums...);
    else
      run_item(enter_work_item(space), sums.make_reducer()...);
    (sums.close(pass.last), ...);
  }

  void run_on_device() const {
    const auto here = current_group<Dimensions>();
    const reduction_worker self{here.get_group_linear_id(), here.get_local_linear_id(),
                                here.get_local_linear_range()};
    [&, this]<std::size_t... I>(std::index_sequence<I...>) {
      run_work_item(self, accumulator<Variables>{std::get<I>(variables), self}...);
    }(std::index_sequence_for<Variables...>{});
  }
#else
  std::size_t group_of(const host_work& work) const {
    if constexpr (!over_range)
      if (pass.first) return linear_index(group_id_of<Dimensions>(work), space.groups);
    return work.group[0];
  }

  [[gnu::always_inline]] void run_work(host_work& work, accumulator<Variables>&&... sums) const {
    if constexpr (!over_range) {
      if (pass.first) {
        // @clause{reduction-nd-range}
        if (work.opens_group) (sums.open_for_runs(), ...);
        for_each_work_item(space, work,
                           [&](const item_type& item) { run_item(item, sums.make_reducer()...); });
        (sums.end_run(), ...);
        return;
      }
    }
    if (work.first != 0) return; // The leader takes the group's whole share.
    const std::size_t first = work.group[0] * pass.per_group;
    (sums.open(), ...);
    if (!pass.first)
      (sums.absorb(first, end_of_share(first)), ...);
    else if constexpr (over_range)
      for_each_point(space, first, end_of_share(first), [&](const id<Dimensions>& point) {
        REFSYCL_CHECK(next_point(linear_index(point, space)));
        run_point(point, sums...);
        return true;
      });
    (sums.close(pass.last), ...);
  }

  template <std::size_t... I>
  REFSYCL_KERNEL_LOOP static void run_work(const reduction_body& __restrict self, host_work& work,
                                           std::index_sequence<I...>) {
    const reduction_worker worker{self.group_of(work)};
    self.run_work(work, accumulator<Variables>{std::get<I>(self.variables), worker}...);
  }

  void run_on_host(host_work& work) const {
    run_work(*this, work, std::index_sequence_for<Variables...>{});
  }
#endif
};

/// Appends the passes of a kernel. `arguments` has the reductions `I...`, then the function.
/// @clause{model-reductions} @clause{reduction-several}
template <class Name, int Dimensions, class Space, class Arguments, std::size_t... I>
void launch_reduction(command_group& group, const Space& space, const launch_shape& shape,
                      const Arguments& arguments, std::index_sequence<I...> reductions) {
  using function = std::remove_cvref_t<std::tuple_element_t<sizeof...(I), Arguments>>;
  using name = kernel_name<Name, function>;
  using body_type = reduction_body<function, Space, Dimensions,
                                   std::remove_cvref_t<std::tuple_element_t<I, Arguments>>...>;
  body_type body{std::get<sizeof...(I)>(arguments),
                 decltype(body_type::call)::template prepare<name>(group),
                 space,
                 {},
                 {std::get<I>(arguments)...}};
  constexpr auto form = body_type::over_range ? kernel_form::range : kernel_form::nd_range;
  for (auto step = first_reduction_step(group, define_kernel<name>(body), form, shape);;
       step = next_reduction_step(step)) {
    body.begin_pass(group, step, reductions);
    add_kernel<name>(group, step.shape, body, form);
    if (step.pass.last) return;
  }
}

} // namespace sycl::detail
