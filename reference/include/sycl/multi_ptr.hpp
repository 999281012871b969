#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/memory/accessor_fwd.hpp>

#include <compare>
#include <cstddef>
#include <string> // The iterator tags, without the streams that <iterator> brings.
#include <type_traits>

namespace sycl {

/// `T` without an address space. RefSYCL decorates no type, so that is `T` itself.
/// @clause{multi-ptr-remove-decoration}
template <class T>
struct remove_decoration {
  using type = T;
};

template <class T>
using remove_decoration_t = typename remove_decoration<T>::type;

namespace detail {

/// `From*` becomes `To*` by gaining `const`, by becoming a pointer to `void`, or both.
/// @clause{multi-ptr-accessor-constraints} @clause{multi-ptr-implicit-conversions}
template <class From, class To>
concept widens_to =
    std::is_convertible_v<From*, To*> &&
    (std::is_void_v<To> || std::is_same_v<std::remove_cv_t<From>, std::remove_cv_t<To>>);

/// `From` is `void`, and a cast to `To*` loses no `const`.
/// @clause{multi-ptr-from-void}
template <class From, class To>
concept narrows_to =
    std::is_void_v<From> && !std::is_void_v<To> && (std::is_const_v<To> || !std::is_const_v<From>);

/// Whether a pointer into `outer` can hold every pointer into `inner`.
/// @clause{multi-ptr-accessor-constraints}
constexpr bool encloses(access::address_space outer, access::address_space inner) {
  return outer == inner || (outer == access::address_space::generic_space &&
                            inner != access::address_space::constant_space);
}

/// The member types that only a pointer to an object has.
/// @clause{multi-ptr-member-types}
template <class T, access::decorated Decorated>
struct multi_ptr_object_types {
  using reference = T&;
  using iterator_category = std::random_access_iterator_tag;
};

// @clause{multi-ptr-legacy-types}
template <class T>
struct multi_ptr_object_types<T, access::decorated::legacy>
    : multi_ptr_object_types<T, access::decorated::no> {
  using reference_t = T&;
  using const_reference_t = const T&;
};

struct multi_ptr_void_types {};

/// The member types that depend on the flavour of the interface.
template <class T, access::decorated Decorated>
struct multi_ptr_flavour_types {};

// @clause{multi-ptr-legacy-types}
template <class T>
struct multi_ptr_flavour_types<T, access::decorated::legacy> {
  using element_type = T;
  using pointer_t = T*;
  using const_pointer_t = const T*;
};

} // namespace detail

/// A pointer whose type names the address space into which it points.
///
/// Every flavour holds an ordinary pointer. The device compiler infers address spaces after
/// inlining, so a decorated pointer would tell it nothing new.
/// @clause{multi-ptr-member-types} @clause{multi-ptr-void-no-access} @clause{multi-ptr-copy}
/// @clause{multi-ptr-plain-decoration} @clause{multi-ptr-legacy-types}
/// @clause{multi-ptr-legacy-operations} @clause{multi-ptr-flavours}
template <class ElementType, access::address_space Space,
          access::decorated DecorateAddress = access::decorated::legacy>
class multi_ptr
    : public detail::multi_ptr_flavour_types<ElementType, DecorateAddress>,
      public std::conditional_t<std::is_void_v<ElementType>, detail::multi_ptr_void_types,
                                detail::multi_ptr_object_types<ElementType, DecorateAddress>> {
  using space = access::address_space;
  using element_reference = std::add_lvalue_reference_t<ElementType>;
  // @clause{multi-ptr-legacy-operations}
  static constexpr bool is_legacy = DecorateAddress == access::decorated::legacy;
  // @clause{multi-ptr-void-no-access}
  static constexpr bool has_object = !std::is_void_v<ElementType>;

public:
  // @clause{multi-ptr-member-types}
  static constexpr bool is_decorated = DecorateAddress == access::decorated::yes;
  // @clause{deduction-sources}
  static constexpr access::address_space address_space = Space;

  using value_type = ElementType;
  // @clause{multi-ptr-plain-decoration} @clause{multi-ptr-member-types}
  using pointer = ElementType*;
  // @clause{multi-ptr-member-types}
  using difference_type = std::ptrdiff_t;

  /// @clause{multi-ptr-null} @clause{multi-ptr-default-null}
  multi_ptr() = default;
  // @clause{multi-ptr-null}
  multi_ptr(std::nullptr_t) noexcept {}
  /// @clause{multi-ptr-from-pointer} @clause{multi-ptr-legacy-from-raw}
  explicit(!is_legacy) multi_ptr(pointer address) noexcept : address_(address) {}

  /// Points to the start of the accessor's buffer, whatever the accessor's offset.
  /// @clause{multi-ptr-from-accessor} @clause{multi-ptr-accessor-constraints}
  /// @clause{multi-ptr-from-ranged-accessor}
  template <class DataT, int Dimensions, access_mode Mode, access::placeholder IsPlaceholder>
    requires(detail::encloses(Space, space::global_space) &&
             detail::widens_to<std::conditional_t<Mode == access_mode::read, const DataT, DataT>,
                               ElementType>)
  multi_ptr(const accessor<DataT, Dimensions, Mode, target::device, IsPlaceholder>& source)
      : address_(source.template get_multi_ptr<access::decorated::no>().get()) {
    // @clause{multi-ptr-accessor-outside-command}
    expect_command();
  }

  /// @clause{multi-ptr-from-local-accessor}
  template <class DataT, int Dimensions>
    requires(detail::encloses(Space, space::local_space) && detail::widens_to<DataT, ElementType>)
  multi_ptr(const local_accessor<DataT, Dimensions>& source)
      : address_(source.template get_multi_ptr<access::decorated::no>().get()) {
    // @clause{multi-ptr-accessor-outside-command}
    expect_command();
  }

  /// Deprecated: from an accessor to `target::local` or `target::constant_buffer`.
  /// @clause{multi-ptr-from-deprecated-accessor}
  template <class DataT, int Dimensions, access_mode Mode, target Target,
            access::placeholder IsPlaceholder>
    requires(((Target == target::local && detail::encloses(Space, space::local_space)) ||
              (Target == target::constant_buffer && Space == space::constant_space)) &&
             detail::widens_to<DataT, ElementType>)
  multi_ptr(const accessor<DataT, Dimensions, Mode, Target, IsPlaceholder>& source)
      : address_(source.get_pointer().get()) {
    // @clause{multi-ptr-accessor-outside-command}
    expect_command();
  }

  /// Changes the flavour, adds `const` or forgets the element type.
  /// @clause{multi-ptr-implicit-conversions}
  template <detail::widens_to<ElementType> Other, access::decorated Decorated>
  multi_ptr(const multi_ptr<Other, Space, Decorated>& other) noexcept : address_(other.get()) {}

  /// Gives a pointer to `void` an element type. @clause{multi-ptr-from-void}
  /// @clause{multi-ptr-legacy-operations}
  template <detail::narrows_to<ElementType> Void>
  explicit multi_ptr(const multi_ptr<Void, Space, DecorateAddress>& other) noexcept
      : address_(static_cast<pointer>(other.get())) {}

  /// Asserts the address space of a generic pointer. @clause{multi-ptr-from-generic}
  template <detail::widens_to<ElementType> Other, access::decorated Decorated>
    requires(Space != space::generic_space && Space != space::constant_space)
  explicit multi_ptr(const multi_ptr<Other, space::generic_space, Decorated>& other) noexcept
      : address_(other.get()) {
    REFSYCL_EXPECT(
        detail::check::may_lie_in(address_, Space), clause{"multi-ptr-wrong-space"},
        "a generic pointer is converted to an address space that does not hold its object");
  }

  /// @clause{multi-ptr-assign-to-generic}
  template <access::address_space OtherSpace, access::decorated Decorated>
    requires(Space == space::generic_space && OtherSpace != space::constant_space)
  multi_ptr& operator=(const multi_ptr<ElementType, OtherSpace, Decorated>& other) noexcept {
    address_ = other.get();
    return *this;
  }

  /// @clause{multi-ptr-get}
  /// @{
  pointer get() const noexcept { return address_; }
  pointer get_raw() const noexcept { return address_; }
  // @clause{opencl-memory-regions}
  pointer get_decorated() const noexcept { return address_; }
  operator pointer() const noexcept { return address_; }
  /// @}

  /// @clause{multi-ptr-dereference}
  /// @{
  element_reference operator*() const
    requires has_object
  {
    return *address_;
  }
  pointer operator->() const noexcept
    requires has_object
  {
    return address_;
  }
  element_reference operator[](difference_type index) const
    requires has_object
  {
    return address_[index];
  }
  /// @}

  /// A hint that `count` elements will be read soon. @clause{multi-ptr-prefetch}
  /// @clause{multi-ptr-legacy-prefetch}
  void prefetch([[maybe_unused]] std::size_t count) const noexcept
    requires(has_object && (Space == space::global_space || is_legacy))
  {
#ifndef __SYCL_DEVICE_ONLY__
    // The processor's own prefetcher follows on from the first line.
    if (count != 0) __builtin_prefetch(address_);
#endif
  }

  /// @clause{multi-ptr-arithmetic}
  /// @{
  friend multi_ptr& operator+=(multi_ptr& self, difference_type count)
    requires has_object
  {
    self.address_ += count;
    return self;
  }
  friend multi_ptr& operator-=(multi_ptr& self, difference_type count)
    requires has_object
  {
    return self += -count;
  }
  friend multi_ptr operator+(const multi_ptr& self, difference_type count)
    requires has_object
  {
    return multi_ptr(self.address_ + count);
  }
  friend multi_ptr operator-(const multi_ptr& self, difference_type count)
    requires has_object
  {
    return multi_ptr(self.address_ - count);
  }
  friend multi_ptr& operator++(multi_ptr& self)
    requires has_object
  {
    return self += 1;
  }
  friend multi_ptr& operator--(multi_ptr& self)
    requires has_object
  {
    return self -= 1;
  }
  friend multi_ptr operator++(multi_ptr& self, int)
    requires has_object
  {
    return multi_ptr(self.address_++);
  }
  friend multi_ptr operator--(multi_ptr& self, int)
    requires has_object
  {
    return multi_ptr(self.address_--);
  }
  /// @}

  /// Compares with a `multi_ptr`, a raw pointer or `nullptr`. One template takes all three, since
  /// separate overloads would be ambiguous with the built-in comparison of raw pointers.
  /// @clause{multi-ptr-comparison}
  /// @{
  template <class Other>
    requires std::is_convertible_v<const Other&, const volatile void*>
  bool operator==(const Other& other) const noexcept {
    // @clause{multi-ptr-legacy-from-raw}
    return untyped(address_) == untyped(other);
  }
  template <class Other>
    requires std::is_convertible_v<const Other&, const volatile void*>
  std::strong_ordering operator<=>(const Other& other) const noexcept {
    return std::compare_three_way{}(untyped(address_), untyped(other));
  }
  /// @}

  /// The comparisons that SYCL names. Unlike the templates, they take an operand that converts to
  /// a `multi_ptr`, and can be called by name.
  /// @clause{multi-ptr-comparison}
  /// @{
  friend bool operator==(const multi_ptr& a, const multi_ptr& b) noexcept {
    return a.address_ == b.address_;
  }
  friend bool operator!=(const multi_ptr& a, const multi_ptr& b) noexcept {
    return a.address_ != b.address_;
  }
  friend bool operator<(const multi_ptr& a, const multi_ptr& b) noexcept { return (a <=> b) < 0; }
  friend bool operator>(const multi_ptr& a, const multi_ptr& b) noexcept { return (a <=> b) > 0; }
  friend bool operator<=(const multi_ptr& a, const multi_ptr& b) noexcept { return (a <=> b) <= 0; }
  friend bool operator>=(const multi_ptr& a, const multi_ptr& b) noexcept { return (a <=> b) >= 0; }
  friend bool operator==(const multi_ptr& a, std::nullptr_t) noexcept { return a == multi_ptr(); }
  friend bool operator!=(const multi_ptr& a, std::nullptr_t) noexcept { return a != multi_ptr(); }
  friend bool operator<(const multi_ptr& a, std::nullptr_t) noexcept { return a < multi_ptr(); }
  friend bool operator>(const multi_ptr& a, std::nullptr_t) noexcept { return a > multi_ptr(); }
  friend bool operator<=(const multi_ptr& a, std::nullptr_t) noexcept { return a <= multi_ptr(); }
  friend bool operator>=(const multi_ptr& a, std::nullptr_t) noexcept { return a >= multi_ptr(); }
  friend bool operator==(std::nullptr_t, const multi_ptr& b) noexcept { return multi_ptr() == b; }
  friend bool operator!=(std::nullptr_t, const multi_ptr& b) noexcept { return multi_ptr() != b; }
  friend bool operator<(std::nullptr_t, const multi_ptr& b) noexcept { return multi_ptr() < b; }
  friend bool operator>(std::nullptr_t, const multi_ptr& b) noexcept { return multi_ptr() > b; }
  friend bool operator<=(std::nullptr_t, const multi_ptr& b) noexcept { return multi_ptr() <= b; }
  friend bool operator>=(std::nullptr_t, const multi_ptr& b) noexcept { return multi_ptr() >= b; }
  /// @}

private:
  [[gnu::always_inline]] static void expect_command() {
    REFSYCL_EXPECT(detail::check::in_command(), clause{"multi-ptr-accessor-outside-command"},
                   "a multi_ptr is constructed from an accessor outside any command");
  }

  static const volatile void* untyped(const volatile void* address) noexcept { return address; }

  // @clause{multi-ptr-copy} @clause{multi-ptr-default-null}
  pointer address_ = nullptr;
};

/// @clause{multi-ptr-deduction}
template <class T, int Dimensions, access_mode Mode, target Target,
          access::placeholder IsPlaceholder>
multi_ptr(accessor<T, Dimensions, Mode, Target, IsPlaceholder>)
    -> multi_ptr<std::conditional_t<Mode == access_mode::read, const T, T>,
                 Target == target::local             ? access::address_space::local_space
                 : Target == target::constant_buffer ? access::address_space::constant_space
                                                     : access::address_space::global_space,
                 access::decorated::no>;

// @clause{multi-ptr-deduction}
template <class T, int Dimensions>
multi_ptr(local_accessor<T, Dimensions>)
    -> multi_ptr<T, access::address_space::local_space, access::decorated::no>;

/// @clause{pointer-aliases}
/// @{
template <class T, access::decorated IsDecorated = access::decorated::legacy>
using global_ptr = multi_ptr<T, access::address_space::global_space, IsDecorated>;
template <class T, access::decorated IsDecorated = access::decorated::legacy>
using local_ptr = multi_ptr<T, access::address_space::local_space, IsDecorated>;
template <class T, access::decorated IsDecorated = access::decorated::legacy>
using private_ptr = multi_ptr<T, access::address_space::private_space, IsDecorated>;
template <class T, access::decorated IsDecorated = access::decorated::legacy>
using generic_ptr = multi_ptr<T, access::address_space::generic_space, IsDecorated>;
template <class T>
using constant_ptr = multi_ptr<T, access::address_space::constant_space, access::decorated::legacy>;

// @clause{model-explicit-pointers}
template <class T>
using raw_global_ptr = global_ptr<T, access::decorated::no>;
template <class T>
using raw_local_ptr = local_ptr<T, access::decorated::no>;
template <class T>
using raw_private_ptr = private_ptr<T, access::decorated::no>;
template <class T>
using raw_generic_ptr = generic_ptr<T, access::decorated::no>;

// @clause{model-explicit-pointers}
template <class T>
using decorated_global_ptr = global_ptr<T, access::decorated::yes>;
template <class T>
using decorated_local_ptr = local_ptr<T, access::decorated::yes>;
template <class T>
using decorated_private_ptr = private_ptr<T, access::decorated::yes>;
template <class T>
using decorated_generic_ptr = generic_ptr<T, access::decorated::yes>;
/// @}

} // namespace sycl
