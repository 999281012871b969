#pragma once

#include <cstddef>
#include <memory>
#include <utility>

namespace refsycl::core {
class buffer;
class context;
class device;
class channel;
class platform;
class queue;
class task;
} // namespace refsycl::core

namespace sycl::detail {

struct null_handle_t {};
struct from_core_t {};

/// The runtime's way into a class with reference semantics.
struct handle_access {
  template <class Handle>
  static constexpr const auto& core(const Handle& object) noexcept {
    return object.core_;
  }

  template <class Handle, class Core>
  static Handle make(std::shared_ptr<Core> core) {
    return Handle{from_core_t{}, std::move(core)};
  }

  /// For an object that is never destroyed, whose handles need count no references.
  template <class Handle, class Core>
  static Handle refer_to(Core& core) {
    return make<Handle>(std::shared_ptr<Core>{std::shared_ptr<void>{}, &core});
  }

  /// The same for all the copies of one object, and different for any other.
  template <class Handle>
  static const void* identity(const Handle& object) noexcept {
    return object.identity();
  }
};

/// The base of a class with the common reference semantics: copies share one `Core`.
/// @clause{reference-copy-aliases} @clause{reference-move} @clause{reference-equality}
/// @clause{reference-last-copy} @clause{reference-classes} @clause{reference-hidden-friends}
template <class Derived, class Core>
class handle {
public:
  constexpr explicit handle(null_handle_t /*tag*/) noexcept {}

  friend bool operator==(const Derived& lhs, const Derived& rhs) {
    return handle_access::identity(lhs) == handle_access::identity(rhs);
  }
  friend bool operator!=(const Derived& lhs, const Derived& rhs) { return !(lhs == rhs); }

protected:
  friend handle_access;

  handle(from_core_t /*tag*/, std::shared_ptr<Core> core) noexcept : core_(std::move(core)) {}

  const void* identity() const noexcept { return core_.get(); }

  // @clause{reference-native-object} @clause{model-resources} @clause{queue-never-null-bytes}
  std::shared_ptr<Core> core_;
};

/// The base of `std::hash` for a class with reference semantics.
/// @clause{reference-hash}
template <class Handle>
struct identity_hash {
  std::size_t operator()(const Handle& object) const noexcept {
    return std::hash<const void*>{}(handle_access::identity(object));
  }
};

} // namespace sycl::detail
