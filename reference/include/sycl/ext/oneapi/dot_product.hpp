#pragma once

// sycl_ext_oneapi_dot_accumulate.

#include <sycl/builtins/generic.hpp>

#include <cstdint>
#include <type_traits>

namespace sycl::ext::oneapi {

/// `sum` plus the dot product of two vectors of four bytes. @clause{dot-accumulate}
template <sycl::detail::one_of<std::int8_t, std::uint8_t> Left,
          sycl::detail::one_of<std::int8_t, std::uint8_t> Right>
std::int32_t dot_acc(vec<Left, 4> a, vec<Right, 4> b, std::int32_t sum) {
  auto total = static_cast<std::uint32_t>(sum); // It wraps.
  for (int at = 0; at < 4; ++at) total += a[at] * b[at];
  return static_cast<std::int32_t>(total);
}

/// The same for the bytes of two integers, which are signed if the integer is.
/// @clause{dot-accumulate}
template <sycl::detail::one_of<std::int32_t, std::uint32_t> Left,
          sycl::detail::one_of<std::int32_t, std::uint32_t> Right>
std::int32_t dot_acc(Left a, Right b, std::int32_t sum) {
  const auto bytes_of = []<class Word>(Word word) {
    using element = std::conditional_t<std::is_signed_v<Word>, std::int8_t, std::uint8_t>;
    return vec<element, 4>{word, word >> 8, word >> 16, word >> 24};
  };
  return oneapi::dot_acc(bytes_of(a), bytes_of(b), sum);
}

} // namespace sycl::ext::oneapi
