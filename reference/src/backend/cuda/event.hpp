#pragma once

#include "backend/interface.hpp"
#include "cuda/stream.hpp"

namespace refsycl::backend::cuda {

/// An event for which a stream can wait.
class event : public backend::event {
public:
  /// Has later commands of `waiter` follow it.
  virtual void precede(const stream& waiter) = 0;
};

/// A moment that both the GPU's clock and the host's have named.
struct clock_anchor {
  /// Takes some microseconds, and waits for the stream.
  static std::shared_ptr<const clock_anchor> take(stream& idle);

  mark on_gpu;
  std::uint64_t on_host;
};

/// A position in a stream. It gets a driver's event only if it needs one.
class command final : public event {
public:
  struct timing {
    std::shared_ptr<const clock_anchor> anchor;
    mark start, end;
  };

  command(std::shared_ptr<stream> owner, std::uint64_t position, timing marks, bool prints);

  void* native() const override;
  sycl::info::event_command_status poll() override;
  bool is_known_to_be_over() noexcept override { return stream_->has_left_behind(position_); }
  void set_apart() override;
  void wait() override;
  timestamps times() override;
  void precede(const stream& waiter) override;

private:
  /// The mark after the command, and the last position before that mark.
  std::pair<event_handle, std::uint64_t> end() const;

  std::shared_ptr<stream> stream_;
  std::uint64_t position_;
  std::shared_ptr<const clock_anchor> anchor_;
  mark start_;
  bool prints_; ///< The driver prints a kernel's text only in a call that waits.
  mutable std::mutex mutex_;
  mutable mark end_;
  mutable std::uint64_t marked_position_;
};

/// An event of the program's.
class foreign_event final : public event {
public:
  foreign_event(event_handle handle, context_handle context) : handle_(handle), context_(context) {}

  void* native() const override { return handle_; }
  sycl::info::event_command_status poll() override;
  void wait() override;
  timestamps times() override { return {}; }
  void precede(const stream& waiter) override;

private:
  event_handle handle_;
  context_handle context_;
};

} // namespace refsycl::backend::cuda
