#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

namespace sycl {

/// The allocator of a buffer that names none. Its memory starts on a cache line.
/// @clause{buffer-default-allocator}
/// @clause{buffer-allocator-alignment}
template <class T>
struct buffer_allocator {
  using value_type = T;

  buffer_allocator() = default;
  template <class U>
  buffer_allocator(const buffer_allocator<U>& /*other*/) noexcept {}

  T* allocate(std::size_t count) {
    if (count > PTRDIFF_MAX / sizeof(T)) throw std::bad_array_new_length{};
    return static_cast<T*>(::operator new(count * sizeof(T), alignment()));
  }
  void deallocate(T* memory, std::size_t /*count*/) noexcept {
    ::operator delete(const_cast<std::remove_const_t<T>*>(memory), alignment());
  }

  friend bool operator==(buffer_allocator /*lhs*/, buffer_allocator /*rhs*/) { return true; }

private:
  static constexpr std::align_val_t alignment() {
    return std::align_val_t{alignof(T) > 128 ? alignof(T) : 128};
  }
};

} // namespace sycl
