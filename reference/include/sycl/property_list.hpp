#pragma once

#include <sycl/exception.hpp>

#include <memory>
#include <type_traits>
#include <typeinfo>
#include <vector>

namespace sycl {

/// Whether a type is a property. Each property specializes it.
/// @clause{property-traits}
template <class Property>
struct is_property : std::false_type {};

/// Whether a property may be given to the constructors of `SyclObject`.
/// @clause{property-traits}
template <class Property, class SyclObject>
struct is_property_of : std::false_type {};

template <class Property>
inline constexpr bool is_property_v = is_property<Property>::value;

template <class Property, class SyclObject>
inline constexpr bool is_property_of_v = is_property_of<Property, SyclObject>::value;

/// Zero or more properties, for a constructor.
/// @clause{property-list-constraint} @clause{property-query} @clause{property-missing}
class property_list {
public:
  template <class... Properties>
    requires(is_property_v<Properties> && ...)
  property_list(Properties... properties) {
    (add(typeid(Properties), std::make_shared<Properties>(std::move(properties))), ...);
  }

  template <class Property>
  bool has_property() const noexcept {
    return !entries_.empty() && find(typeid(Property)) != nullptr;
  }

  /// Throws `errc::invalid` if the list lacks the property.
  template <class Property>
  Property get_property() const {
    return *static_cast<const Property*>(get(typeid(Property)));
  }

private:
  struct entry {
    const std::type_info* type;
    std::shared_ptr<const void> value;
  };

  void add(const std::type_info& type, std::shared_ptr<const void> value);
  const void* find(const std::type_info& type) const noexcept;
  const void* get(const std::type_info& type) const;

  std::vector<entry> entries_;
};

namespace detail {

/// The property interface, for a class that befriends it and has `properties()`.
/// @clause{property-classes} @clause{property-foreign}
template <class Derived>
class with_properties {
public:
  /// Whether the object was constructed with the property.
  template <class Property>
  bool has_property() const noexcept {
    // @clause{property-query}
    return list().template has_property<Property>();
  }

  /// The property with which the object was constructed. Throws `errc::invalid` if there is none.
  template <class Property>
  Property get_property() const {
    // @clause{property-query} @clause{property-missing}
    return list().template get_property<Property>();
  }

private:
  const property_list& list() const noexcept {
    return static_cast<const Derived&>(*this).properties();
  }
};

} // namespace detail
} // namespace sycl
