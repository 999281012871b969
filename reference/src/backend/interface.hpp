#pragma once

// What a back end provides. Buffers, host tasks and waits across contexts exist once, in core: a
// back end sees only pointers, bytes and its own events.
//
// Every operation may be called from any thread unless it says otherwise, and reports a failure by
// throwing sycl::exception. Core destroys a context last, after all that was made from it, except
// events: one of those may be destroyed at any time, even before it is complete.

#include "backend/kernel_code.hpp"
#include "base/clock.hpp"

#include <sycl/access.hpp>
#include <sycl/backend.hpp>
#include <sycl/detail/runtime/device_properties.hpp>
#include <sycl/exception.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace refsycl::backend {

using sycl::detail::extent;

/// The base of each object of a back end.
class object {
public:
  object() = default;
  object(const object&) = delete;
  object& operator=(const object&) = delete;
  virtual ~object() = default;

  /// The driver's handle, not retained. Null on the host device.
  virtual void* native() const { return nullptr; }
  /// The handle for `get_native`: with a reference for the caller, where the driver counts them.
  virtual void* export_native() const { return native(); }
};

/// Nanoseconds on the clock of `now`, to which a back end converts its device's time.
struct timestamps {
  std::uint64_t start = 0, end = 0;
};

/// One command given to a channel.
class event : public object {
public:
  /// Never blocks. Throws if the command failed.
  virtual sycl::info::event_command_status poll() = 0;
  /// Whether it is complete or has failed. It may answer late, if that spares it the driver.
  virtual bool is_known_to_be_over() noexcept {
    try {
      return poll() == sycl::info::event_command_status::complete;
    } catch (...) {
      return true;
    }
  }
  /// Called before its channel gets another command, if this one may yet be awaited alone.
  /// Otherwise a wait for it may include the commands that the channel has been given since.
  virtual void set_apart() {}
  /// Blocks until the command is complete. Throws if it failed.
  virtual void wait() = 0;
  /// Called only for a complete command of a channel that was opened with profiling.
  virtual timestamps times() = 0;
};

using event_ptr = std::shared_ptr<event>;
/// Events of the same context that must be complete before a command starts. A back end that
/// needs them after the call keeps copies.
using wait_list = std::span<const event_ptr>;

struct kernel_limits {
  std::size_t work_group_size = 0, preferred_work_group_size_multiple = 0;
  std::size_t private_memory = 0, local_memory = 0; ///< Bytes that the code itself takes.
  std::size_t sub_group_size = 0; ///< The largest that it runs with, or 0 if the driver chooses.
};

/// An image that is loaded on one device, ready to launch.
class kernel : public object {
public:
  virtual kernel_limits limits() const = 0;
};

/// An argument of a kernel that was not compiled from SYCL.
struct explicit_argument {
  enum class kind : std::uint8_t {
    value,   ///< `bytes` bytes at `data`.
    pointer, ///< `data` itself, which is null or points into an allocation.
    local,   ///< `bytes` of local memory; never zero.
  };

  kind what;
  std::uint32_t index;
  const void* data;
  std::size_t bytes;
};

struct launch {
  backend::kernel& kernel;
  int dimensions;
  /// The work-items that are to run; never zero. A multiple of `local` for `kernel_form::nd_range`.
  /// A kernel of another form ignores any further ones on a device: see `cover`.
  extent global;
  /// Zeros if the back end is to pick a size.
  extent local;
  /// The kernel's body. It stays valid until the command is complete.
  std::span<const std::byte> arguments;
  std::size_t local_memory; ///< Bytes for each work-group; never zero.
  /// For an adopted kernel these replace `arguments` and `local_memory`, and `global` is exact.
  std::span<const explicit_argument> explicit_arguments{};
  bool has_stream = false; ///< So the host has to show where each work-item begins.
  bool has_offset = false; ///< Whether the body adds one to the ids of work-items.
};

/// Rows of bytes that lie at regular distances. The two ends do not overlap.
struct strided_copy {
  /// Bytes from one row to the next, and from one plane to the next. Neither rows nor planes
  /// overlap.
  struct pitches {
    std::size_t row, plane;
  };

  std::byte* to;
  const std::byte* from;
  pitches to_pitch, from_pitch;
  std::size_t row_bytes, rows, planes; ///< `rows` is for each plane.

