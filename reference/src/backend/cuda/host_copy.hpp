#pragma once

#include <cstddef>
#include <memory>
#include <mutex>

namespace refsycl::backend::cuda {

/// The part of a command that the host's processor carries out, since the driver would do so inside
/// the call, after it has waited for the stream.
class host_copy {
public:
  /// `staging` owns the end, if any, that is the back end's own memory.
  host_copy(void* to, const void* from, std::size_t bytes, std::shared_ptr<void> staging);
  host_copy(const host_copy&) = delete;
  host_copy& operator=(const host_copy&) = delete;
  ~host_copy() { settle(); }

  /// Returns once the copy is made. Only the first call makes it.
  void run() noexcept;

  /// Whether any copy of the process has yet to write into the program's memory.
  static bool has_pending_writes();

private:
  void settle() noexcept;

  void* to_;
  const void* from_;
  std::size_t bytes_;
  std::shared_ptr<void> staging_;
  bool is_pending_write_;
  std::once_flag made_;
};

} // namespace refsycl::backend::cuda
