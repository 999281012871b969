#pragma once

#include <sycl/range.hpp>

#include <compare>
#include <cstddef>
#include <memory>
#include <type_traits>

namespace sycl::detail {

/// Walks a box within a larger array in linear order, stepping over the elements around it.
template <class T, int Dimensions>
class box_iterator {
public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;

  box_iterator() = default;
  box_iterator(T* first, const range<Dimensions>& count, const range<Dimensions>& whole,
               difference_type position)
      : first_(first), position_(position) {
    for (int d = 1; d < Dimensions; ++d) count_[d - 1] = count[d], whole_[d - 1] = whole[d];
  }

  template <class U>
    requires(std::is_same_v<const U, T> && !std::is_same_v<U, T>)
  box_iterator(const box_iterator<U, Dimensions>& other)
      : first_(other.first_), position_(other.position_) {
    for (int d = 0; d < Dimensions - 1; ++d)
      count_[d] = other.count_[d], whole_[d] = other.whole_[d];
  }

  // @clause{accessor-ranged-iterators}
  reference operator*() const {
    auto rest = static_cast<std::size_t>(position_);
    std::size_t distance = 0, stride = 1;
    for (int d = Dimensions - 2; d >= 0; --d) {
      distance += rest % count_[d] * stride;
      rest /= count_[d];
      stride *= whole_[d];
    }
    return first_[distance + rest * stride];
  }
  pointer operator->() const { return std::addressof(**this); }
  reference operator[](difference_type n) const { return *(*this + n); }

  box_iterator& operator+=(difference_type n) {
    position_ += n;
    return *this;
  }
  box_iterator& operator-=(difference_type n) { return *this += -n; }
  box_iterator& operator++() { return *this += 1; }
  box_iterator& operator--() { return *this -= 1; }
  box_iterator operator++(int) { return ++*this - 1; }
  box_iterator operator--(int) { return --*this + 1; }

  friend box_iterator operator+(box_iterator from, difference_type n) { return from += n; }
  friend box_iterator operator+(difference_type n, box_iterator from) { return from += n; }
  friend box_iterator operator-(box_iterator from, difference_type n) { return from -= n; }
  friend difference_type operator-(const box_iterator& lhs, const box_iterator& rhs) {
    return lhs.position_ - rhs.position_;
  }
  friend bool operator==(const box_iterator& lhs, const box_iterator& rhs) {
    return lhs.position_ == rhs.position_;
  }
  friend std::strong_ordering operator<=>(const box_iterator& lhs, const box_iterator& rhs) {
    return lhs.position_ <=> rhs.position_;
  }

private:
  template <class, int>
  friend class box_iterator;

  T* first_ = nullptr;
  difference_type position_ = 0;
  // Of every dimension but the first.
  std::size_t count_[Dimensions - 1]{}, whole_[Dimensions - 1]{};
};

} // namespace sycl::detail
