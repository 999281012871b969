#pragma once

// An image is a buffer of bytes with a layout, so it shares the buffer's ordering and write-back.

#include <sycl/buffer.hpp>
#include <sycl/detail/memory/image_fwd.hpp>
#include <sycl/detail/memory/pixels.hpp>

namespace sycl {

namespace detail {

/// The host data of an image: none, a pointer or a shared pointer. `Void` may be `const`.
template <class Void>
struct image_data {
  image_data(Void* address = nullptr) : address(address) {}
  // @clause{image-shared-pointer} @clause{image-empty-shared-pointer}
  image_data(const std::shared_ptr<Void>& shared) : address(shared.get()), owner(shared) {}

  Void* address;
  std::shared_ptr<Void> owner;
};

template <int Dimensions>
using image_pitch = range<(Dimensions > 1 ? Dimensions - 1 : 1)>;

/// What sampled and unsampled images share. `Byte` is `const` for one that is never written.
template <class Derived, int Dimensions, class Byte, class AllocatorT>
class image_base : public with_properties<Derived> {
public:
  /// @clause{image-size}
  /// @{
  range<Dimensions> get_range() const { return leading<Dimensions>(layout_.size.data()); }
  std::size_t size() const noexcept { return get_range().size(); }
  // @clause{image-final-data-bytes}
  std::size_t byte_size() const noexcept { return layout_.bytes; }
  /// @}

  /// The bytes from one row to the next, and from one slice to the next.
  /// @clause{image-default-pitch} @clause{image-pitch}
  image_pitch<Dimensions> get_pitch() const
    requires(Dimensions > 1)
  {
    return leading<Dimensions - 1>(&layout_.stride[1]);
  }

  /// @clause{image-reference-semantics}
  friend bool operator==(const Derived& a, const Derived& b) { return a.storage_ == b.storage_; }
  // @clause{image-reference-semantics}
  friend bool operator!=(const Derived& a, const Derived& b) { return !(a == b); }

protected:
  template <class, int, access_mode>
  friend class image_accessor_base;
  friend handle_access;
  friend with_properties<Derived>;

  // @clause{image-template-parameters}
  using storage = buffer<Byte, 1, AllocatorT>;

  /// @clause{image-shared-pointer} @clause{image-write-back} @clause{image-shared-pointer-given-up}
  /// @clause{image-constructors} @clause{sampled-image-constructors} @clause{image-no-host-data}
  /// @clause{image-host-data} @clause{image-empty-shared-pointer}
  template <class Void>
  image_base(const image_data<Void>& data, image_format format, const range<Dimensions>& extents,
             const image_pitch<Dimensions>& pitch, const AllocatorT& allocator,
             const property_list& properties)
      : layout_(lay_out(format, extents, pitch)),
        storage_(data.owner ? storage(std::static_pointer_cast<Byte>(data.owner),
                                      range<1>{layout_.bytes}, allocator, properties)
                 : data.address != nullptr
                     ? storage(static_cast<Byte*>(data.address), range<1>{layout_.bytes}, allocator,
                               properties)
                     : storage(range<1>{layout_.bytes}, allocator, properties)) {}

  const buffer_ptr& core() const noexcept { return handle_access::core(storage_); }
  const property_list& properties() const noexcept { return properties_of_buffer(*core()); }
  const void* identity() const noexcept { return core().get(); }

  image_layout layout_;
  storage storage_;

private:
  // @clause{image-size} @clause{image-pitch}
  static image_layout lay_out(image_format format, const range<Dimensions>& extents,
                              const image_pitch<Dimensions>& pitch) {
    extent size{1, 1, 1};
    std::array<std::size_t, 2> given{};
    for (int d = 0; d < Dimensions; ++d) size[d] = extents[d];
    for (int d = 0; d + 1 < Dimensions; ++d) given[d] = pitch[d];
    const image_layout layout = lay_out_image(format, Dimensions, size, given);
    // @clause{image-host-data-exclusive}
    REFSYCL_CHECK(image_follows());
    return layout;
  }

  // @clause{image-size} @clause{image-pitch}
  template <int Count>
  static range<Count> leading(const std::size_t* sizes) {
    range<Count> result;
    for (int d = 0; d < Count; ++d) result[d] = sizes[d];
    return result;
  }
};

} // namespace detail
} // namespace sycl
