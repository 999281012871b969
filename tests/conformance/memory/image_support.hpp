#pragma once

// What the tests of images share. Their pixels have one value in all four channels, since SYCL does
// not say in which order the channels are stored.

#include <sycl/sycl.hpp>

#include <array>
#include <cstddef>
#include <memory>

namespace image_support {

inline constexpr sycl::image_format integers = sycl::image_format::r32b32g32a32_sint;
inline constexpr sycl::image_sampler nearest{sycl::addressing_mode::clamp_to_edge,
                                             sycl::coordinate_normalization_mode::unnormalized,
                                             sycl::filtering_mode::nearest};

/// The storage of one pixel of `integers`.
using pixel = std::array<int, 4>;

constexpr pixel grey(int value) { return {value, value, value, value}; }

template <class T>
std::array<T, 4> channels(const sycl::vec<T, 4>& colour) {
  return {colour[0], colour[1], colour[2], colour[3]};
}

/// Writes `value` to the first pixel of a one-dimensional image, on the host.
template <class Image>
void paint(Image& image, int value) {
  image.template get_host_access<sycl::int4>().write(0, sycl::int4(value));
}

/// Submits a host task that calls `before`, and then does the same.
template <class Image, class Before>
sycl::event paint_later(sycl::queue& queue, Image& image, int value, Before before) {
  return queue.submit([&](sycl::handler& group) {
    const auto pixels = image.template get_access<sycl::int4, sycl::access_mode::write,
                                                  sycl::image_target::host_task>(group);
    group.host_task([=] {
      before();
      pixels.write(0, sycl::int4(value));
    });
  });
}

/// Adds up the bytes that it allocates, if it was given a place for the sum.
template <class T = std::byte>
struct counting_allocator {
  using value_type = T;

  counting_allocator() = default;
  explicit counting_allocator(std::size_t& sum) : total(&sum) {}
  template <class U>
  counting_allocator(const counting_allocator<U>& other) : total(other.total) {}

  T* allocate(std::size_t count) {
    if (total != nullptr) *total += count * sizeof(T);
    return std::allocator<T>().allocate(count);
  }
  void deallocate(T* memory, std::size_t count) { std::allocator<T>().deallocate(memory, count); }
  bool operator==(const counting_allocator&) const = default;

  std::size_t* total = nullptr;
};

} // namespace image_support
