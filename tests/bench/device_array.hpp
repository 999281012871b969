#pragma once

#include <sycl/sycl.hpp>

#include <new>
#include <vector>

namespace bench {

inline sycl::queue& queue() {
  static sycl::queue instance;
  return instance;
}

/// A copy of a vector in device USM.
template <class T>
struct device_array {
  explicit device_array(const std::vector<T>& values)
      : size(values.size()), data(sycl::malloc_device<T>(size, queue())) {
    if (data == nullptr) throw std::bad_alloc{};
    queue().copy(values.data(), data, size).wait();
  }
  explicit device_array(std::size_t zeros) : device_array(std::vector<T>(zeros)) {}
  device_array(const device_array&) = delete;
  device_array& operator=(const device_array&) = delete;
  ~device_array() { sycl::free(data, queue()); }

  std::vector<T> to_host() const {
    std::vector<T> values(size);
    queue().copy(data, values.data(), size).wait();
    return values;
  }

  std::size_t size;
  T* data;
};

} // namespace bench
