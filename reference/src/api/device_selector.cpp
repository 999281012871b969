#include "api/core_of.hpp"
#include "core/program/code_table.hpp"
#include "core/program/kernel_registry.hpp"

#include <algorithm>

namespace sycl::detail {

// @clause{selector-default} @clause{selector-default-preference}
int default_score(const device& candidate) {
  constexpr int gpu = 500, accelerator = 400, host = 300, other = 200, partly_usable = 100;
  const auto& core = core_of(candidate);
  if (core.is_host()) return host;

  const auto kernels = refsycl::core::registered_kernels();
  const auto missing = std::ranges::count_if(kernels, [&](const kernel_record* kernel) {
    return !refsycl::core::find_code(*kernel, core.driver);
  });
  // @clause{backend-unusable-device}
  if (missing != 0) return missing == std::ssize(kernels) ? -1 : partly_usable;
  if (candidate.is_gpu()) return gpu;
  return candidate.is_accelerator() ? accelerator : other;
}

// @clause{selector-by-type}
int score_of_type(const device& candidate, info::device_type wanted) {
  if (properties_of(candidate).device_type != wanted) return -1;
  return std::max(default_score(candidate), 0);
}

// @clause{selector-aspects} @clause{selector-aspect-deny-list} @clause{selector-no-aspects}
int aspect_filter::operator()(const device& candidate) const {
  const auto has = [&](aspect next) { return candidate.has(next); };
  if (!std::ranges::all_of(wanted, has) || std::ranges::any_of(denied, has)) return -1;
  const int score = default_score(candidate);
  return wanted.empty() && denied.empty() ? score : std::max(score, 0);
}

} // namespace sycl::detail
