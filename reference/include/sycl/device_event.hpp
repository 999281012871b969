#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/group/barrier.hpp>
#include <sycl/detail/launch/index_array.hpp>
#include <sycl/multi_ptr.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace sycl {

/// Stands for a copy that a work-group has begun. @clause{device-event-wait}
class device_event {
public:
  /// Returns when the copy is complete. All work-items of the work-group must call.
  /// @clause{device-event-class-members}
  void wait() noexcept {
    if (shared_) detail::barrier<memory_scope::work_group>();
  }

private:
  friend detail::index_factory;

  // @clause{device-event-class-members}
  explicit device_event(bool shared) noexcept : shared_(shared) {}

  bool shared_; // Whether other work-items did part of the copy.
};

namespace detail {

/// The part of a work-group's loop that falls to one work-item.
struct work_share {
  std::size_t first, step;
};

template <access::address_space To, access::address_space From>
concept local_and_global =
    (To == access::address_space::local_space && From == access::address_space::global_space) ||
    (To == access::address_space::global_space && From == access::address_space::local_space);

/// The copies of `group` and `nd_item`. `Derived` has `work_share share() const`.
template <class Derived>
class work_group_copies {
public:
  /// Begins a copy between local and global memory. The elements in global memory are `stride`
  /// apart. @clause{async-copy} @clause{async-copy-stride}
  /// @clause{async-copy-types} @clause{async-copy-legacy}
  template <class Dest, class Source, access::address_space To, access::address_space From,
            access::decorated Decorated>
    requires local_and_global<To, From> && std::same_as<Dest, std::remove_const_t<Source>>
  device_event async_work_group_copy(multi_ptr<Dest, To, Decorated> dest,
                                     multi_ptr<Source, From, Decorated> source, std::size_t count,
                                     std::size_t stride = 1) const noexcept {
    constexpr bool gather = To == access::address_space::local_space;
    const work_share share = static_cast<const Derived&>(*this).share();
    for (std::size_t i = share.first; i < count; i += share.step)
      dest.get()[gather ? i : i * stride] = source.get()[gather ? i * stride : i];
    return index_factory::make<device_event>(share.step > 1);
  }

  /// Waits for each of the events. @clause{device-event-wait}
  template <std::same_as<device_event>... Events>
  void wait_for(Events... events) const noexcept {
    (events.wait(), ...);
  }
};

} // namespace detail
} // namespace sycl
