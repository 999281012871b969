#pragma once

// The reductions and scans that a target may have instructions for. The device compiler's
// libraries define these functions.

#include <sycl/memory_model.hpp>

#include <cstdint>

namespace sycl::detail {

/// Whose values a work-item's result combines. The numbers are SPIR-V's.
enum class fold_kind : int {
  total = 0,     ///< All.
  inclusive = 1, ///< Those of the work-items up to it.
  exclusive = 2, ///< Those before it. The leader's result is meaningless.
};

enum class group_instruction : int { none, add, minimum, maximum };

} // namespace sycl::detail

#ifdef __SYCL_DEVICE_ONLY__

/// A constant for each target. Where it is true, a shuffle may cost as much as a barrier.
bool __refsycl_has_group_instructions() noexcept;

/// Applies `DO(T, SPIR-V's prefix for addition, and for comparison)` to each type of operand.
#define REFSYCL_GROUP_OPERANDS(DO)                                                                 \
  DO(std::int32_t, I, S)                                                                           \
  DO(std::uint32_t, I, U)                                                                          \
  DO(std::int64_t, I, S)                                                                           \
  DO(std::uint64_t, I, U)                                                                          \
  DO(float, F, F)                                                                                  \
  DO(double, F, F)

/// All but `x` must be constants once inlined. It orders no memory.
#define REFSYCL_GROUP_FOLD(T, ...)                                                                 \
  T __refsycl_group_fold(T x, sycl::memory_scope group, sycl::detail::fold_kind kind,              \
                         sycl::detail::group_instruction instruction) noexcept;
REFSYCL_GROUP_OPERANDS(REFSYCL_GROUP_FOLD)
#undef REFSYCL_GROUP_FOLD

#endif
