#pragma once

// Calls of the driver, their errors, and the context that they need on the calling thread.

#include "base/shared_library.hpp"
#include "cuda/driver.hpp"

#include <sycl/exception.hpp>

#include <string>
#include <string_view>

namespace refsycl::backend::cuda {

/// Says that `call` failed, and gives the name and the number of `status`.
std::string describe(result status, std::string_view call);

/// Throws the `sycl::exception` that fits `status`, with that as its native code.
[[noreturn]] void fail(result status, std::string_view call);

/// A function of the driver. Calling it throws on failure; `attempt` gives the result instead.
template <class... Parameters>
struct function {
  using type = result(Parameters...);

  void operator()(Parameters... arguments) const {
    if (const result status = attempt(arguments...); status != result::success) fail(status, name);
  }

  /// For a query of whether work is complete.
  bool says_complete(Parameters... arguments) const {
    const result status = attempt(arguments...);
    if (status != result::success && status != result::not_ready) fail(status, name);
    return status == result::success;
  }

  type* attempt;
  const char* name;
};

struct api {
  shared_library library;

#define REFSYCL_CUDA_MEMBER(FIND, NAME, SUFFIX, ...)                                               \
  function<__VA_ARGS__> NAME{library.FIND<result(__VA_ARGS__)>("cu" #NAME #SUFFIX), "cu" #NAME};
#define REFSYCL_CUDA_REQUIRED(...) REFSYCL_CUDA_MEMBER(require, __VA_ARGS__)
#define REFSYCL_CUDA_OPTIONAL(...) REFSYCL_CUDA_MEMBER(find, __VA_ARGS__)
  REFSYCL_CUDA_FUNCTIONS(REFSYCL_CUDA_REQUIRED)
  REFSYCL_CUDA_NEWER_FUNCTIONS(REFSYCL_CUDA_OPTIONAL)
#undef REFSYCL_CUDA_OPTIONAL
#undef REFSYCL_CUDA_REQUIRED
#undef REFSYCL_CUDA_MEMBER
};

/// Opens the driver at the first call. Throws `shared_library::unavailable`.
const api& cu();

/// Calls a function whose first parameter receives its answer.
template <class Answer, class... Parameters>
Answer ask(const function<Answer*, Parameters...>& call,
           std::type_identity_t<Parameters>... arguments) {
  Answer answer{};
  call(&answer, arguments...);
  return answer;
}

/// Call it once the driver is initialised, so that `unloading` is true before the driver ends.
void watch_for_exit();

/// Whether handles must be leaked: the process is ending, or is a child that cannot use them.
bool unloading() noexcept;

/// Makes a context current on this thread. It puts back the one that was, and otherwise stays,
/// which spares later calls the change. If it fails, so does the call for which it was made.
class current_context {
public:
  explicit current_context(context_handle wanted) noexcept;
  current_context(const current_context&) = delete;
  current_context& operator=(const current_context&) = delete;
  ~current_context();

private:
  context_handle displaced_ = nullptr;
};

} // namespace refsycl::backend::cuda
