#pragma once

#include <sycl/buffer.hpp>
#include <sycl/detail/memory/accessor_base.hpp>

namespace sycl {

/// A command's access to a buffer. Binding one to a command group, at construction or with
/// `handler::require`, orders that command after earlier ones that conflict with it.
///
/// A constructor throws `errc::invalid` if the part is not inside the buffer, or for `no_init` on a
/// read. An accessor of no dimensions reaches the first element of a buffer of one.
/// @clause{buffer-order-write} @clause{buffer-order-read} @clause{buffer-order-unused-accessor}
/// @clause{buffer-several-accessors} @clause{accessor-default-mode} @clause{accessor-element-type}
/// @clause{accessor-range-bounds} @clause{accessor-ranged-whole-buffer}
/// @clause{accessor-write-keeps-contents} @clause{accessor-does-not-block}
/// @clause{accessor-discard-modes} @clause{accessor-constant-buffer} @clause{accessor-host-buffer}
/// @clause{accessor-kinds} @clause{accessor-constructors} @clause{accessor-dimensions}
/// @clause{accessor-zero-size} @clause{accessor-ranged-several} @clause{accessor-pointer-types}
/// @clause{buffer-several-targets} @clause{buffer-two-writing-targets}
/// @clause{buffer-two-writing-targets-error} @clause{accessor-constant-buffer-mode}
/// @clause{accessor-constant-buffer-constructors} @clause{accessor-constant-buffer-pointer}
/// @clause{accessor-host-buffer-constructors} @clause{accessor-host-buffer-pointer}
/// @clause{accessor-extra-forms}
template <class DataT, int Dimensions, access_mode AccessMode, target AccessTarget,
          access::placeholder IsPlaceholder>
class accessor : public detail::accessor_interface<
                     accessor<DataT, Dimensions, AccessMode, AccessTarget, IsPlaceholder>, DataT,
                     Dimensions, AccessMode, access::address_space::global_space> {
  using base = typename accessor::accessor_interface;
  using extents = range<detail::rank_of<Dimensions>>;
  using index = id<detail::rank_of<Dimensions>>;
  template <class T, class A>
  using source = buffer<T, detail::rank_of<Dimensions>, A>;
  static constexpr bool on_host = AccessTarget == target::host_buffer;

  static_assert(
      AccessTarget < target::image,
      "SYCL 2020 reaches an image through unsampled_image_accessor or sampled_image_accessor");
  // @clause{accessor-constant-buffer-mode} @clause{accessor-constant-buffer}
  // @clause{model-constant-memory} @clause{opencl-constant-memory}
  static_assert(AccessTarget != target::constant_buffer || AccessMode == access_mode::read,
                "target::constant_buffer needs access_mode::read");

public:
  using typename base::value_type;
  // @clause{accessor-pointer-types}
  template <access::decorated IsDecorated>
  using accessor_ptr = multi_ptr<value_type, access::address_space::global_space, IsDecorated>;

  /// An empty accessor. It is no placeholder, and a kernel may capture it as it is.
  /// @clause{accessor-default} @clause{require-default-accessor}
  accessor() = default;

  /// A placeholder, to all of a buffer or to a part. For `target::host_buffer` it is no
  /// placeholder, and blocks like a `host_accessor`.
  /// @{
  template <detail::buffer_element_for<DataT> T, class A>
  accessor(source<T, A>& memory, const property_list& properties = {})
      : base(memory, memory.get_range(), {}, AccessTarget, nullptr, properties),
        is_placeholder_(!on_host) {}
  template <detail::buffer_element_for<DataT> T, class A, detail::tag_for<AccessMode> Tag>
  accessor(source<T, A>& memory, Tag /*tag*/, const property_list& properties = {})
      : base(memory, memory.get_range(), {}, AccessTarget, nullptr, properties),
        is_placeholder_(!on_host) {}
  template <detail::buffer_element_for<DataT> T, class A>
    requires(Dimensions > 0)
  accessor(source<T, A>& memory, extents count, const property_list& properties = {})
      : base(memory, count, {}, AccessTarget, nullptr, properties), is_placeholder_(!on_host) {}
  template <detail::buffer_element_for<DataT> T, class A, detail::tag_for<AccessMode> Tag>
    requires(Dimensions > 0)
  accessor(source<T, A>& memory, extents count, Tag /*tag*/, const property_list& properties = {})
      : base(memory, count, {}, AccessTarget, nullptr, properties), is_placeholder_(!on_host) {}
  template <detail::buffer_element_for<DataT> T, class A>
    requires(Dimensions > 0)
  accessor(source<T, A>& memory, extents count, index offset, const property_list& properties = {})
      : base(memory, count, offset, AccessTarget, nullptr, properties), is_placeholder_(!on_host) {}
  template <detail::buffer_element_for<DataT> T, class A, detail::tag_for<AccessMode> Tag>
    requires(Dimensions > 0)
  accessor(source<T, A>& memory, extents count, index offset, Tag /*tag*/,
           const property_list& properties = {})
      : base(memory, count, offset, AccessTarget, nullptr, properties), is_placeholder_(!on_host) {}
  /// @}

  /// Bound to a command group: to all of a buffer, or to a part.
  /// @{
  template <detail::buffer_element_for<DataT> T, class A>
    requires(!on_host)
  accessor(source<T, A>& memory, handler& group, const property_list& properties = {})
      : base(memory, memory.get_range(), {}, AccessTarget, &group, properties) {}
  template <detail::buffer_element_for<DataT> T, class A, detail::tag_for<AccessMode> Tag>
    requires(!on_host)
  accessor(source<T, A>& memory, handler& group, Tag /*tag*/, const property_list& properties = {})
      : base(memory, memory.get_range(), {}, AccessTarget, &group, properties) {}
  template <detail::buffer_element_for<DataT> T, class A>
    requires(Dimensions > 0 && !on_host)
  accessor(source<T, A>& memory, handler& group, extents count,
           const property_list& properties = {})
      : base(memory, count, {}, AccessTarget, &group, properties) {}
  template <detail::buffer_element_for<DataT> T, class A, detail::tag_for<AccessMode> Tag>
    requires(Dimensions > 0 && !on_host)
  accessor(source<T, A>& memory, handler& group, extents count, Tag /*tag*/,
           const property_list& properties = {})
      : base(memory, count, {}, AccessTarget, &group, properties) {}
  template <detail::buffer_element_for<DataT> T, class A>
    requires(Dimensions > 0 && !on_host)
  accessor(source<T, A>& memory, handler& group, extents count, index offset,
           const property_list& properties = {})
      : base(memory, count, offset, AccessTarget, &group, properties) {}
  template <detail::buffer_element_for<DataT> T, class A, detail::tag_for<AccessMode> Tag>
    requires(Dimensions > 0 && !on_host)
  accessor(source<T, A>& memory, handler& group, extents count, index offset, Tag /*tag*/,
           const property_list& properties = {})
      : base(memory, count, offset, AccessTarget, &group, properties) {}
  /// @}

  /// A read-only view of an accessor that can read.
  /// @clause{accessor-conversions}
  /// @clause{require-converted}
  template <class T, access_mode Mode, access::placeholder Placeholder>
    requires detail::converts_to_read_only<T, Mode, DataT, AccessMode>
  accessor(const accessor<T, Dimensions, Mode, AccessTarget, Placeholder>& other)
      : base(other), is_placeholder_(other.is_placeholder()) {}

  using base::operator=;

  /// Whether it was constructed from a buffer without a handler.
  /// @clause{accessor-placeholder} @clause{accessor-placeholder-parameter}
  bool is_placeholder() const { return is_placeholder_; }

  /// The start of the buffer, whatever the accessor's offset.
  /// @clause{accessor-ranged-pointer}
  template <access::decorated IsDecorated>
    requires(AccessTarget == target::device)
  accessor_ptr<IsDecorated> get_multi_ptr() const noexcept {
    return accessor_ptr<IsDecorated>{this->memory()};
  }

  /// The start of the buffer, whatever the accessor's offset. Deprecated for `target::device`.
  /// @clause{accessor-pointer-types} @clause{accessor-constant-buffer-pointer}
  /// @clause{accessor-host-buffer-pointer}
  auto get_pointer() const noexcept {
    // @clause{accessor-pointer-types} @clause{accessor-constant-buffer-pointer}
    // @clause{accessor-host-buffer-pointer}
    if constexpr (AccessTarget == target::device) return global_ptr<value_type>{this->memory()};
    // @clause{opencl-constant-memory}
    else if constexpr (AccessTarget == target::constant_buffer)
      return constant_ptr<DataT>{const_cast<DataT*>(this->memory())};
    else
      return this->memory();
  }

private:
  bool is_placeholder_ = false;
};

template <class T, int D, class A>
accessor(buffer<T, D, A>&, const property_list& = {}) -> accessor<T, D>;
template <class T, int D, class A, access_mode Mode, target Target>
accessor(buffer<T, D, A>&, detail::access_tag<Mode, Target>, const property_list& = {})
    -> accessor<T, D, Mode, Target>;
template <class T, int D, class A>
accessor(buffer<T, D, A>&, std::type_identity_t<range<D>>, const property_list& = {})
    -> accessor<T, D>;
template <class T, int D, class A, access_mode Mode, target Target>
accessor(buffer<T, D, A>&, std::type_identity_t<range<D>>, detail::access_tag<Mode, Target>,
         const property_list& = {}) -> accessor<T, D, Mode, Target>;
template <class T, int D, class A>
accessor(buffer<T, D, A>&, std::type_identity_t<range<D>>, std::type_identity_t<id<D>>,
         const property_list& = {}) -> accessor<T, D>;
template <class T, int D, class A, access_mode Mode, target Target>
accessor(buffer<T, D, A>&, std::type_identity_t<range<D>>, std::type_identity_t<id<D>>,
         detail::access_tag<Mode, Target>, const property_list& = {})
    -> accessor<T, D, Mode, Target>;
template <class T, int D, class A>
accessor(buffer<T, D, A>&, handler&, const property_list& = {}) -> accessor<T, D>;
template <class T, int D, class A, access_mode Mode, target Target>
accessor(buffer<T, D, A>&, handler&, detail::access_tag<Mode, Target>, const property_list& = {})
    -> accessor<T, D, Mode, Target>;
template <class T, int D, class A>
accessor(buffer<T, D, A>&, handler&, std::type_identity_t<range<D>>, const property_list& = {})
    -> accessor<T, D>;
template <class T, int D, class A, access_mode Mode, target Target>
accessor(buffer<T, D, A>&, handler&, std::type_identity_t<range<D>>,
         detail::access_tag<Mode, Target>, const property_list& = {})
    -> accessor<T, D, Mode, Target>;
template <class T, int D, class A>
accessor(buffer<T, D, A>&, handler&, std::type_identity_t<range<D>>, std::type_identity_t<id<D>>,
         const property_list& = {}) -> accessor<T, D>;
template <class T, int D, class A, access_mode Mode, target Target>
accessor(buffer<T, D, A>&, handler&, std::type_identity_t<range<D>>, std::type_identity_t<id<D>>,
         detail::access_tag<Mode, Target>, const property_list& = {})
    -> accessor<T, D, Mode, Target>;

template <class T, int Dimensions, class AllocatorT>
template <class... Arguments>
auto buffer<T, Dimensions, AllocatorT>::get_access(Arguments&&... arguments) {
  return accessor{*this, std::forward<Arguments>(arguments)...};
}

} // namespace sycl

template <class T, int Dimensions, sycl::access_mode Mode, sycl::target Target,
          sycl::access::placeholder Placeholder>
struct std::hash<sycl::accessor<T, Dimensions, Mode, Target, Placeholder>>
    : sycl::detail::identity_hash<sycl::accessor<T, Dimensions, Mode, Target, Placeholder>> {};
