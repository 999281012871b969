#pragma once

#include "cuda/api.hpp"
#include "cuda/host_copy.hpp"

#include <atomic>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

namespace refsycl::backend::cuda {

/// A driver's event, which marks a point in a stream.
using mark = std::shared_ptr<CUevent_st>;

/// A driver's stream, and how far it has come. Its commands have positions, from 1 on. Recording
/// an event costs a good part of a launch, so most commands get none.
///
/// One thread at a time gives it commands. Any may mark it, ask it or wait for it meanwhile. The
/// stream's context must be current.
class stream : public std::enable_shared_from_this<stream> {
public:
  stream(context_handle owner, stream_handle queue);
  stream(const stream&) = delete;
  stream& operator=(const stream&) = delete;
  ~stream();

  /// Lets go of all that it kept. No command may be running, and none follows.
  void close();

  /// Ends the command that is being given, and gives its position.
  std::uint64_t close_command();
  /// Keeps an object until the command that is being given is complete.
  void keep(std::shared_ptr<void> object);
  /// Has one of the driver's threads make the copy, in the order of the stream.
  void copy_on_host(const std::shared_ptr<host_copy>& copy);
  /// The same, unless a wait for the stream comes first. The waiting thread then makes the copy,
  /// much sooner. No GPU can see its destination, so only the host's copies and marks follow it.
  void copy_on_host_later(std::shared_ptr<host_copy> copy);

  /// Marks the end of all that has been given, and tells the last position before the mark.
  std::pair<mark, std::uint64_t> record(bool is_timed = false);
  /// An event that was never recorded, and so counts as complete.
  mark make_mark(bool is_timed);

  /// Waits for all that has been given.
  void synchronise();
  /// Notes that the commands up to a position are complete.
  void reach(std::uint64_t position);
  bool has_reached(std::uint64_t position) const { return completed_ >= position; }
  /// The same, but late. It turns true for one command as each is given, and not for all those of a
  /// checkpoint at once, so that the memory of an old one serves the next.
  bool has_left_behind(std::uint64_t position) const;
  bool has_work();
  /// Whether no other thread has given the latest command, and so might be giving the next.
  bool is_fed_by_this_thread() const { return feeder_ == std::this_thread::get_id(); }

  CUctx_st* const context;
  CUstream_st* const handle;

private:
  template <class Object>
  using by_position = std::deque<std::pair<std::uint64_t, std::shared_ptr<Object>>>;

  void hand_over(const std::shared_ptr<host_copy>& copy);
  void hand_over_copies();
  void pass_checkpoint();

  std::atomic<std::uint64_t> given_{0}, completed_{0};
  std::atomic<std::thread::id> feeder_;
  std::mutex mutex_;
  by_position<void> kept_;
  /// A copy stays here until its position is reached, since the driver may get it only after that.
  by_position<host_copy> put_off_;
  std::size_t handed_over_ = 0; ///< How many of those the driver has.

  /// A mark now and then shows what is complete to a program that never waits.
  std::deque<std::pair<std::uint64_t, event_handle>> checkpoints_;
  std::mutex spare_mutex_;
  std::vector<event_handle> spare_[2]; ///< Without timing, and with it.
};

} // namespace refsycl::backend::cuda
