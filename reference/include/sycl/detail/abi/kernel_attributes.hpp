#pragma once

// The device compiler reads `[[sycl::NAME(arguments)]]` as a call of the function NAME below, so
// that C++ itself substitutes template parameters into the arguments and checks them.

#include <sycl/aspect.hpp>

#include <cstdint>
#include <type_traits>

namespace sycl::detail::attribute {

/// What an attribute says. The device compiler reads the members by their position.
struct value {
  std::uint64_t count = 0, first = 0, second = 0, third = 0;
};

template <class T>
concept integer = std::is_enum_v<T> || requires(T number) { number % 1; };

// A call of one of these is no constant expression, so its name appears in the compiler's error.
void the_size_must_be_positive();
void there_must_be_one_two_or_three_sizes();
void the_value_must_be_one_of_sycl_aspect();

// @clause{attribute-invalid-argument} @clause{attribute-size-zero}
// @clause{attribute-constant-arguments}
constexpr std::uint64_t size_of(integer auto size) {
  if (!(size > decltype(+size){})) the_size_must_be_positive();
  return static_cast<std::uint64_t>(size);
}

// @clause{attribute-invalid-argument}
constexpr std::uint64_t bit_of(integer auto feature) {
  const auto index = static_cast<std::uint64_t>(feature);
  if (index > static_cast<std::uint64_t>(aspect::ext_intel_free_memory))
    the_value_must_be_one_of_sycl_aspect();
  // @clause{attribute-device-has}
  return std::uint64_t{1} << index;
}

// @clause{attribute-invalid-argument} @clause{attribute-pack-expansion}
constexpr value reqd_work_group_size([[maybe_unused]] integer auto... sizes) {
  if constexpr (sizeof...(sizes) >= 1 && sizeof...(sizes) <= 3)
    return {sizeof...(sizes), size_of(sizes)...};
  there_must_be_one_two_or_three_sizes();
  return {};
}

// @clause{attribute-hint-forms}
constexpr value work_group_size_hint(integer auto... sizes) {
  return reqd_work_group_size(sizes...);
}

/// @clause{attribute-sub-group-size-wide} @clause{attribute-sub-group-size}
constexpr value reqd_sub_group_size(integer auto size) { return {1, size_of(size)}; }

constexpr value device_has(integer auto... features) { return {1, (0 | ... | bit_of(features))}; }

// @clause{restrict-position}
constexpr value kernel_args_restrict() { return {}; }

} // namespace sycl::detail::attribute
