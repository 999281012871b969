#include "cuda/api.hpp"

#include "base/process_mark.hpp"

#include <atomic>
#include <cstdlib>

namespace refsycl::backend::cuda {
namespace {

constinit std::atomic<bool> exit_has_begun{false};

/// After one of these, every call for the context fails in the same way.
bool is_kernel_fault(result status) {
  return status == result::illegal_address || status == result::launch_timeout ||
         (status >= result::first_kernel_fault && status <= result::last_kernel_fault);
}

// @clause{cuda-driver-error} @clause{cuda-kernel-fault}
sycl::errc code_for(result status) {
  if (is_kernel_fault(status)) return sycl::errc::kernel;
  switch (status) {
  case result::out_of_memory:
    return sycl::errc::memory_allocation;
  case result::invalid_value:
  case result::invalid_context:
  case result::invalid_handle:
    return sycl::errc::invalid;
  case result::launch_out_of_resources:
    return sycl::errc::nd_range;
  case result::not_supported:
    return sycl::errc::feature_not_supported;
  default:
    return sycl::errc::runtime;
  }
}

const process_mark& opening_process() {
  static const process_mark opened;
  return opened;
}

} // namespace

// @clause{cuda-driver-error}
std::string describe(result status, std::string_view call) {
  const char* name = nullptr;
  cu().GetErrorName.attempt(status, &name);
  return std::string{call} + " failed with " + (name != nullptr ? name : "an error") + " (" +
         std::to_string(static_cast<int>(status)) + ")";
}

void fail(result status, std::string_view call) {
  std::string text = describe(status, call);
  // @clause{cuda-kernel-fault}
  if (is_kernel_fault(status))
    text += ": a kernel has crashed, and this process cannot use the GPU again";
  sycl::detail::raise_native(code_for(status), static_cast<int>(status), text);
}

const api& cu() {
  // Never destroyed: static objects hold handles.
  static const auto* const functions = [] {
    const char* const chosen = std::getenv("REFSYCL_CUDA_DRIVER");
    return new api{shared_library{chosen && *chosen ? chosen : "libcuda.so.1"}};
  }();
  return *functions;
}

void watch_for_exit() {
  opening_process();
  std::atexit([] { exit_has_begun = true; });
}

bool unloading() noexcept { return exit_has_begun || opening_process().is_inherited(); }

// @clause{cuda-current-context}
current_context::current_context(context_handle wanted) noexcept {
  context_handle found = nullptr;
  cu().CtxGetCurrent.attempt(&found);
  if (found == wanted) return;
  displaced_ = found;
  cu().CtxSetCurrent.attempt(wanted);
}

// @clause{cuda-current-context}
current_context::~current_context() {
  if (displaced_ != nullptr) cu().CtxSetCurrent.attempt(displaced_);
}

} // namespace refsycl::backend::cuda
