#pragma once

// Which arguments a kernel function takes.

#include <sycl/detail/abi/portability.hpp>
#include <sycl/detail/runtime/command_group.hpp>
#include <sycl/item.hpp>
#include <sycl/kernel_handler.hpp>

#include <type_traits>
#include <utility>

namespace sycl::detail {

/// The kernel name of a launch that gives none.
struct unnamed_kernel;

/// @clause{kernel-name-optional} @clause{kernel-name-type} @clause{kernel-name-function-object}
/// @clause{kernel-name-several-forms}
template <class Name, class Function>
using kernel_name = std::conditional_t<std::is_same_v<Name, unnamed_kernel>, Function, Name>;

// @clause{kernel-function-object} @clause{kernel-const-call}
template <class Function, class... Arguments>
concept callable_with =
    requires(const Function& function) { function(std::declval<Arguments>()...); };

template <class Function, class... Arguments>
concept standard_kernel_taking =
    callable_with<Function, Arguments...> || callable_with<Function, Arguments..., kernel_handler>;

// @clause{dialect-reference-parameter}
template <class Function, class... Arguments>
concept kernel_taking =
    standard_kernel_taking<Function, Arguments...> || callable_with<Function, Arguments&...> ||
    callable_with<Function, Arguments&..., kernel_handler&>;

template <class Function, int Dimensions, class... Reducers>
concept needs_offsetless_item = !kernel_taking<Function, item<Dimensions, true>, Reducers...> &&
                                kernel_taking<Function, item<Dimensions, false>, Reducers...>;

/// The `item` that a kernel over a range gets: the one with an offset, unless it takes only the
/// other. @clause{parallel-for-argument}
template <class Function, int Dimensions, class... Reducers>
using item_argument = item<Dimensions, !needs_offsetless_item<Function, Dimensions, Reducers...>>;

/// Calls a kernel function.
struct plain_call {
  template <class Name>
  static plain_call prepare(command_group& /*group*/) {
    return {};
  }

  template <class Function, class... Arguments>
  [[gnu::always_inline]] void operator()(const Function& function, Arguments&&... arguments) const {
    function(static_cast<Arguments&&>(arguments)...);
  }
};

/// Calls a kernel function whose last parameter is a `kernel_handler`.
/// @clause{kernel-handler-parameter} @clause{kernel-handler-every-kernel}
struct call_with_handler {
  template <class Name>
  static call_with_handler prepare(command_group& group) {
    return {make_kernel_handler<Name>(group)};
  }

  template <class Function, class... Arguments>
  [[gnu::always_inline]] void operator()(const Function& function, Arguments&&... arguments) const {
    function(static_cast<Arguments&&>(arguments)..., kernel_handler{handler});
  }

  kernel_handler handler;
};

/// Calls a kernel function that needs its arguments to be lvalues.
/// @clause{dialect-reference-parameter}
template <class Call>
struct REFSYCL_DIALECT(clause{"dialect-reference-parameter"}) call_with_lvalues {
  template <class Name>
  static call_with_lvalues prepare(command_group& group) {
    return {Call::template prepare<Name>(group)};
  }

  template <class Function, class... Arguments>
  [[gnu::always_inline]] void operator()(const Function& function, Arguments&&... arguments) const {
    call([&](auto&&... all) { function(all...); }, arguments...);
  }

  Call call;
};

template <class Function, class... Arguments>
struct kernel_signature {
  // @clause{kernel-const-call} @clause{algorithm-function-objects}
  static_assert(kernel_taking<Function, Arguments...>,
                "the kernel function needs a const call operator that takes this launch's "
                "arguments: an item, nd_item or group, then a reducer for each reduction");
  // @clause{kernel-handler-parameter}
  using call =
      std::conditional_t<callable_with<Function, Arguments...>, plain_call, call_with_handler>;
};

template <class Function, class... Arguments>
  requires(!standard_kernel_taking<Function, Arguments...> && kernel_taking<Function, Arguments...>)
struct kernel_signature<Function, Arguments...> {
  using call = call_with_lvalues<
      std::conditional_t<callable_with<Function, Arguments&...>, plain_call, call_with_handler>>;
};

template <class Function, class... Arguments>
using kernel_call = typename kernel_signature<Function, Arguments...>::call;

/// Appends the kernel whose body is `function`, its call, and `rest`.
/// @clause{launch-function-object} @clause{kernel-definition-forms}
template <class Name, class Body, class... Rest>
void launch(command_group& group, const launch_shape& shape,
            const typename Body::function_type& function, const Rest&... rest) {
  using name = kernel_name<Name, typename Body::function_type>;
  add_kernel<name>(group, shape,
                   Body{function, decltype(Body::call)::template prepare<name>(group), rest...});
}

} // namespace sycl::detail
