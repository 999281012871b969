#pragma once

// The untyped half of every accessor.

#include <sycl/access.hpp>
#include <sycl/detail/memory/buffer_core.hpp>

#include <cstdint>

namespace refsycl::core {
struct accessor_state;
}

namespace sycl {

class handler;

namespace detail {

struct accessor_words {
  /// The start of the buffer in the memory where it is used. Null for a local accessor, and for a
  /// placeholder for the device until it is copied into a kernel.
  void* data = nullptr;
  /// The address of the shared state. Its lowest bit is set if this copy counts as a reference,
  /// which a kernel's copies do not: the command holds one for them all.
  std::uintptr_t state = 0;
};

/// The words for a copy of a counted accessor: bound, during an `argument_binding`, or else
/// counted.
accessor_words copy_accessor(accessor_words original);
void release_accessor(std::uintptr_t state) noexcept;

/// An accessor's tie to its memory. In device code it is plain data.
/// @clause{reference-in-kernels} @clause{class-available-in-kernels}
class accessor_link {
public:
  accessor_link() = default;
  explicit accessor_link(accessor_words words) : words_(words) {}

#ifndef __SYCL_DEVICE_ONLY__
  accessor_link(const accessor_link& other)
      : words_(other.is_counted() ? copy_accessor(other.words_) : other.words_) {}
  accessor_link(accessor_link&& other) noexcept : words_(std::exchange(other.words_, {})) {}
  accessor_link& operator=(accessor_link other) noexcept {
    std::swap(words_, other.words_);
    return *this;
  }
  ~accessor_link() {
    // @clause{host-accessor-holds-commands}
    if (is_counted()) release_accessor(words_.state);
  }
#endif

  void* data() const noexcept { return words_.data; }
  /// The same for all copies of an accessor, and zero for a default-constructed one.
  // @clause{reference-equality} @clause{require-placeholder}
  std::uintptr_t identity() const noexcept { return words_.state & ~std::uintptr_t{1}; }
  refsycl::core::accessor_state* state() const noexcept {
    // @clause{require-placeholder}
    return reinterpret_cast<refsycl::core::accessor_state*>(identity());
  }

  const property_list& properties() const noexcept;

private:
  bool is_counted() const noexcept { return (words_.state & 1) != 0; }

  accessor_words words_;
};

/// Makes an accessor to `part` of a buffer, and binds it to `group` unless that is null. For
/// `target::host_buffer` it blocks until the host has the contents. Throws `errc::invalid` if the
/// part is not inside the buffer, or for `no_init` on a read.
accessor_link link_to_buffer(const buffer_ptr& memory, const box& part, access_mode mode,
                             target where, handler* group, const property_list& properties);

/// Reserves a local accessor's memory, and stores its distance from `local_memory()` in `offset`.
accessor_link link_to_local_memory(handler& group, const index3& count, std::size_t element_size,
                                   std::size_t alignment, const property_list& properties,
                                   std::size_t& offset);

/// An accessor as the operand of an explicit memory operation.
struct accessor_operand {
  const accessor_link& link;
  box part;
};

} // namespace detail
} // namespace sycl
