#pragma once

// Moves test data to and from a device. Needs device USM only.

#include <sycl/sycl.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

namespace support {

/// An array in device USM. Kernels capture `data()`; the host asserts on `read()`.
template <typename T>
class device_array {
public:
  /// Holds a copy of `values`.
  device_array(sycl::queue queue, const std::vector<T>& values)
      : queue_(std::move(queue)), size_(values.size()),
        data_(sycl::malloc_device<T>(size_, queue_)) {
    queue_.memcpy(data_, values.data(), size_ * sizeof(T)).wait();
  }

  /// Holds `size` copies of `value`.
  device_array(sycl::queue queue, std::size_t size, const T& value = T())
      : device_array(std::move(queue), std::vector<T>(size, value)) {}

  device_array(const device_array&) = delete;
  device_array& operator=(const device_array&) = delete;

  ~device_array() {
    queue_.wait();
    sycl::free(data_, queue_);
  }

  T* data() const { return data_; }
  std::size_t size() const { return size_; }

  /// Waits for the queue, then copies the array to the host.
  std::vector<T> read() {
    std::vector<T> values(size_);
    queue_.wait();
    queue_.memcpy(values.data(), data_, size_ * sizeof(T)).wait();
    return values;
  }

private:
  sycl::queue queue_;
  std::size_t size_;
  T* data_;
};

/// Calls `function` in a single-task kernel and returns what it returned.
template <typename Function, typename Result = std::invoke_result_t<const Function&>>
Result on_device(sycl::queue& queue, Function function) {
  struct slot { // Keeps a bool result out of std::vector<bool>.
    Result value;
  };
  device_array<slot> result(queue, 1);
  queue.single_task([function, out = result.data()] { out->value = function(); });
  return result.read().front().value;
}

/// The elements of a buffer in row-major order, once the commands that write it have completed.
template <typename T, int Dimensions, typename Allocator>
std::vector<std::remove_const_t<T>> contents(sycl::buffer<T, Dimensions, Allocator> buffer) {
  const sycl::host_accessor elements(buffer, sycl::read_only);
  return {elements.begin(), elements.end()};
}

/// The `size` values that count up from `first`.
template <typename T = int>
std::vector<T> sequence(std::size_t size, T first = T()) {
  std::vector<T> values(size);
  for (T& value : values) value = first++;
  return values;
}

} // namespace support
