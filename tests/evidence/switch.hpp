#pragma once

// What the runtime's sources call once their mutants are written into them.

#include <type_traits>

/// Defined by switch.cpp, which is preloaded. A process without it has no mutant.
extern "C" [[gnu::weak]] bool refsycl_mutant_is_on(unsigned id) noexcept;

namespace refsycl_mutant {

/// Two numbers that no mutant has. They tell whether a mutant made sense for the types that it met.
enum note : unsigned { changed_a_value = 1, had_no_other_value = 2 };

constexpr bool is_on([[maybe_unused]] unsigned id) noexcept {
#ifdef __SYCL_DEVICE_ONLY__
  return false;
#else
  return !__builtin_is_constant_evaluated() && refsycl_mutant_is_on != nullptr &&
         refsycl_mutant_is_on(id);
#endif
}

constexpr bool applies(bool can) noexcept {
  is_on(can ? changed_a_value : had_no_other_value);
  return can;
}

template <class T>
concept number_like = requires(const T& value) {
  value + 1;
  requires std::is_constructible_v<T, decltype(value + 1)>;
  requires !requires { *value; };
};

template <class T>
concept can_be_empty =
    requires(T value) {
      requires std::is_default_constructible_v<T> &&
               (requires { value.empty(); } || requires { *value; } || requires { value == value; });
    };

template <class T>
concept has_other_value = std::is_scalar_v<T> || number_like<T> || can_be_empty<T>;

/// The opposite of a truth value, the next enumerator or number, or else an empty object.
template <class Value, class T = std::decay_t<Value>>
constexpr T other_than([[maybe_unused]] Value&& value) {
  if constexpr (std::is_same_v<T, bool>)
    return !value;
  else if constexpr (std::is_enum_v<T>)
    return static_cast<T>(static_cast<std::underlying_type_t<T>>(value) ^ 1);
  else if constexpr (std::is_arithmetic_v<T>)
    return static_cast<T>(value + 1);
  else if constexpr (std::is_scalar_v<T>)
    return T{};
  else if constexpr (number_like<T>)
    return T(value + 1);
  else if constexpr (can_be_empty<T>)
    return T();
  else
    __builtin_trap();
}

template <class Value>
constexpr bool can_change() noexcept {
  using T = std::decay_t<Value>;
  return applies(has_other_value<T> && !std::is_null_pointer_v<T>);
}

// Each has the type of the original operation, and its value too where the other does not compile.
#define REFSYCL_MUTANT_OPERATOR(name, original, other)                                             \
  template <class A, class B>                                                                      \
  constexpr auto name(A&& a, B&& b) {                                                              \
    using result = decltype(a original b);                                                         \
    constexpr bool can = requires { static_cast<result>(a other b); };                             \
    applies(can);                                                                                  \
    if constexpr (can)                                                                             \
      return static_cast<result>(a other b);                                                       \
    else                                                                                           \
      return a original b;                                                                         \
  }
REFSYCL_MUTANT_OPERATOR(subtract, +, -)
REFSYCL_MUTANT_OPERATOR(add, -, +)
REFSYCL_MUTANT_OPERATOR(add_factors, *, +)
REFSYCL_MUTANT_OPERATOR(multiply, /, *)
REFSYCL_MUTANT_OPERATOR(divide, %, /)
REFSYCL_MUTANT_OPERATOR(unite, &, |)
REFSYCL_MUTANT_OPERATOR(intersect, |, &)
#undef REFSYCL_MUTANT_OPERATOR

} // namespace refsycl_mutant
