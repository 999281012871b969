#pragma once

#include "cuda/disposal.hpp"
#include "cuda/event.hpp"
#include "cuda/memory.hpp"

namespace refsycl::backend::cuda {

/// A stream.
class channel final : public backend::channel {
public:
  /// It makes a stream of its own, unless it is given one of the program's.
  channel(std::shared_ptr<allocator> memory, const site& where, bool profiling,
          std::optional<stream_handle> given = {});
  /// Waits for the commands.
  ~channel() override;

  void* native() const override;
  void serve_host_task() const override;
  event_ptr launch(const backend::launch& work, wait_list waits) override;
  event_ptr copy(void* to, const void* from, std::size_t bytes, wait_list waits) override;
  event_ptr copy_rows(const strided_copy& work, wait_list waits) override;
  event_ptr fill(void* to, std::span<const std::byte> pattern, std::size_t bytes,
                 wait_list waits) override;
  event_ptr hint(const memory_hint& given, wait_list waits) override;
  event_ptr marker(wait_list waits) override;
  /// A stream holds nothing back.
  void flush() override {}

  /// Tells that the host may from now on learn how far a stream has come, other than by an event.
  static void expect_signals();

private:
  /// Calls `append`, whose calls of the driver make one command that follows `waits`.
  template <class Append>
  event_ptr submit(wait_list waits, const Append& append, bool prints = false);
  void renew_anchor();
  bool is_idle() const;

  // transfers.cpp

  void append_copy(void* to, const void* from, std::size_t bytes);
  void append_rows(const strided_copy& work);
  void append_fill(std::byte* to, std::span<const std::byte> pattern, std::size_t bytes);
  void append_hint(const memory_hint& given);
  /// Copies bytes that no command will change to a new block on the device.
  void* upload_body(std::span<const std::byte> body);
  /// Pinned memory for one command. Null if the copy is to go through `large_stage_`.
  std::shared_ptr<void> small_stage(std::size_t bytes);
  void copy_in_pieces(std::byte* to, const std::byte* from, std::size_t bytes, bool is_upload);
  bool may_read_early() const;

  std::shared_ptr<allocator> memory_;
  site site_;
  bool owns_stream_, profiling_;
  std::shared_ptr<stream> stream_;
  std::optional<watched_stream> watched_;
  std::shared_ptr<const clock_anchor> anchor_;
  /// One block serves all large copies, since they use it in the order of the stream.
  std::shared_ptr<void> large_stage_;
  std::size_t large_stage_bytes_ = 0;
  std::shared_ptr<std::atomic<std::size_t>> small_stage_bytes_ =
      std::make_shared<std::atomic<std::size_t>>(0);
};

} // namespace refsycl::backend::cuda
