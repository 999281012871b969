#pragma once

// What generated kernels are written with. Each function is defined for all arguments, and is
// static, so that the linker cannot give the oracle the device's copy.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

namespace generated {

using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

/// A change of either argument alone changes the result.
static inline u64 mix(u64 hash, u64 value) { return hash * 1000003 + value; }

/// True as many times as there is fuel. It bounds each backward jump.
static inline bool spend(u32& fuel) {
  if (fuel == 0) return false;
  --fuel;
  return true;
}

/// `right`, or 1 if `left` cannot be divided by it.
template <class T>
static T divisor(T left, T right) {
  const bool overflows =
      std::is_signed_v<T> && left == std::numeric_limits<T>::min() && right == T(-1);
  return right == 0 || overflows ? T{1} : right;
}

template <class T>
static T quotient(T left, T right) {
  return static_cast<T>(left / divisor(left, right));
}

template <class T>
static T modulo(T left, T right) {
  return static_cast<T>(left % divisor(left, right));
}

template <class T>
static T saturated_sum(T left, T right) {
  T sum{};
  if (!__builtin_add_overflow(left, right, &sum)) return sum;
  return right > 0 ? std::numeric_limits<T>::max() : std::numeric_limits<T>::min();
}

template <class T>
static T product_or_left(T left, T right) {
  T product{};
  return __builtin_mul_overflow(left, right, &product) ? left : product;
}

template <class T>
static T distance(T left, T right) {
  return static_cast<T>(left < right ? u64(right) - u64(left) : u64(left) - u64(right));
}

/// `whole`, with one of the parts that a bit cast cuts it into replaced.
template <class Part, class Whole>
static Whole with_part(Whole whole, u32 index, Part part) {
  constexpr std::size_t count = sizeof(Whole) / sizeof(Part);
  struct parts {
    Part each[count];
  };
  auto cut = std::bit_cast<parts>(whole);
  cut.each[index % count] = part;
  return std::bit_cast<Whole>(cut);
}

/// A union that is only ever read through its active member.
template <class Single, class Element>
struct either {
  bool holds_array;
  union {
    Single single;
    Element array[3];
  };
};

template <class Single, class Element>
static u64 get(const either<Single, Element>& from) {
  if (!from.holds_array) return u64(from.single);
  return mix(mix(u64(from.array[0]), u64(from.array[1])), u64(from.array[2]));
}

template <class Single, class Element>
static void set(either<Single, Element>& to, u64 value) {
  to.holds_array = (value & 2) != 0;
  if (to.holds_array)
    for (int i = 0; i < 3; ++i) to.array[i] = static_cast<Element>(value >> (8 * i));
  else
    to.single = static_cast<Single>(value);
}

/// Reads a `T` at any byte of an array that is at least as large.
template <class T, class Array>
static T load(const Array& from, u32 offset) {
  T value;
  std::memcpy(&value, reinterpret_cast<const u8*>(&from) + offset % (sizeof(from) - sizeof(T) + 1),
              sizeof(T));
  return value;
}

template <class T, class Array>
static void store(Array& to, u32 offset, T value) {
  std::memcpy(reinterpret_cast<u8*>(&to) + offset % (sizeof(to) - sizeof(T) + 1), &value,
              sizeof(T));
}

/// Copies some bytes between arrays, which may be the same.
template <class To, class From>
static void move_bytes(To& to, const From& from, u32 offsets, u32 count) {
  const std::size_t bytes = count % (std::min(sizeof(to), sizeof(from)) + 1);
  std::memmove(reinterpret_cast<u8*>(&to) + offsets % (sizeof(to) - bytes + 1),
               reinterpret_cast<const u8*>(&from) + (offsets >> 4) % (sizeof(from) - bytes + 1),
               bytes);
}

template <class To>
static void set_bytes(To& to, u8 value, u32 count) {
  std::memset(&to, value, count % (sizeof(to) + 1));
}

/// Zero for an aligned object. The compiler cannot fold it if it does not know `alignment`.
static inline u64 misalignment(const void* object, u64 alignment) {
  return reinterpret_cast<std::uintptr_t>(object) & (alignment - 1);
}

} // namespace generated
