#pragma once

#include <sycl/detail/abi/cpu_kernel.hpp>

#include <cstddef>

namespace refsycl::backend::native_cpu {

using sycl::detail::cpu_entry;
using sycl::detail::cpu_work;

/// A `cpu_entry` of the program, with its function found.
struct loaded_entry : cpu_entry {
  loaded_entry() = default;
  /// `stored` is where the compiler put it.
  explicit loaded_entry(const cpu_entry& stored);

  sycl::detail::cpu_function* run = nullptr;
};

/// Calls an entry, with local and private memory that belong to the calling thread until it makes
/// its next runner.
class runner {
public:
  /// For work of this size, whose launch asks for `local_memory` bytes. Throws
  /// `errc::memory_allocation` if memory is short.
  runner(const loaded_entry& entry, const void* body, const sycl::detail::extent& size,
         std::size_t local_memory);

  void operator()(cpu_work& work) const {
    work.local_bytes = local_bytes_;
    work.frame_bytes = frame_bytes_;
    run_(body_, &work, local_, frames_);
  }

private:
  sycl::detail::cpu_function* run_;
  const void* body_;
  std::size_t local_bytes_, frame_bytes_;
  std::byte *local_, *frames_;
};

} // namespace refsycl::backend::native_cpu
