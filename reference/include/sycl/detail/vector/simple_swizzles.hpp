#pragma once

// The swizzles that SYCL_SIMPLE_SWIZZLES turns on: every word of two to four letters over xyzw,
// and over rgba.

namespace sycl::detail {

/// Gives `Self`, which has `N` elements, its named swizzles.
template <typename Self, int N>
class simple_swizzles {};

// @clause{khr-split-simple-swizzles}
#ifdef SYCL_SIMPLE_SWIZZLES

template <typename Self, int N>
  requires(N >= 2 && N <= 4)
class simple_swizzles<Self, N> {
  template <int... Indexes>
  static constexpr bool exist = ((Indexes < N) && ...);

public:
// @clause{swizzle-simple}
#define REFSYCL_SWIZZLE(name, condition, ...)                                                      \
  constexpr auto name()                                                                            \
    requires(condition)                                                                            \
  {                                                                                                \
    return static_cast<Self&>(*this).template swizzle<__VA_ARGS__>();                              \
  }                                                                                                \
  constexpr auto name() const                                                                      \
    requires(condition)                                                                            \
  {                                                                                                \
    return static_cast<const Self&>(*this).template swizzle<__VA_ARGS__>();                        \
  }
// @clause{swizzle-simple}
#define REFSYCL_WORD(position, color, ...)                                                         \
  REFSYCL_SWIZZLE(position, (exist<__VA_ARGS__>), __VA_ARGS__)                                     \
  REFSYCL_SWIZZLE(color, N == 4, __VA_ARGS__)

// Each macro appends one letter to a word. A macro cannot call itself, so each length has its own.
#define REFSYCL_FOURTH(position, color, ...)                                                       \
  REFSYCL_WORD(position, color, __VA_ARGS__)                                                       \
  REFSYCL_WORD(position##x, color##r, __VA_ARGS__, 0)                                              \
  REFSYCL_WORD(position##y, color##g, __VA_ARGS__, 1)                                              \
  REFSYCL_WORD(position##z, color##b, __VA_ARGS__, 2)                                              \
  REFSYCL_WORD(position##w, color##a, __VA_ARGS__, 3)
#define REFSYCL_THIRD(position, color, ...)                                                        \
  REFSYCL_WORD(position, color, __VA_ARGS__)                                                       \
  REFSYCL_FOURTH(position##x, color##r, __VA_ARGS__, 0)                                            \
  REFSYCL_FOURTH(position##y, color##g, __VA_ARGS__, 1)                                            \
  REFSYCL_FOURTH(position##z, color##b, __VA_ARGS__, 2)                                            \
  REFSYCL_FOURTH(position##w, color##a, __VA_ARGS__, 3)
#define REFSYCL_SECOND(position, color, index)                                                     \
  REFSYCL_THIRD(position##x, color##r, index, 0)                                                   \
  REFSYCL_THIRD(position##y, color##g, index, 1)                                                   \
  REFSYCL_THIRD(position##z, color##b, index, 2)                                                   \
  REFSYCL_THIRD(position##w, color##a, index, 3)

  REFSYCL_SECOND(x, r, 0)
  REFSYCL_SECOND(y, g, 1)
  REFSYCL_SECOND(z, b, 2)
  REFSYCL_SECOND(w, a, 3)

#undef REFSYCL_SECOND
#undef REFSYCL_THIRD
#undef REFSYCL_FOURTH
#undef REFSYCL_WORD
#undef REFSYCL_SWIZZLE
};

#endif

} // namespace sycl::detail
