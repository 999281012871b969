#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <utility>

namespace refsycl::graph {

/// A vector whose first element needs no allocation. A command passes through a dozen lists,
/// most of them with one element or none, and their allocations were a good part of its cost.
/// Moving a list moves that element, so it ends the references to it.
template <class T>
class short_list {
public:
  using value_type = T;

  short_list() noexcept {}
  template <std::forward_iterator Source>
  short_list(Source first, Source last) : short_list() {
    append(first, last);
  }
  short_list(std::initializer_list<T> all) : short_list(all.begin(), all.end()) {}
  short_list(const short_list& other) : short_list(other.begin(), other.end()) {}
  short_list(short_list&& other) noexcept { steal(other); }
  short_list& operator=(short_list other) noexcept {
    release();
    steal(other);
    return *this;
  }
  [[gnu::always_inline]] ~short_list() { release(); }

  T* begin() { return first_; }
  T* end() { return first_ + size_; }
  const T* begin() const { return first_; }
  const T* end() const { return first_ + size_; }
  T& operator[](std::size_t index) { return first_[index]; }
  const T& operator[](std::size_t index) const { return first_[index]; }
  T& back() { return first_[size_ - 1]; }
  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  std::size_t capacity() const { return capacity_; }

  /// The arguments may refer to an element.
  template <class... Arguments>
  void emplace_back(Arguments&&... arguments) {
    if (size_ == capacity_) [[unlikely]]
      return grow_for(T(std::forward<Arguments>(arguments)...));
    std::construct_at(end(), std::forward<Arguments>(arguments)...);
    ++size_;
  }
  void push_back(const T& value) { emplace_back(value); }
  void push_back(T&& value) { emplace_back(std::move(value)); }
  /// The source is not this list.
  template <std::forward_iterator Source>
  void append(Source first, Source last) {
    for (; first != last; ++first) emplace_back(*first);
  }

  void reserve(std::size_t wanted) {
    if (wanted <= capacity_) return;
    T* const larger = std::allocator<T>{}.allocate(wanted);
    const std::size_t count = size_;
    std::uninitialized_move_n(first_, count, larger);
    release();
    first_ = larger;
    size_ = count;
    capacity_ = wanted;
  }

  /// Drops the elements from that one on.
  void truncate(T* from) {
    T* const last = end();
    size_ = from - first_;
    std::destroy(from, last);
  }
  /// Gives the elements away.
  short_list take() { return std::move(*this); }
  void pop_back() { truncate(end() - 1); }
  void clear() { truncate(first_); }
  void erase_if(const auto& condition) { truncate(std::remove_if(begin(), end(), condition)); }

  friend bool operator==(const short_list& one, const short_list& other) {
    return std::ranges::equal(one, other);
  }

private:
  bool is_allocated() const { return capacity_ != 1; }

  [[gnu::noinline]] void grow_for(T&& value) {
    reserve(std::max<std::size_t>(2 * capacity(), 4));
    std::construct_at(end(), std::move(value));
    ++size_;
  }

  /// Leaves the list as a new one. Most lists are that already.
  [[gnu::always_inline]] void release() {
    if (size_ != 0 || is_allocated()) release_contents();
  }

  [[gnu::noinline]] void release_contents() {
    clear();
    if (is_allocated()) std::allocator<T>{}.deallocate(first_, capacity_);
    first_ = &own_;
    capacity_ = 1;
  }

  /// This list is as a new one, and the other is left so.
  void steal(short_list& other) noexcept {
    size_ = std::exchange(other.size_, 0);
    if (other.is_allocated()) {
      first_ = std::exchange(other.first_, &other.own_);
      capacity_ = std::exchange(other.capacity_, 1);
    } else if (size_ != 0) {
      std::construct_at(&own_, std::move(other.own_));
      std::destroy_at(&other.own_);
    }
  }

  union {
    T own_;
  };
  T* first_ = std::addressof(own_);
  std::uint32_t size_ = 0, capacity_ = 1;
};

} // namespace refsycl::graph
