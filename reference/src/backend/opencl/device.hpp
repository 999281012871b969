#pragma once

#include "backend/interface.hpp"
#include "opencl/api.hpp"

namespace refsycl::backend::opencl {

/// The interface through which a platform's memory is allocated.
enum class memory_api : std::uint8_t {
  usm, ///< `cl_intel_unified_shared_memory`
  svm, ///< The shared virtual memory of OpenCL 2.0
};

class device final : public backend::device {
public:
  device(cl_device_id id, memory_api memory);

  /// Why SYCL cannot use a device, or nothing if it can.
  static std::optional<std::string> obstacle(cl_device_id id);
  static bool offers_usm(cl_device_id id);

  cl_device_id id() const { return id_.get(); }
  void* native() const override { return id(); }
  void* export_native() const override { return id_.exported(); }
  const sycl::detail::device_properties& properties() const override { return properties_; }
  bool accepts(code_format format) const override { return format == format_; }
  code_abilities abilities() const override { return abilities_; }
  std::size_t largest_fill_pattern() const override { return sizeof(cl_int16); }

  /// What `clSVMAlloc` can give on this device.
  cl_device_svm_capabilities svm_capabilities() const { return svm_capabilities_; }

private:
  device_handle id_;
  std::optional<code_format> format_;
  code_abilities abilities_;
  cl_device_svm_capabilities svm_capabilities_;
  sycl::detail::device_properties properties_;
};

} // namespace refsycl::backend::opencl
