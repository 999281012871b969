#pragma once

// The untyped half of `buffer`.

#include <sycl/detail/runtime/handle.hpp>
#include <sycl/properties.hpp>

#include <array>
#include <functional>

namespace sycl::detail {

/// Sizes or an index in SYCL's order, with leading dimensions added to make three.
using index3 = std::array<std::size_t, 3>;

template <int Dimensions>
constexpr index3 pad_to_three(const auto& index, std::size_t leading) {
  index3 padded{leading, leading, leading};
  for (int d = 0; d < Dimensions; ++d) padded[3 - Dimensions + d] = index[d];
  return padded;
}

/// A box of elements within a buffer.
struct box {
  index3 whole, offset, count;
  std::size_t element_size;
};

/// Receives a buffer's last contents.
using final_data = std::function<void(const void* contents)>;

/// How a buffer was constructed.
struct buffer_source {
  std::size_t bytes = 0, alignment = 1;
  /// Gets `bytes` from the buffer's allocator. Called at most once.
  std::function<std::shared_ptr<void>()> allocate;
  bool has_default_allocator = false;
  property_list properties;

  /// The initial contents, or null. They stay valid while the buffer lives.
  const void* initial = nullptr;
  bool writable = false; ///< `initial` may serve as the host's copy, and gets the write-back.
  std::shared_ptr<const void> initial_owner;

  // What the properties say.
  bool must_use_initial = false;
  std::mutex* mutex = nullptr;
  std::shared_ptr<refsycl::core::context> bound_context;
};

using buffer_ptr = std::shared_ptr<refsycl::core::buffer>;

/// The size of a buffer. Throws `errc::memory_allocation` if it overflows.
std::size_t checked_bytes(const index3& count, std::size_t element_size);

buffer_ptr make_buffer_core(buffer_source source);
/// Throws `errc::invalid` unless `part` is contiguous and inside `parent`, which is no sub-buffer.
buffer_ptr make_sub_buffer_core(const buffer_ptr& parent, const box& part);

bool is_sub_buffer(const refsycl::core::buffer& subject);
const property_list& properties_of_buffer(const refsycl::core::buffer& subject) noexcept;
/// An empty function cancels the write-back.
void set_final_data(refsycl::core::buffer& subject, final_data destination);
void set_write_back(refsycl::core::buffer& subject, bool flag);
/// Throws `errc::invalid` unless the elements take exactly the bytes of the buffer.
void check_reinterpretation(const refsycl::core::buffer& subject, const index3& count,
                            std::size_t element_size);

} // namespace sycl::detail
