#pragma once

#include "level_zero/context.hpp"

#include <deque>

namespace refsycl::backend::level_zero {

/// An immediate command list. Level Zero 1.4 lets its commands finish in any order, so each one
/// waits for the event of the one before.
class channel final : public backend::channel {
public:
  channel(context& owner, device& target, bool profiling);
  /// On an immediate list of the program's.
  channel(context& owner, device& target, shared<ze_command_list_handle_t> list);
  /// Waits for the commands: a list must be idle when it is destroyed.
  ~channel() override;

  // @clause{level-zero-native-queue}
  void* native() const override { return list_.get(); }
  event_ptr launch(const backend::launch& work, wait_list waits) override;
  event_ptr copy(void* to, const void* from, std::size_t bytes, wait_list waits) override;
  event_ptr copy_rows(const strided_copy& work, wait_list waits) override;
  event_ptr fill(void* to, std::span<const std::byte> pattern, std::size_t bytes,
                 wait_list waits) override;
  event_ptr marker(wait_list waits) override;
  /// An immediate list holds nothing back.
  void flush() override {}

private:
  /// What the device may refer to until `done` is signalled.
  struct pending {
    std::shared_ptr<event> done;
    std::vector<std::shared_ptr<void>> uses;
  };

  /// Calls `append(signal, wait_count, waits)`, so that its command follows `waits` and all the
  /// commands before it. `does_work` is false for a barrier.
  template <class Append>
  event_ptr submit(wait_list waits, bool does_work, const Append& append);
  /// As `submit`, without profiling.
  template <class Append>
  void chain(std::shared_ptr<event> done, wait_list waits, const Append& append);

  event_ptr copy_directly(void* to, const void* from, std::size_t bytes, wait_list waits);
  /// Whether the driver would make the caller wait for this copy.
  bool would_block(void* to, const void* from, std::size_t bytes) const;
  event_ptr copy_through_host(void* to, device& writer, const void* from, device& reader,
                              std::size_t bytes, wait_list waits);
  void upload_body(std::span<const std::byte> body, wait_list waits);
  /// Keeps `object` until the latest command is complete.
  void keep(std::shared_ptr<void> object);
  void retire_complete();

  context& context_;
  device& device_;
  bool profiling_ = false;
  shared<ze_command_list_handle_t> list_;
  std::deque<pending> pending_;

  /// Memory for one command at a time, which is enough as they run in order.
  struct workspace {
    const device* owner;
    std::shared_ptr<void> memory{};
    std::size_t capacity = 0;
  };
  void* reserve(workspace& space, std::size_t bytes);

  workspace body_{&device_}; ///< For a body past the argument limit.
  workspace staging_{nullptr};
};

} // namespace refsycl::backend::level_zero
