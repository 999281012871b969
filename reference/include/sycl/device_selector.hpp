#pragma once

#include <sycl/aspect.hpp>
#include <sycl/info/enums.hpp>

#include <concepts>
#include <functional>
#include <type_traits>
#include <utility>
#include <vector>

namespace sycl {

class device;

namespace detail {

/// Scores a device. The highest score wins, and a negative one never does.
/// @clause{selector-callable}
template <class Selector>
concept device_selector = std::is_invocable_r_v<int, const Selector&, const device&>;

using device_scorer = std::function<int(const device&)>;

/// Negative for a device that has code for none of the program's kernels.
int default_score(const device& candidate);
int score_of_type(const device& candidate, info::device_type wanted);

template <info::device_type Type>
struct type_selector {
  int operator()(const device& candidate) const { return score_of_type(candidate, Type); }
};

struct aspect_filter {
  int operator()(const device& candidate) const;

  std::vector<aspect> wanted, denied;
};

} // namespace detail

/// Prefers a GPU, then an accelerator, then the host device, among the devices that can run the
/// program's kernels.
/// @clause{selector-default} @clause{selector-deprecated-classes}
/// @clause{selector-default-preference}
struct default_selector {
  // @clause{backend-unusable-device}
  int operator()(const device& candidate) const { return detail::default_score(candidate); }
};

// @clause{selector-deprecated-classes}
using cpu_selector = detail::type_selector<info::device_type::cpu>;
using gpu_selector = detail::type_selector<info::device_type::gpu>;
using accelerator_selector = detail::type_selector<info::device_type::accelerator>;

inline constexpr default_selector default_selector_v;
/// Selects a CPU.
/// @clause{selector-by-type}
inline constexpr cpu_selector cpu_selector_v;
/// Selects a GPU.
/// @clause{selector-by-type}
inline constexpr gpu_selector gpu_selector_v;
/// Selects an accelerator.
/// @clause{selector-by-type}
inline constexpr accelerator_selector accelerator_selector_v;

/// Selects a device that has all of `wanted` and none of `denied`.
/// @clause{selector-aspects} @clause{selector-aspect-deny-list}
inline detail::aspect_filter aspect_selector(const std::vector<aspect>& wanted,
                                             const std::vector<aspect>& denied = {}) {
  return {wanted, denied};
}

/// Selects a device that has all the aspects given.
template <std::same_as<aspect>... Rest>
detail::aspect_filter aspect_selector(aspect first, Rest... rest) {
  return {{first, rest...}, {}};
}

/// Selects a device that has all of `Aspects`.
/// @clause{selector-aspects} @clause{selector-no-aspects}
template <aspect... Aspects>
detail::aspect_filter aspect_selector() {
  return {{Aspects...}, {}};
}

} // namespace sycl
