#pragma once

#include "backend/interface.hpp"
#include "cuda/api.hpp"

#include <atomic>
#include <mutex>

namespace refsycl::backend::cuda {

inline constexpr std::size_t warp_size = 32;

class device final : public backend::device {
public:
  /// Throws, saying why, for a GPU that cannot run kernels.
  device(int handle, const std::string& driver_version);

  /// The `CUdevice`, which is a number.
  void* native() const override;
  const sycl::detail::device_properties& properties() const override { return properties_; }
  bool accepts(code_format format) const override { return format == code_format::ptx; }
  code_abilities abilities() const override { return {architecture_}; }
  std::size_t largest_fill_pattern() const override { return 128; }
  std::optional<std::uint64_t> free_memory() override;

  int handle() const { return handle_; }
  std::size_t max_pitch() const { return max_pitch_; }

  /// The context that CUDA's libraries use too. Making it takes a good part of a second, so that
  /// happens at the first call, and it then lasts as long as the process.
  context_handle primary_context();

  /// Whether so many more bytes fit beside all that has been promised. The driver would grant any
  /// amount of managed memory, and a GPU that is then asked for more than it has may hang.
  bool has_room_for(std::size_t bytes);
  /// Bytes of device and shared allocations, whether or not they have been touched.
  std::atomic<std::size_t> promised{0};

private:
  std::size_t attribute(device_attribute which, int offset = 0) const;
  void describe_identity(const std::string& driver_version);
  void describe_work_groups();
  void describe_arithmetic();
  void describe_memory();

  int handle_;
  std::uint32_t architecture_;
  std::size_t max_pitch_;
  sycl::detail::device_properties properties_;
  std::mutex mutex_;
  context_handle primary_ = nullptr;
  std::atomic<std::size_t> most_free_{0};
};

/// A GPU, and the driver's context in which a SYCL context uses it.
class site {
public:
  /// With no `given` context, it is the primary one.
  explicit site(device& target, context_handle given = nullptr) : gpu(&target), given_(given) {}

  context_handle context() const { return given_ != nullptr ? given_ : gpu->primary_context(); }

  device* gpu;

private:
  context_handle given_;
};

} // namespace refsycl::backend::cuda
