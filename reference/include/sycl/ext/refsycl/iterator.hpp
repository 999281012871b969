#pragma once

// The positions that parallel algorithms accept.

#include <sycl/sycl.hpp>

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

namespace sycl::ext::refsycl {

/// A position in a one-dimensional buffer. It cannot be dereferenced: an algorithm turns it into an
/// accessor. @clause{algorithm-buffer-positions} @clause{buffer-position-value}
template <typename T, typename Allocator>
class buffer_position {
public:
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;

  buffer_position(sycl::buffer<T, 1, Allocator> buffer, difference_type index)
      : buffer_(std::move(buffer)), index_(index) {}

  sycl::buffer<T, 1, Allocator> get_buffer() const { return buffer_; }
  difference_type get_index() const noexcept { return index_; }

  friend buffer_position operator+(const buffer_position& position, difference_type distance) {
    return {position.buffer_, position.index_ + distance};
  }
  friend buffer_position operator-(const buffer_position& position, difference_type distance) {
    return position + -distance;
  }
  /// Throws `errc::invalid` for positions in different buffers.
  friend difference_type operator-(const buffer_position& last, const buffer_position& first) {
    if (first.buffer_ != last.buffer_)
      sycl::detail::raise(errc::invalid, sycl::detail::clause{"algorithm-invalid-range"},
                          "the two ends of a range are in different buffers");
    return last.index_ - first.index_;
  }
  friend bool operator==(const buffer_position&, const buffer_position&) = default;

private:
  sycl::buffer<T, 1, Allocator> buffer_;
  difference_type index_;
};

/// The position of a buffer's first element. @clause{algorithm-buffer-positions}
template <typename T, typename Allocator>
buffer_position<T, Allocator> begin(const sycl::buffer<T, 1, Allocator>& buffer) {
  return {buffer, 0};
}

/// The position after a buffer's last element. @clause{algorithm-buffer-positions}
template <typename T, typename Allocator>
buffer_position<T, Allocator> end(const sycl::buffer<T, 1, Allocator>& buffer) {
  return {buffer, static_cast<std::ptrdiff_t>(buffer.size())};
}

/// A position that a kernel can reach: a contiguous iterator into USM, or a `buffer_position`.
/// @clause{algorithm-position-kinds}
template <typename Position>
concept device_position = std::contiguous_iterator<Position> || requires(Position position) {
  { buffer_position(position) } -> std::same_as<Position>;
};

} // namespace sycl::ext::refsycl
