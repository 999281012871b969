#pragma once

#include <sycl/buffer.hpp>
#include <sycl/detail/memory/accessor_base.hpp>

namespace sycl {

/// The host's access to a buffer, outside any command. Commands that conflict with it are held back
/// until its last copy is destroyed.
/// @clause{host-accessor-waits} @clause{host-accessor-waits-for-readers}
/// @clause{host-accessor-holds-commands} @clause{host-accessor-several-readers}
/// @clause{host-accessor-admits-readers} @clause{host-accessor-deadlock}
/// @clause{host-accessor-constructors} @clause{host-accessor-in-command}
template <class DataT, int Dimensions, access_mode AccessMode>
class host_accessor
    : public detail::accessor_interface<host_accessor<DataT, Dimensions, AccessMode>, DataT,
                                        Dimensions, AccessMode,
                                        access::address_space::global_space> {
  using base = typename host_accessor::accessor_interface;
  using extents = range<detail::rank_of<Dimensions>>;
  using index = id<detail::rank_of<Dimensions>>;
  template <class T, class A>
  using source = buffer<T, detail::rank_of<Dimensions>, A>;

public:
  using typename base::value_type;

  /// An empty accessor.
  /// @clause{host-accessor-default}
  host_accessor() = default;

  /// To all of a buffer, or to a part. Blocks until earlier commands that conflict with it are
  /// complete. Throws `errc::invalid` if the part is not inside the buffer, or for `no_init` on a
  /// read.
  /// @{
  template <detail::buffer_element_for<DataT> T, class A>
  host_accessor(source<T, A>& memory, const property_list& properties = {})
      : base(memory, memory.get_range(), {}, target::host_buffer, nullptr, properties) {}
  template <detail::buffer_element_for<DataT> T, class A, detail::tag_for<AccessMode> Tag>
  host_accessor(source<T, A>& memory, Tag /*tag*/, const property_list& properties = {})
      : base(memory, memory.get_range(), {}, target::host_buffer, nullptr, properties) {}
  template <detail::buffer_element_for<DataT> T, class A>
    requires(Dimensions > 0)
  host_accessor(source<T, A>& memory, extents count, const property_list& properties = {})
      : base(memory, count, {}, target::host_buffer, nullptr, properties) {}
  template <detail::buffer_element_for<DataT> T, class A, detail::tag_for<AccessMode> Tag>
    requires(Dimensions > 0)
  host_accessor(source<T, A>& memory, extents count, Tag /*tag*/,
                const property_list& properties = {})
      : base(memory, count, {}, target::host_buffer, nullptr, properties) {}
  template <detail::buffer_element_for<DataT> T, class A>
    requires(Dimensions > 0)
  host_accessor(source<T, A>& memory, extents count, index offset,
                const property_list& properties = {})
      : base(memory, count, offset, target::host_buffer, nullptr, properties) {}
  template <detail::buffer_element_for<DataT> T, class A, detail::tag_for<AccessMode> Tag>
    requires(Dimensions > 0)
  host_accessor(source<T, A>& memory, extents count, index offset, Tag /*tag*/,
                const property_list& properties = {})
      : base(memory, count, offset, target::host_buffer, nullptr, properties) {}
  /// @}

  /// A read-only view of an accessor that can read.
  /// @clause{host-accessor-conversions}
  template <class T, access_mode Mode>
    requires detail::converts_to_read_only<T, Mode, DataT, AccessMode>
  host_accessor(const host_accessor<T, Dimensions, Mode>& other) : base(other) {}

  using base::operator=;

  /// The start of the buffer, whatever the accessor's offset.
  /// @clause{host-accessor-pointer}
  value_type* get_pointer() const noexcept { return this->memory(); }
};

// @clause{host-accessor-tags}
template <class T, int D, class A>
host_accessor(buffer<T, D, A>&, const property_list& = {}) -> host_accessor<T, D>;
template <class T, int D, class A, access_mode Mode, target Target>
host_accessor(buffer<T, D, A>&, detail::access_tag<Mode, Target>, const property_list& = {})
    -> host_accessor<T, D, Mode>;
template <class T, int D, class A>
host_accessor(buffer<T, D, A>&, std::type_identity_t<range<D>>, const property_list& = {})
    -> host_accessor<T, D>;
template <class T, int D, class A, access_mode Mode, target Target>
host_accessor(buffer<T, D, A>&, std::type_identity_t<range<D>>, detail::access_tag<Mode, Target>,
              const property_list& = {}) -> host_accessor<T, D, Mode>;
template <class T, int D, class A>
host_accessor(buffer<T, D, A>&, std::type_identity_t<range<D>>, std::type_identity_t<id<D>>,
              const property_list& = {}) -> host_accessor<T, D>;
template <class T, int D, class A, access_mode Mode, target Target>
host_accessor(buffer<T, D, A>&, std::type_identity_t<range<D>>, std::type_identity_t<id<D>>,
              detail::access_tag<Mode, Target>, const property_list& = {})
    -> host_accessor<T, D, Mode>;

template <class T, int Dimensions, class AllocatorT>
template <class... Arguments>
auto buffer<T, Dimensions, AllocatorT>::get_host_access(Arguments&&... arguments) {
  return host_accessor{*this, std::forward<Arguments>(arguments)...};
}

} // namespace sycl

template <class T, int Dimensions, sycl::access_mode Mode>
struct std::hash<sycl::host_accessor<T, Dimensions, Mode>>
    : sycl::detail::identity_hash<sycl::host_accessor<T, Dimensions, Mode>> {};
