#pragma once

#include <sycl/accessor.hpp>

namespace sycl {
namespace detail {

/// What `local_accessor` shares with its deprecated form, an `accessor` of `target::local`.
template <class Derived, class DataT, int Dimensions, access_mode Mode>
class local_accessor_interface : public accessor_interface<Derived, DataT, Dimensions, Mode,
                                                           access::address_space::local_space> {
  using base = typename local_accessor_interface::accessor_interface;

public:
  using typename base::value_type;
  template <access::decorated IsDecorated>
  using accessor_ptr = multi_ptr<value_type, access::address_space::local_space, IsDecorated>;

  /// An empty accessor, which a kernel may capture.
  local_accessor_interface() = default;

  /// One element for each work-group.
  /// @clause{local-accessor-constructors} @clause{accessor-local-target-constructors}
  /// @clause{local-accessor-zero-dimensional}
  local_accessor_interface(handler& group, const property_list& properties = {})
    requires(Dimensions == 0)
      : base(range<1>{1}, group, properties) {}

  /// An array for each work-group. It may have no elements.
  local_accessor_interface(range<rank_of<Dimensions>> count, handler& group,
                           const property_list& properties = {})
    requires(Dimensions > 0)
      : base(count, group, properties) {}

  using base::operator=;

  /// The start of the calling work-group's allocation.
  /// @clause{local-accessor-pointer}
  template <access::decorated IsDecorated>
  accessor_ptr<IsDecorated> get_multi_ptr() const noexcept {
    return accessor_ptr<IsDecorated>{this->memory()};
  }

  /// Deprecated: use `get_multi_ptr`.
  local_ptr<value_type> get_pointer() const noexcept {
    return local_ptr<value_type>{this->memory()};
  }

protected:
  template <class Other>
  local_accessor_interface(from_core_t /*tag*/, const Other& other) : base(other) {}
};

} // namespace detail

/// Memory that the work-items of one work-group share, for the length of one kernel. A kernel with
/// no work-groups cannot capture one: its submission throws `errc::kernel_argument`.
/// @clause{local-accessor-per-group} @clause{local-accessor-disjoint}
/// @clause{local-accessor-zero-dimensional} @clause{local-accessor-pointer}
/// @clause{local-accessor-needs-work-group} @clause{local-accessor-too-large}
/// @clause{local-accessor-zero-size} @clause{local-accessor-default}
/// @clause{local-accessor-constructors} @clause{local-accessor-element-type}
template <class DataT, int Dimensions>
class local_accessor
    : public detail::local_accessor_interface<local_accessor<DataT, Dimensions>, DataT, Dimensions,
                                              detail::default_access_mode<DataT>> {
  using base = detail::local_accessor_interface<local_accessor, DataT, Dimensions,
                                                detail::default_access_mode<DataT>>;

public:
  using base::base;
  using base::operator=;

  /// A read-only view.
  /// @clause{local-accessor-conversion}
  template <class T>
    requires(std::is_same_v<const T, DataT> && !std::is_const_v<T>)
  local_accessor(const local_accessor<T, Dimensions>& other) : base(detail::from_core_t{}, other) {}
};

/// Deprecated: use `local_accessor`.
/// @clause{accessor-local-target}
/// @clause{accessor-local-target-constructors} @clause{accessor-local-target-atomic}
template <class DataT, int Dimensions, access_mode AccessMode, access::placeholder IsPlaceholder>
class accessor<DataT, Dimensions, AccessMode, target::local, IsPlaceholder>
    : public detail::local_accessor_interface<
          accessor<DataT, Dimensions, AccessMode, target::local, IsPlaceholder>, DataT, Dimensions,
          AccessMode> {
  using base = detail::local_accessor_interface<accessor, DataT, Dimensions, AccessMode>;

  // SYCL leaves out the modes `read` and `write`, which the Khronos conformance suite uses all the
  // same.
  // @clause{accessor-local-target} @clause{accessor-extra-forms}
  static_assert(AccessMode == access_mode::read_write || AccessMode == access_mode::atomic ||
                    AccessMode == access_mode::read || AccessMode == access_mode::write,
                "target::local needs access_mode::read_write, atomic, read or write");

public:
  using base::base;
  using base::operator=;
};

} // namespace sycl

template <class T, int Dimensions>
struct std::hash<sycl::local_accessor<T, Dimensions>>
    : sycl::detail::identity_hash<sycl::local_accessor<T, Dimensions>> {};
