#pragma once

// sycl_ext_oneapi_sub_group_mask.

#include <sycl/detail/group/collectives.hpp>
#include <sycl/functional.hpp>
#include <sycl/marray.hpp>
#include <sycl/sub_group.hpp>

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sycl::ext::oneapi {

/// One bit for each work-item of a sub-group, by its local id.
/// @clause{sub-group-mask-construct} @clause{sub-group-mask-bits} @clause{sub-group-mask-operators}
class sub_group_mask {
public:
  static constexpr std::size_t max_bits = 64;

  /// Stands for one bit. @clause{sub-group-mask-bits}
  class reference {
  public:
    reference(const reference&) = default;
    reference& operator=(bool value) {
      mask_->set(position_, value);
      return *this;
    }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns the bit, not the members.
    reference& operator=(const reference& other) { return *this = static_cast<bool>(other); }
    bool operator~() const { return !mask_->test(position_); }
    operator bool() const { return mask_->test(position_); }
    reference& flip() { return *this = ~*this; }

  private:
    friend sub_group_mask;
    reference(sub_group_mask& mask, id<1> position) : mask_(&mask), position_(position) {}

    sub_group_mask* mask_;
    id<1> position_;
  };

  /// A mask as wide as the kernel's largest sub-group. @clause{sub-group-mask-construct}
  /// @{
  sub_group_mask() : sub_group_mask(0ULL) {}
  sub_group_mask(unsigned long long bits)
      : size_(minimum<std::uint32_t>{}(sycl::detail::current_sub_group().get_max_local_range()[0],
                                       max_bits)),
        bits_(bits & ones()) {}
  template <std::integral T, std::size_t Size>
  sub_group_mask(const marray<T, Size>& bits) : sub_group_mask() {
    insert_bits(bits);
  }
  /// @}

  /// @name Single bits
  /// @clause{sub-group-mask-bits}
  /// @{
  bool operator[](id<1> position) const { return test(position); }
  reference operator[](id<1> position) { return {*this, position}; }
  bool test(id<1> position) const { return (bits_ & bit(position)) != 0; }
  void set() { bits_ = ones(); }
  void set(id<1> position, bool value = true) {
    bits_ = value ? bits_ | bit(position) : bits_ & ~bit(position);
  }
  void reset() { bits_ = 0; }
  void reset(id<1> position) { set(position, false); }
  void reset_low() { reset(find_low()); }
  void reset_high() { reset(find_high()); }
  void flip() { bits_ ^= ones(); }
  void flip(id<1> position) { bits_ ^= bit(position); }
  /// @}

  /// @name Queries
  /// @clause{sub-group-mask-queries}
  /// @{
  bool all() const { return bits_ == ones(); }
  bool any() const { return bits_ != 0; }
  bool none() const { return bits_ == 0; }
  std::uint32_t count() const { return std::popcount(bits_); }
  std::uint32_t size() const { return size_; }
  id<1> find_low() const { return none() ? size_ : std::countr_zero(bits_); }
  id<1> find_high() const { return none() ? size_ : std::bit_width(bits_) - 1; }
  /// @}

  /// @name Bits as integers
  /// @clause{sub-group-mask-words}
  /// @{
  template <std::integral T>
  void insert_bits(T bits, id<1> position = 0) {
    using word = sycl::detail::bits_t<T>;
    const auto placed = [&](word value) { return up(value, position) & ones(); };
    bits_ = (bits_ & ~placed(static_cast<word>(-1))) | placed(static_cast<word>(bits));
  }
  template <std::integral T, std::size_t Size>
  void insert_bits(const marray<T, Size>& bits, id<1> position = 0) {
    for (std::size_t i = 0; i < Size; ++i) insert_bits(bits[i], position + i * 8 * sizeof(T));
  }
  template <std::integral T>
  void extract_bits(T& bits, id<1> position = 0) const {
    bits = static_cast<T>((*this >> position).bits_);
  }
  template <std::integral T, std::size_t Size>
  void extract_bits(marray<T, Size>& bits, id<1> position = 0) const {
    for (std::size_t i = 0; i < Size; ++i) extract_bits(bits[i], position + i * 8 * sizeof(T));
  }
  /// @}

  /// @name Operators
  /// @clause{sub-group-mask-operators}
  /// @{
  bool operator==(const sub_group_mask& other) const { return bits_ == other.bits_; }
  sub_group_mask& operator&=(const sub_group_mask& other) { return assign(bits_ & other.bits_); }
  sub_group_mask& operator|=(const sub_group_mask& other) { return assign(bits_ | other.bits_); }
  sub_group_mask& operator^=(const sub_group_mask& other) { return assign(bits_ ^ other.bits_); }
  sub_group_mask& operator<<=(std::size_t count) { return assign(up(bits_, count)); }
  sub_group_mask& operator>>=(std::size_t count) {
    return assign(count < max_bits ? bits_ >> count : 0);
  }
  sub_group_mask operator~() const { return sub_group_mask{*this}.assign(~bits_); }
  sub_group_mask operator<<(std::size_t count) const { return sub_group_mask{*this} <<= count; }
  sub_group_mask operator>>(std::size_t count) const { return sub_group_mask{*this} >>= count; }
  friend sub_group_mask operator&(sub_group_mask a, const sub_group_mask& b) { return a &= b; }
  friend sub_group_mask operator|(sub_group_mask a, const sub_group_mask& b) { return a |= b; }
  friend sub_group_mask operator^(sub_group_mask a, const sub_group_mask& b) { return a ^= b; }
  /// @}

private:
  static std::uint64_t up(std::uint64_t bits, std::size_t count) {
    return count < max_bits ? bits << count : 0;
  }
  std::uint64_t ones() const { return up(1, size_) - 1; }
  std::uint64_t bit(std::size_t position) const { return up(1, position) & ones(); }
  sub_group_mask& assign(std::uint64_t bits) {
    bits_ = bits & ones();
    return *this;
  }

  std::uint32_t size_;
  std::uint64_t bits_;
};

/// The mask of the work-items that pass true. @clause{group-ballot}
template <std::same_as<sycl::sub_group> Group>
sub_group_mask group_ballot([[maybe_unused]] Group g, bool predicate = true) {
#ifdef __SYCL_DEVICE_ONLY__
  return __refsycl_ballot(predicate ? 1 : 0); // @clause{group-ballot-divergent}
#else
  return sycl::detail::fold<memory_scope::sub_group, sycl::detail::fold_kind::total>(
      std::uint64_t{predicate} << g.get_local_linear_id(), sycl::bit_or<>{});
#endif
}

} // namespace sycl::ext::oneapi
