#pragma once

#include <sycl/accessor.hpp>
#include <sycl/backend_traits.hpp>

namespace refsycl::core {
class host_task_scope;
}

namespace sycl {

class handler;

/// What a host task can learn of the queue to which it was submitted. The native objects are lent
/// until the task returns. Asking for those of another back end throws `errc::backend_mismatch`.
/// @clause{interop-handle-not-constructible} @clause{interop-handle-mismatch}
class interop_handle {
public:
  // @clause{interop-handle-not-constructible}
  interop_handle() = delete;

  /// The queue's back end. @clause{interop-handle-backend}
  backend get_backend() const noexcept;

  /// The memory of the accessor's buffer on the queue's device. Throws `errc::invalid` if the
  /// command group does not require the accessor.
  /// @clause{interop-handle-memory} @clause{interop-handle-unregistered}
  /// @clause{interop-handle-available} @clause{interop-handle-span}
  template <backend Backend, class T, int D, access_mode Mode, target Target, access::placeholder P>
    requires(Target == target::device)
  backend_return_t<Backend, buffer<T, D>>
  get_native_mem(const accessor<T, D, Mode, Target, P>& subject) const {
    return detail::native_cast<backend_return_t<Backend, buffer<T, D>>>(
        lend_memory(Backend, detail::accessor_access::operand(subject).link));
  }

  /// The same for an image. No device of a back end with native objects has `aspect::image`, so
  /// no command group for one requires the accessor. @clause{interop-handle-image}
  /// @{
  template <backend Backend, class T, int D, access_mode Mode>
  backend_return_t<Backend, unsampled_image<D, image_allocator>> get_native_mem(
      const unsampled_image_accessor<T, D, Mode, image_target::device>& /*subject*/) const {
    return detail::native_cast<backend_return_t<Backend, unsampled_image<D, image_allocator>>>(
        lend_memory(Backend, {}));
  }
  template <backend Backend, class T, int D>
  backend_return_t<Backend, sampled_image<D, image_allocator>>
  get_native_mem(const sampled_image_accessor<T, D, image_target::device>& /*subject*/) const {
    return detail::native_cast<backend_return_t<Backend, sampled_image<D, image_allocator>>>(
        lend_memory(Backend, {}));
  }
  /// @}

  /// The native objects of the queue, of its device and of its context.
  /// @clause{interop-handle-queue} @clause{interop-handle-lent}
  /// @{
  template <backend Backend>
  backend_return_t<Backend, queue> get_native_queue() const {
    return static_cast<backend_return_t<Backend, queue>>(lend_queue(Backend));
  }
  template <backend Backend>
  backend_return_t<Backend, device> get_native_device() const {
    return detail::native_cast<backend_return_t<Backend, device>>({lend_device(Backend)});
  }
  template <backend Backend>
  backend_return_t<Backend, context> get_native_context() const {
    using result = backend_return_t<Backend, context>;
    if constexpr (std::is_pointer_v<result>)
      return static_cast<result>(lend_context(Backend));
    else
      return detail::native_cast<result>(lend_contexts(Backend));
  }
  /// @}

private:
  friend handler;

  // @clause{interop-handle-not-constructible}
  explicit interop_handle(std::shared_ptr<refsycl::core::host_task_scope> scope)
      : scope_(std::move(scope)) {}

  std::vector<void*> lend_memory(backend api, const detail::accessor_link& link) const;
  void* lend_queue(backend api) const;
  void* lend_device(backend api) const;
  void* lend_context(backend api) const;
  std::vector<void*> lend_contexts(backend api) const;

  std::shared_ptr<refsycl::core::host_task_scope> scope_;
};

} // namespace sycl
