#include "level_zero/api.hpp"

#include <sycl/exception.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <cstdlib>

namespace refsycl::backend::level_zero {
namespace {

struct known_error {
  ze_result_t result;
  const char* name;
  sycl::errc code;
};

#define REFSYCL_ZE_ERROR(name, code)                                                               \
  known_error { ZE_RESULT_ERROR_##name, "ZE_RESULT_ERROR_" #name, sycl::errc::code }

constexpr std::array known_errors{
    REFSYCL_ZE_ERROR(DEVICE_LOST, runtime),
    REFSYCL_ZE_ERROR(DEVICE_REQUIRES_RESET, runtime),
    REFSYCL_ZE_ERROR(OUT_OF_HOST_MEMORY, memory_allocation),
    REFSYCL_ZE_ERROR(OUT_OF_DEVICE_MEMORY, memory_allocation),
    REFSYCL_ZE_ERROR(UNSUPPORTED_SIZE, memory_allocation),
    REFSYCL_ZE_ERROR(UNSUPPORTED_ALIGNMENT, memory_allocation),
    REFSYCL_ZE_ERROR(MODULE_BUILD_FAILURE, build),
    REFSYCL_ZE_ERROR(MODULE_LINK_FAILURE, build),
    REFSYCL_ZE_ERROR(INVALID_MODULE_UNLINKED, build),
    REFSYCL_ZE_ERROR(INVALID_KERNEL_NAME, build),
    REFSYCL_ZE_ERROR(INVALID_GROUP_SIZE_DIMENSION, nd_range),
    REFSYCL_ZE_ERROR(INVALID_GLOBAL_WIDTH_DIMENSION, nd_range),
    REFSYCL_ZE_ERROR(INVALID_KERNEL_ARGUMENT_INDEX, kernel_argument),
    REFSYCL_ZE_ERROR(INVALID_KERNEL_ARGUMENT_SIZE, kernel_argument),
    REFSYCL_ZE_ERROR(INVALID_SYNCHRONIZATION_OBJECT, event),
    REFSYCL_ZE_ERROR(UNSUPPORTED_FEATURE, feature_not_supported),
    REFSYCL_ZE_ERROR(UNSUPPORTED_VERSION, platform),
    REFSYCL_ZE_ERROR(UNINITIALIZED, platform),
    REFSYCL_ZE_ERROR(INSUFFICIENT_PERMISSIONS, platform),
    REFSYCL_ZE_ERROR(DEPENDENCY_UNAVAILABLE, platform),
    REFSYCL_ZE_ERROR(INVALID_ARGUMENT, invalid),
    REFSYCL_ZE_ERROR(INVALID_NULL_HANDLE, invalid),
    REFSYCL_ZE_ERROR(INVALID_NULL_POINTER, invalid),
    REFSYCL_ZE_ERROR(INVALID_SIZE, invalid),
    REFSYCL_ZE_ERROR(OVERLAPPING_REGIONS, invalid),
};

#undef REFSYCL_ZE_ERROR

known_error classify(ze_result_t result) {
  const auto* found = std::ranges::find(known_errors, result, &known_error::result);
  return found != known_errors.end() ? *found
                                     : known_error{result, "an error", sycl::errc::runtime};
}

std::atomic<bool> exit_has_begun{false};

} // namespace

std::string describe(ze_result_t result, std::string_view function) {
  std::array<char, 8> digits{};
  auto* end = std::to_chars(digits.begin(), digits.end(), std::uint32_t{result}, 16).ptr;
  return std::string{function} + " failed with " + classify(result).name + " (0x" +
         std::string{digits.begin(), end} + ")";
}

// @clause{level-zero-driver-error}
void fail(ze_result_t result, std::string_view function) {
  sycl::detail::raise_native(classify(result).code, result, describe(result, function));
}

const api& ze() {
  // Never destroyed: static objects hold handles.
  static const auto* const functions = [] {
    const char* const chosen = std::getenv("REFSYCL_LEVEL_ZERO_LOADER");
    return new api{shared_library{chosen && *chosen ? chosen : "libze_loader.so.1"}};
  }();
  return *functions;
}

void watch_for_exit() {
  std::atexit([] { exit_has_begun = true; });
}

bool unloading() noexcept { return exit_has_begun; }

} // namespace refsycl::backend::level_zero
