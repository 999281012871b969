#pragma once

#include <sycl/detail/runtime/handle.hpp>
#include <sycl/detail/runtime/information.hpp>
#include <sycl/info/enums.hpp>

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <vector>

namespace sycl {

/// The progress of one command.
/// @clause{event-backend} @clause{event-status-submitted} @clause{event-status-complete}
/// @clause{event-status-running}
class event : public detail::handle<event, refsycl::core::task>,
              public detail::with_information<event> {
public:
  /// An event that is complete.
  /// @clause{event-default}
  event();

  backend get_backend() const noexcept;

  /// The events on which the command directly depends. Complete ones may be missing.
  /// @clause{event-wait-list} @clause{event-wait-list-contents}
  std::vector<event> get_wait_list();

  /// Blocks until the command is complete.
  /// @clause{event-wait}
  void wait();
  /// Waits for each event.
  /// @clause{event-wait-all}
  static void wait(const std::vector<event>& events);

  /// Waits, then delivers the asynchronous errors of the command's queue, and of the queues of the
  /// commands on which it depends.
  /// @clause{async-error-delivery} @clause{async-error-of-dependencies}
  /// @clause{async-error-destroyed-queue}
  void wait_and_throw();
  /// Calls `wait_and_throw` on each event.
  /// @clause{event-wait-all}
  static void wait_and_throw(const std::vector<event>& events);

  /// A time in nanoseconds; blocks until it is known. Throws `errc::invalid` unless the queue has
  /// `property::queue::enable_profiling`.
  /// @clause{event-profiling-disabled} @clause{event-profiling-order}
  /// @clause{event-profiling-timebase} @clause{event-profiling-blocks}
  /// @clause{event-profiling-descriptors} @clause{event-profiling-submit}
  /// @clause{event-profiling-early}
  template <class Param>
    requires requires(const event& subject) { Param::measure(subject); }
  typename Param::return_type get_profiling_info() const {
    return Param::measure(*this);
  }

private:
  friend detail::handle_access;
  using handle::handle;
};

namespace info::event {

struct command_execution_status {
  using return_type = event_command_status;
  static return_type query(const sycl::event& subject);
};

} // namespace info::event

namespace info::event_profiling {

// @clause{event-profiling-descriptors}
struct command_submit {
  using return_type = std::uint64_t;
  static return_type measure(const sycl::event& subject);
};

// @clause{event-profiling-descriptors}
struct command_start {
  using return_type = std::uint64_t;
  static return_type measure(const sycl::event& subject);
};

// @clause{event-profiling-descriptors}
struct command_end {
  using return_type = std::uint64_t;
  static return_type measure(const sycl::event& subject);
};

} // namespace info::event_profiling

namespace detail {

/// A parameter that takes no event, one event or a list of them. It views its argument.
class event_span {
public:
  event_span() = default;
  event_span(const event& one) : begin_(&one), end_(&one + 1) {}
  /// `room` lasts as long as the argument does. @clause{dialect-event-conversion}
  template <class Other>
    requires(!std::is_base_of_v<event, std::remove_cvref_t<Other>> &&
             std::is_convertible_v<Other, event>)
  event_span(Other&& other, std::optional<event>&& room = {})
      : event_span(room.emplace(std::forward<Other>(other))) {}
  event_span(const std::vector<event>& many) : begin_(many.data()), end_(begin_ + many.size()) {}
  event_span(const std::initializer_list<event>& many)
      : begin_(std::data(many)), end_(begin_ + many.size()) {}

  const event* begin() const { return begin_; }
  const event* end() const { return end_; }

private:
  const event* begin_ = nullptr;
  const event* end_ = nullptr;
};

} // namespace detail
} // namespace sycl

template <>
struct std::hash<sycl::event> : sycl::detail::identity_hash<sycl::event> {};
