#pragma once

#include <sycl/kernel_handler.hpp>

#include <vector>

namespace refsycl::core {

/// The values that a handler or a kernel bundle has given to specialization constants.
class specializations {
public:
  void set(sycl::detail::specialization_value given);
  /// Takes each value of `other`, in place of any that it has for the same constant.
  void merge(const specializations& other);
  /// Null if the constant has its default value.
  std::shared_ptr<const void> find(const void* id) const;
  bool empty() const { return values_.empty(); }

  struct table {
    std::shared_ptr<std::byte> bytes;
    std::size_t size, alignment;
  };

  /// What a `kernel_handler` points to, for a kernel of the translation unit `unit`.
  table tabulate(bool for_host, const void* unit) const;

private:
  std::vector<sycl::detail::specialization_value> values_;
};

/// Whether some device code reads the constant. With a null `id`, whether any constant is read.
bool is_read_by_device_code(const void* id);

/// Whether the kernel with this key takes a `kernel_handler`.
bool takes_kernel_handler(const void* key);

} // namespace refsycl::core
