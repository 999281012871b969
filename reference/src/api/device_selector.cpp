#include "api/core_of.hpp"
#include "core/program/code_table.hpp"
#include "core/program/kernel_checks.hpp"
#include "core/program/kernel_registry.hpp"

#include <sycl/detail/abi/cpu_kernel.hpp>

#include <algorithm>

namespace sycl::detail {
namespace {

/// Whether the native CPU device runs the kernel, and as its author would want it run.
bool prefers_native_cpu(const kernel_record& kernel, const refsycl::core::device& native) {
  const auto code = refsycl::core::find_code(kernel, native.driver);
  return code && reinterpret_cast<const cpu_kernel*>(code->code.data())->is_preferred != 0 &&
         refsycl::core::missing_feature(native, code->traits).empty();
}

} // namespace

// @clause{selector-default} @clause{selector-default-preference}
int default_score(const device& candidate) {
  constexpr int cuda_gpu = 550, gpu = 500, accelerator = 400, fast_cpu = 350, host = 300,
                other = 200;
  constexpr int slow_cpu = 150, partly_usable = 100;
  const auto& core = core_of(candidate);
  if (core.is_host()) return host;
  // @clause{cuda-after-exit}
  if (refsycl::core::has_shut_down(core.platform)) return -1;

  const auto kernels = refsycl::core::registered_kernels();
  const auto missing = std::ranges::count_if(kernels, [&](const kernel_record* kernel) {
    return !refsycl::core::find_code(*kernel, core.driver);
  });
  // @clause{backend-unusable-device}
  if (missing != 0) return missing == std::ssize(kernels) ? -1 : partly_usable;
  // @clause{native-cpu-preferred} @clause{native-cpu-not-preferred}
  if (core.is_native_cpu()) {
    const auto prefers = [&](const kernel_record* each) { return prefers_native_cpu(*each, core); };
    return !kernels.empty() && std::ranges::all_of(kernels, prefers) ? fast_cpu : slow_cpu;
  }
  // @clause{cuda-preferred}
  if (candidate.is_gpu()) return core.platform.id == backend::ext_oneapi_cuda ? cuda_gpu : gpu;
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