  std::byte* target_of(std::size_t row) const { return to + offset(row, to_pitch); }
  const std::byte* source_of(std::size_t row) const { return from + offset(row, from_pitch); }
  /// `row` counts through all the planes.
  std::size_t offset(std::size_t row, pitches pitch) const {
    return row / rows * pitch.plane + row % rows * pitch.row;
  }
};

/// What `prefetch` or `mem_advise` says of some bytes. They need not be in an allocation.
struct memory_hint {
  const void* address;
  std::size_t bytes;
  std::optional<int> advice; ///< Empty for `prefetch`.
};

/// An in-order queue on one device. Core calls a channel from one thread at a time, and no call
/// waits for the device. A command is certain to start only after `flush`. Sizes are never zero.
/// Core keeps the memory of a command alive until it is complete.
class channel : public object {
public:
  virtual event_ptr launch(const backend::launch& work, wait_list waits) = 0;
  /// Each pointer is to ordinary host memory or into an allocation of the context.
  virtual event_ptr copy(void* to, const void* from, std::size_t bytes, wait_list waits) = 0;
  /// Both ends are in allocations of this device, unless it is a host device.
  virtual event_ptr copy_rows(const strided_copy& work, wait_list waits) = 0;
  /// `to` is in an allocation of the context. The pattern's size is a power of two up to
  /// `device::largest_fill_pattern`, and divides both `bytes` and the address.
  virtual event_ptr fill(void* to, std::span<const std::byte> pattern, std::size_t bytes,
                         wait_list waits) = 0;
  /// A command that does nothing.
  virtual event_ptr marker(wait_list waits) = 0;
  virtual event_ptr hint(const memory_hint& /*given*/, wait_list waits) { return marker(waits); }
  virtual void flush() = 0;
  /// Lets the calling thread, on which a host task runs, call the driver for this channel.
  virtual void serve_host_task() const {}
};

class device : public object {
public:
  virtual const sycl::detail::device_properties& properties() const = 0;
  virtual bool accepts(code_format format) const = 0;
  virtual code_abilities abilities() const { return {}; }
  virtual std::size_t largest_fill_pattern() const = 0;
  /// Bytes of its memory that are not in use. Empty if that is the host's, or is not known.
  virtual std::optional<std::uint64_t> free_memory() { return {}; }
};

class context : public object {
public:
  /// `owner` is null for host memory. `bytes` is not zero, and `alignment` is a power of two of
  /// any size. Returns null when memory is short.
  virtual void* allocate(sycl::usm::alloc kind, device* owner, std::size_t bytes,
                         std::size_t alignment) = 0;
  /// Ends an allocation that no command uses any more. A driver may yet count it as used by every
  /// kernel in flight. The result then owns it, and is dropped after those, and before the context.
  virtual std::shared_ptr<void> release(void* memory) noexcept = 0;
  /// Throws `errc::build`, with the driver's log. Core loads an image once per device.
  virtual std::unique_ptr<kernel> load(device& target, const kernel_code& code) = 0;
  virtual std::unique_ptr<channel> open_channel(device& target, bool profiling) = 0;
};

/// Platforms and their devices are never destroyed.
class platform : public object {
public:
  virtual const sycl::detail::platform_properties& properties() const = 0;
  virtual std::vector<device*> devices() = 0;
  /// The one of them that the driver calls its default, or null.
  virtual const device* default_device() const { return nullptr; }
  virtual std::unique_ptr<context> create_context(std::span<device* const> devices) = 0;
};

/// What a back end found on this machine.
struct discovery {
  std::vector<std::unique_ptr<platform>> platforms;
  /// For `refsycl-ls`: why there is no platform, or why a device was left out.
  std::vector<std::string> remarks;
};

/// A back end of this build.
struct provider {
  sycl::backend id;
  const char* name; ///< As `ONEAPI_DEVICE_SELECTOR` spells it.
  /// Called at most once, at first use. Opens the loader; a missing one is a remark, not an error.
  discovery (*discover)();
};

/// Every back end, the host first.
std::span<const provider> providers();

discovery discover_host();
discovery discover_opencl();
discovery discover_level_zero();
discovery discover_native_cpu();
discovery discover_cuda();

} // namespace refsycl::backend
