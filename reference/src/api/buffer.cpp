#include "core/memory/buffer.hpp"
#include "api/boxes.hpp"

#include <algorithm>

namespace sycl::detail {

namespace core = refsycl::core;

namespace {

/// Empty if no object can be so large.
/// @clause{size-overflow}
/// @clause{buffer-reinterpret-size} @clause{buffer-host-data-size}
std::optional<std::size_t> bytes_of(const index3& count, std::size_t element_size) {
  // @clause{buffer-zero-size}
  if (std::ranges::count(count, 0U) != 0) return 0;
  std::size_t bytes = element_size;
  for (const std::size_t size : count)
    if (__builtin_mul_overflow(bytes, size, &bytes) || bytes > PTRDIFF_MAX) return {};
  return bytes;
}

template <class UseHostPtr, class UseMutex, class ContextBound>
void apply_properties(buffer_source& source) {
  const property_list& properties = source.properties;
  // @clause{buffer-use-host-ptr} @clause{image-use-host-ptr}
  // @clause{buffer-const-host-copy}
  if (properties.has_property<UseHostPtr>()) source.must_use_initial = true;
  // @clause{buffer-use-mutex-images}
  // @clause{image-use-mutex} @clause{image-use-mutex-held}
  // @clause{buffer-use-mutex}
  if (properties.has_property<UseMutex>()) {
    source.mutex = properties.get_property<UseMutex>().get_mutex_ptr();
    // @clause{buffer-use-host-ptr}
    source.must_use_initial = source.must_use_initial || source.writable;
  }
  // @clause{buffer-context-bound} @clause{image-context-bound} @clause{image-foreign-context}
  // @clause{buffer-foreign-context}
  if (properties.has_property<ContextBound>())
    source.bound_context =
        handle_access::core(properties.get_property<ContextBound>().get_context());
}

} // namespace

std::size_t checked_bytes(const index3& count, std::size_t element_size) {
  const auto bytes = bytes_of(count, element_size);
  if (!bytes)
    raise(errc::memory_allocation, clause{"size-overflow"}, "the size in bytes overflows");
  return *bytes;
}

buffer_ptr make_buffer_core(buffer_source source) {
  apply_properties<property::buffer::use_host_ptr, property::buffer::use_mutex,
                   property::buffer::context_bound>(source);
  apply_properties<property::image::use_host_ptr, property::image::use_mutex,
                   property::image::context_bound>(source);
  // @clause{buffer-last-handle}
  return std::make_shared<core::buffer>(std::move(source));
}

buffer_ptr make_sub_buffer_core(const buffer_ptr& parent, const box& part) {
  if (parent->parent)
    raise(errc::invalid, clause{"sub-buffer-nested"}, "a sub-buffer cannot have a sub-buffer");
  if (!is_inside(part))
    raise(errc::invalid, clause{"sub-buffer-bounds"}, "the sub-buffer reaches past its parent");
  if (!is_contiguous(part))
    raise(errc::invalid, clause{"sub-buffer-contiguous"},
          "the sub-buffer's elements are not contiguous in its parent");
  // @clause{sub-buffer-aliases-parent}
  const std::size_t first =
      (part.offset[0] * part.whole[1] + part.offset[1]) * part.whole[2] + part.offset[2];
  // The origin of an empty sub-buffer may lie past the end in several dimensions at once.
  // @clause{sub-buffer-aliases-parent}
  const std::size_t offset = std::min(first * part.element_size, parent->bytes);
  // @clause{sub-buffer-aliases-parent}
  return std::make_shared<core::buffer>(parent, offset,
                                        checked_bytes(part.count, part.element_size));
}

// @clause{sub-buffer-aliases-parent}
bool is_sub_buffer(const core::buffer& subject) { return subject.parent != nullptr; }

const property_list& properties_of_buffer(const core::buffer& subject) noexcept {
  return subject.storage->source().properties;
}

void set_final_data(core::buffer& subject, final_data destination) {
  subject.set_final_data(std::move(destination));
}

void set_write_back(core::buffer& subject, bool flag) { subject.set_write_back(flag); }

void check_reinterpretation(const core::buffer& subject, const index3& count,
                            std::size_t element_size) {
  if (bytes_of(count, element_size) != subject.bytes)
    raise(errc::invalid, clause{"buffer-reinterpret-size"},
          "the new elements do not take exactly the buffer's " + std::to_string(subject.bytes) +
              " bytes");
}

} // namespace sycl::detail
