#pragma once

#include <sycl/backend.hpp>
#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/runtime/handle.hpp>

#include <type_traits>

namespace sycl::detail {

/// An information descriptor answers for itself, through `static return_type query(const Object&)`.
/// @clause{info-wrong-class} @clause{info-wrong-class-kernel}
template <class Param, class Object>
concept descriptor_of = requires(const Object& object) { Param::query(object); };

/// Throws `errc::backend_mismatch` unless the two are the same.
void expect_backend(backend expected, backend actual);

/// The information queries of a class that has `get_backend()`.
template <class Derived>
class with_information {
public:
  /// The value that the descriptor `Param` names.
  /// @clause{info-return-type} @clause{info-wrong-class}
  template <descriptor_of<Derived> Param>
  typename Param::return_type get_info() const {
    REFSYCL_EXPECT(handle_access::identity(static_cast<const Derived&>(*this)) != nullptr,
                   clause{"reference-moved-from"}, "a handle that has been moved from is queried");
    return Param::query(static_cast<const Derived&>(*this));
  }

  /// The same for a descriptor of one back end, which it names in its member `backend`. Throws
  /// `errc::backend_mismatch` if the object belongs to another.
  /// @clause{info-backend-query}
  template <descriptor_of<Derived> Param>
    requires requires { Param::backend; }
  typename Param::return_type get_backend_info() const {
    // @clause{backend-mismatch}
    expect_backend(Param::backend, static_cast<const Derived&>(*this).get_backend());
    // @clause{backend-mismatch}
    return get_info<Param>();
  }
};

} // namespace sycl::detail
