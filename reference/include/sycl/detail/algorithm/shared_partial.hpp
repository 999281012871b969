#pragma once

#include <sycl/detail/abi/device_intrinsics.hpp>

#include <cstdint>
#include <type_traits>

namespace sycl::detail {

/// A `partial` of at most eight bytes, to which all the work-items of one work-group may add.
template <class Partial>
class shared_partial {
public:
  Partial get() const noexcept { return unpack(word_); }
  void set(const Partial& value) noexcept { word_ = pack(value); }

  template <class T, class Operation>
  void add(const T& more, const Operation& operation) {
    const auto with_more = [&](word old) {
      Partial sum = unpack(old);
      sum.add(more, operation);
      return pack(sum);
    };
#ifdef __SYCL_DEVICE_ONLY__
    constexpr auto order = memory_order::relaxed;
    constexpr auto scope = memory_scope::work_group;
    for (word found = __refsycl_atomic_load(&word_, order, scope);;) {
      const word expected = found;
      found = __refsycl_atomic_compare_exchange(&word_, expected, with_more(expected), order, order,
                                                scope);
      if (found == expected) return;
    }
#else
    word_ = with_more(word_); // A work-group has one thread.
#endif
  }

private:
  using word = std::conditional_t<sizeof(Partial) <= 4, std::uint32_t, std::uint64_t>;

  static word pack(const Partial& value) noexcept {
    word bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value);
    return bits;
  }

  static Partial unpack(word bits) noexcept {
    Partial value;
    __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof value);
    return value;
  }

  word word_;
};

} // namespace sycl::detail
