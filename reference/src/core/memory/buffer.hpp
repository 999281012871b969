#pragma once

#include "backend/interop.hpp"
#include "base/process_mark.hpp"
#include "core/memory/storage.hpp"

namespace refsycl::core {

/// What the copies of one `sycl::buffer` share. Commands and their accessors hold only the storage,
/// so the destructor runs when the program lets go of its last copy.
class buffer {
public:
  explicit buffer(sycl::detail::buffer_source source);
  buffer(std::shared_ptr<buffer> parent, std::size_t offset, std::size_t bytes);
  buffer(const buffer&) = delete;
  buffer& operator=(const buffer&) = delete;
  /// Writes back, and waits until no command uses the program's memory.
  ~buffer();

  /// A need for all of this buffer, on the host.
  requirement whole(bool writes) const { return {storage, offset, bytes, writes}; }

  /// An empty function cancels the write-back.
  void set_final_data(sycl::detail::final_data destination);
  void set_write_back(bool flag);

  const std::shared_ptr<buffer> parent; ///< Null unless this is a sub-buffer.
  const std::shared_ptr<core::storage> storage;
  const std::size_t offset = 0, bytes;

  /// The memory from which `make_buffer` made this buffer, if it did.
  struct {
    sycl::backend api{};
    std::shared_ptr<backend::interop_context::adopted_memory> memory;
  } origin;

private:
  bool program_keeps_memory() const;
  bool must_wait() const;
  void write_back();
  void report(const std::exception_ptr& error);
  void note_destination();

  std::optional<sycl::detail::final_data> final_data_; ///< Empty: the program's own memory.
  std::optional<bool> write_back_;                     ///< Empty: only if it was written.
  process_mark made_;
};

/// The host's use of a buffer, from construction, which blocks, to destruction.
class host_access {
public:
  /// `purpose` names it in the timeline.
  explicit host_access(const requirement& need, const char* purpose = "native handle");
  host_access(const host_access&) = delete;
  host_access& operator=(const host_access&) = delete;
  ~host_access();

private:
  const task_ptr hold_ = std::make_shared<task>();
  process_mark made_;
};

} // namespace refsycl::core
