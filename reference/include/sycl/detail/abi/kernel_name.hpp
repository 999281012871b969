#pragma once

// What identifies the type that names a kernel.

#include <cstddef>
#include <typeinfo>

namespace sycl::detail {

template <std::size_t Size>
struct type_spelling {
  char text[Size];
};

/// The spelling of a type, which may be incomplete.
/// @clause{kernel-name-type} @clause{kernel-name-any-type} @clause{kernel-name-declarable}
/// @clause{feature-set-compatible}
template <class T>
consteval auto spell() {
  constexpr const char* signature = __PRETTY_FUNCTION__; // Ends in "T = spelling]".
  constexpr std::size_t start = [] {
    std::size_t at = 0;
    while (signature[at] != '=') ++at;
    return at + 2;
  }();
  type_spelling<sizeof(__PRETTY_FUNCTION__) - start - 1> result{};
  for (std::size_t i = 0; i + 1 < sizeof(result.text); ++i) result.text[i] = signature[start + i];
  return result;
}

/// One name type. A library that hides its symbols has its own copy, so its address alone does not
/// tell whether two names are the same.
struct name_record {
  const char* spelling;       ///< As the compiler spells the type. Not always unique.
  const std::type_info* type; ///< Of a class made from it.
};

template <class Name>
struct named {
  static constexpr auto spelling = spell<Name>();
};

// Not const, so that no linker folds two of them into one.
// @clause{kernel-name-several-forms} @clause{kernel-name-template-arguments}
template <class Name>
constinit inline name_record kernel_key{named<Name>::spelling.text, &typeid(named<Name>)};

/// The spelling, in memory that outlives every library. Its address is the name's identity: the
/// same for each record of that name, and different for any other.
const char* identify(const name_record& name) noexcept;

} // namespace sycl::detail
