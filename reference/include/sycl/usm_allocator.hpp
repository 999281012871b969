#pragma once

#include <sycl/usm.hpp>

namespace sycl {

/// A C++ allocator of host or shared USM, aligned to at least `Alignment`.
/// @clause{usm-allocator-container} @clause{usm-allocator-alignment}
/// @clause{usm-allocator-propagates} @clause{usm-allocator-kinds} @clause{usm-allocator-copies}
/// @clause{usm-allocator-move-keeps-source}
template <class T, usm::alloc AllocKind, std::size_t Alignment = 0>
class usm_allocator : public detail::with_properties<usm_allocator<T, AllocKind, Alignment>> {
  // @clause{usm-allocator-kinds}
  static_assert(AllocKind == usm::alloc::host || AllocKind == usm::alloc::shared,
                "an allocator's memory must be accessible on the host");

public:
  using value_type = T;
  // @clause{usm-allocator-propagates}
  using propagate_on_container_copy_assignment = std::true_type;
  // @clause{usm-allocator-propagates}
  using propagate_on_container_move_assignment = std::true_type;
  // @clause{usm-allocator-propagates}
  using propagate_on_container_swap = std::true_type;

  // @clause{usm-allocator-alignment}
  template <class U>
  struct rebind {
    using other = usm_allocator<U, AllocKind, Alignment>;
  };

  // @clause{usm-allocator-propagates}
  usm_allocator() = delete;

  /// Throws what an allocation with this device and context would.
  /// @clause{usm-allocator-constructors} @clause{usm-allocator-device-in-context}
  usm_allocator(const context& scope, const device& owner, const property_list& properties = {})
      : scope_(scope), owner_(owner), properties_(std::make_shared<property_list>(properties)) {
    // @clause{usm-aspect-required}
    detail::check_usm_support(AllocKind, &owner, scope);
  }
  // @clause{usm-allocator-constructors}
  usm_allocator(const queue& user, const property_list& properties = {})
      : usm_allocator(user.get_context(), user.get_device(), properties) {}

  // Moving copies, since a container goes on using an allocator that it has moved from.
  // @clause{usm-allocator-copies} @clause{usm-allocator-move-keeps-source}
  usm_allocator(const usm_allocator&) noexcept = default;
  usm_allocator& operator=(const usm_allocator&) noexcept = default;

  // @clause{usm-allocator-alignment}
  template <class U>
  usm_allocator(const usm_allocator<U, AllocKind, Alignment>& other) noexcept
      : scope_(other.scope_), owner_(other.owner_), properties_(other.properties_) {}

  /// Throws `errc::memory_allocation` if memory is short.
  /// @clause{usm-allocator-exhausted}
  T* allocate(std::size_t count) {
    // @clause{usm-allocator-container} @clause{usm-allocator-alignment}
    T* const memory = aligned_alloc<T>(Alignment, count, owner_, scope_, AllocKind);
    if (memory == nullptr && count != 0)
      detail::raise(errc::memory_allocation, detail::clause{"usm-allocator-exhausted"},
                    "usm_allocator cannot allocate " + std::to_string(count) + " elements");
    return memory;
  }

  // @clause{usm-allocator-container}
  void deallocate(T* memory, std::size_t /*count*/) { sycl::free(memory, scope_); }

  /// Allocators are equal if their kind, alignment, context and device are.
  /// @clause{usm-allocator-equality}
  template <class U, usm::alloc OtherKind, std::size_t OtherAlignment>
  friend bool operator==(const usm_allocator& lhs,
                         const usm_allocator<U, OtherKind, OtherAlignment>& rhs) {
    return AllocKind == OtherKind && Alignment == OtherAlignment && lhs.has_place_of(rhs);
  }

private:
  template <class, usm::alloc, std::size_t>
  friend class usm_allocator;
  friend detail::with_properties<usm_allocator>;

  // @clause{usm-allocator-equality}
  bool has_place_of(const auto& other) const {
    return scope_ == other.scope_ && owner_ == other.owner_;
  }
  const property_list& properties() const noexcept { return *properties_; }

  context scope_;
  device owner_;
  std::shared_ptr<const property_list> properties_;
};

} // namespace sycl
