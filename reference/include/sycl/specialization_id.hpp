#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <typeinfo>
#include <utility>

namespace sycl {
namespace detail {
template <auto& SpecName>
struct specialization;
}

/// Declares a specialization constant and its default value. The variable is `constexpr`, and its
/// identity is what names the constant.
/// @clause{specialization-id-default} @clause{specialization-id-not-copyable}
/// @clause{specialization-id-declaration} @clause{specialization-id-internal-type}
template <class T>
class specialization_id {
public:
  using value_type = T;

  template <class... Args>
    requires std::is_constructible_v<T, Args...>
  explicit constexpr specialization_id(Args&&... args) : default_(std::forward<Args>(args)...) {}

  specialization_id(const specialization_id&) = delete;
  specialization_id(specialization_id&&) = delete;
  specialization_id& operator=(const specialization_id&) = delete;
  specialization_id& operator=(specialization_id&&) = delete;
  ~specialization_id() = default;

private:
  template <auto& SpecName>
  friend struct detail::specialization;

  T default_;
};

namespace detail {

/// @clause{specialization-name-argument}
template <auto& SpecName>
using specialization_type = typename std::remove_reference_t<decltype(SpecName)>::value_type;

/// A value that the program gave to a specialization constant.
struct specialization_value {
  const void* id;   ///< The address of the `specialization_id`.
  const char* name; ///< The constant's mangled name, by which device code knows it.
  std::shared_ptr<const void> value;
  std::size_t size, alignment;
};

template <auto& SpecName>
struct specialization {
  using type = specialization_type<SpecName>;

  // @clause{specialization-id-internal-type}
  static const char* name() noexcept {
#ifdef __SYCL_DEVICE_ONLY__
    return nullptr;
#else
    return typeid(specialization).name();
#endif
  }

  static specialization_value with(const type& value) {
    return {&SpecName, name(), std::make_shared<type>(value), sizeof(type), alignof(type)};
  }

  /// The value at `given`, or the default if that is null.
  static type or_default(const void* given) {
    if (given != nullptr) return *static_cast<const type*>(given);
    return SpecName.default_;
  }
};

} // namespace detail
} // namespace sycl
