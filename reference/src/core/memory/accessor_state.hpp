#pragma once

#include "core/memory/buffer.hpp"

namespace refsycl::core {

/// What the copies of one accessor share. It counts its own references, so that an accessor is two
/// words, and a kernel's copy of one counts nothing.
struct accessor_state {
  enum class kind : std::uint8_t { device, host_task, host, local };

  accessor_state(kind what, sycl::property_list list) : what(what), properties(std::move(list)) {}

  void retain() { references.fetch_add(1, std::memory_order_relaxed); }
  void release() {
    if (references.fetch_sub(1, std::memory_order_acq_rel) == 1) delete this;
  }

  /// A reference for a command to hold.
  std::shared_ptr<const void> share() {
    retain();
    return std::shared_ptr<accessor_state>{this, [](accessor_state* self) { self->release(); }};
  }

  const kind what;
  const sycl::property_list properties;
  requirement need; ///< Its place is the host; a command group's copy has the real one.
  bool is_placeholder = false;

  // A host accessor keeps its buffer, whose destructor would otherwise wait for the access forever.
  std::shared_ptr<buffer> accessed;
  std::optional<host_access> access;

  std::atomic<std::size_t> references{1};
};

} // namespace refsycl::core
