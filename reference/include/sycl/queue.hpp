#pragma once

#include <sycl/context.hpp>
#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/runtime/call_site.hpp>
#include <sycl/handler.hpp>

namespace sycl {

/// Submits commands to one device. They run asynchronously, in any order that their requirements
/// allow, unless the queue has `property::queue::in_order`.
///
/// A queue is exactly one shared pointer, so a live one never starts with a null pointer's bytes.
/// Destroying the last copy delivers the asynchronous errors so far, and waits for no command.
/// @clause{queue-never-null-bytes} @clause{queue-destructor-does-not-wait}
/// @clause{async-error-on-destruction} @clause{queue-info} @clause{runtime-thread-safe}
class queue : public detail::handle<queue, refsycl::core::queue>,
              public detail::with_information<queue>,
              public detail::with_properties<queue> {
public:
  /// A queue in the default context of its device's platform. `on_error` receives its asynchronous
  /// errors. Throws `errc::feature_not_supported` for profiling on a device that has none.
  /// @clause{queue-device} @clause{queue-profiling-aspect} @clause{platform-default-context}
  /// @clause{queue-constructors} @clause{queue-async-handler}
  /// @{
  explicit queue(const property_list& properties = {});
  explicit queue(const async_handler& on_error, const property_list& properties = {});
  explicit queue(const device& target, const property_list& properties = {});
  explicit queue(const device& target, const async_handler& on_error,
                 const property_list& properties = {});
  template <detail::device_selector Selector>
  explicit queue(const Selector& selector, const property_list& properties = {})
      : queue(device{selector}, properties) {}
  template <detail::device_selector Selector>
  explicit queue(const Selector& selector, const async_handler& on_error,
                 const property_list& properties = {})
      : queue(device{selector}, on_error, properties) {}
  /// @}

  /// A queue in a given context. Throws `errc::invalid` if that does not hold the device.
  /// @clause{queue-context} @clause{queue-device-in-context}
  /// @{
  explicit queue(const context& owner, const device& target, const property_list& properties = {});
  explicit queue(const context& owner, const device& target, const async_handler& on_error,
                 const property_list& properties = {});
  template <detail::device_selector Selector>
  explicit queue(const context& owner, const Selector& selector,
                 const property_list& properties = {})
      : queue(owner, device{selector}, properties) {}
  template <detail::device_selector Selector>
  explicit queue(const context& owner, const Selector& selector, const async_handler& on_error,
                 const property_list& properties = {})
      : queue(owner, device{selector}, on_error, properties) {}
  /// @}

  backend get_backend() const noexcept;
  context get_context() const;
  device get_device() const;
  /// Whether the queue has `property::queue::in_order`.
  /// @clause{queue-is-in-order}
  bool is_in_order() const;

  /// Calls the command group function once, and schedules its command without blocking. If the
  /// function throws, nothing is scheduled and the queue stays usable.
  /// @clause{queue-submit-never-blocks} @clause{queue-submit-while-others-wait}
  /// @clause{queue-submit} @clause{queue-submit-errors} @clause{queue-submit-plain-memory}
  /// @clause{handler-function-runs-once} @clause{handler-function-throws}
  /// @clause{handler-no-command}
  template <class Function>
  event submit(Function function, detail::call_site where = detail::call_site::here()) {
    REFSYCL_EXPECT(core_ != nullptr, clause{"reference-moved-from"},
                   "a command is submitted to a queue that has been moved from");
    return submit_erased(
        std::addressof(function),
        [](void* erased, handler& group) { (*static_cast<Function*>(erased))(group); }, where);
  }

  /// The same. SYCL leaves falling back to the secondary queue optional, and RefSYCL never does.
  /// @clause{queue-secondary} @clause{async-error-secondary-queue}
  /// @clause{queue-secondary-unused} @clause{optional-feature-secondary-ignored}
  template <class Function>
  event submit(Function function, const queue& /*secondary*/,
               detail::call_site where = detail::call_site::here()) {
    // @clause{queue-secondary-unused} @clause{model-fallback}
    return submit(std::move(function), where);
  }

  /// Blocks until the commands submitted so far are complete.
  /// @clause{queue-wait} @clause{async-error-not-before-asked}
  void wait();
  /// Waits, then delivers the asynchronous errors.
  /// @clause{async-error-delivery}
  void wait_and_throw();
  /// Passes the unconsumed asynchronous errors to the queue's handler, or else to the context's.
  /// @clause{async-error-once} @clause{async-handler-priority} @clause{async-handler-default}
  /// @clause{async-handler-may-throw}
  /// @clause{async-handler-idle} @clause{async-handler-default-report}
  void throw_asynchronous();

  // tag::khr-empty[]
  /// Whether all the commands submitted so far are complete. Never waits for one.
  /// @clause{khr-queue-empty-pending} @clause{khr-queue-empty-complete}
  bool khr_empty() const;
  // end::khr-empty[]

  /// Makes sure that the commands make progress, which they do from submission in any case.
  /// @clause{khr-queue-flush-progress} @clause{khr-queue-flush-does-not-wait}
  void khr_flush() const {}

  /// Submits `handler::ext_oneapi_barrier`.
  /// @clause{enqueue-barrier-all} @clause{enqueue-barrier-events}
  /// @{
  event ext_oneapi_submit_barrier(detail::call_site where = detail::call_site::here());
  event ext_oneapi_submit_barrier(const std::vector<event>& events,
                                  detail::call_site where = detail::call_site::here());
  /// @}

  /// @name Shortcuts
  /// Each submits the handler's function of the same name. `after` is an event or a vector of them.
  /// No program gives `where`, which is the line of the call, for the timeline.
  /// @{
  template <class Name = detail::unnamed_kernel, class Function>
  event single_task(detail::event_span after, const Function& function,
                    detail::call_site where = detail::call_site::here()) {
    // @clause{queue-shortcut-command} @clause{queue-shortcut-dependencies}
    return submit_after(after, where, [&](handler& group) { group.single_task<Name>(function); });
  }
  template <class Name = detail::unnamed_kernel, class Function>
  event single_task(const Function& function, detail::call_site where = detail::call_site::here()) {
    return single_task<Name>(detail::event_span{}, function, where);
  }

  // @clause{queue-shortcut-dependencies}
  template <class Name = detail::unnamed_kernel, class... Rest>
  event parallel_for(detail::located_range<1> space, detail::event_span after, Rest&&... rest) {
    return launch<Name>(space, after, rest...);
  }
  template <class Name = detail::unnamed_kernel, detail::reduction_or_function First, class... Rest>
  event parallel_for(detail::located_range<1> space, First&& first, Rest&&... rest) {
    return launch<Name>(space, {}, first, rest...);
  }
  // @clause{queue-shortcut-dependencies}
  template <class Name = detail::unnamed_kernel, class... Rest>
  event parallel_for(detail::located_range<2> space, detail::event_span after, Rest&&... rest) {
    return launch<Name>(space, after, rest...);
  }
  template <class Name = detail::unnamed_kernel, detail::reduction_or_function First, class... Rest>
  event parallel_for(detail::located_range<2> space, First&& first, Rest&&... rest) {
    return launch<Name>(space, {}, first, rest...);
  }
  // @clause{queue-shortcut-dependencies}
  template <class Name = detail::unnamed_kernel, class... Rest>
  event parallel_for(detail::located_range<3> space, detail::event_span after, Rest&&... rest) {
    return launch<Name>(space, after, rest...);
  }
  template <class Name = detail::unnamed_kernel, detail::reduction_or_function First, class... Rest>
  event parallel_for(detail::located_range<3> space, First&& first, Rest&&... rest) {
    return launch<Name>(space, {}, first, rest...);
  }
  // @clause{queue-shortcut-dependencies}
  template <class Name = detail::unnamed_kernel, class... Rest>
  event parallel_for(detail::located_nd_range<1> space, detail::event_span after, Rest&&... rest) {
    return launch<Name>(space, after, rest...);
  }
  template <class Name = detail::unnamed_kernel, detail::reduction_or_function First, class... Rest>
  event parallel_for(detail::located_nd_range<1> space, First&& first, Rest&&... rest) {
    return launch<Name>(space, {}, first, rest...);
  }
  // @clause{queue-shortcut-dependencies}
  template <class Name = detail::unnamed_kernel, class... Rest>
  event parallel_for(detail::located_nd_range<2> space, detail::event_span after, Rest&&... rest) {
    return launch<Name>(space, after, rest...);
  }
  template <class Name = detail::unnamed_kernel, detail::reduction_or_function First, class... Rest>
  event parallel_for(detail::located_nd_range<2> space, First&& first, Rest&&... rest) {
    return launch<Name>(space, {}, first, rest...);
  }
  // @clause{queue-shortcut-dependencies}
  template <class Name = detail::unnamed_kernel, class... Rest>
  event parallel_for(detail::located_nd_range<3> space, detail::event_span after, Rest&&... rest) {
    return launch<Name>(space, after, rest...);
  }
  template <class Name = detail::unnamed_kernel, detail::reduction_or_function First, class... Rest>
  event parallel_for(detail::located_nd_range<3> space, First&& first, Rest&&... rest) {
    return launch<Name>(space, {}, first, rest...);
  }
  // @clause{queue-shortcut-dependencies}
  template <class Name, int D, class... Rest>
  event parallel_for(std::type_identity_t<detail::converted_nd_range<D>> space,
                     detail::event_span after, Rest&&... rest) {
    return launch<Name>(space, after, rest...);
  }
  template <class Name, int D, detail::reduction_or_function First, class... Rest>
  event parallel_for(std::type_identity_t<detail::converted_nd_range<D>> space, First&& first,
                     Rest&&... rest) {
    return launch<Name>(space, {}, first, rest...);
  }

  /// Submits `handler::memcpy`.
  /// @clause{queue-shortcut-command} @clause{queue-shortcut-dependencies}
  event memcpy(void* to, const void* from, std::size_t bytes, detail::event_span after = {},
               detail::call_site where = detail::call_site::here());
  event memset(void* to, int value, std::size_t bytes, detail::event_span after = {},
               detail::call_site where = detail::call_site::here());
  event prefetch(const void* memory, std::size_t bytes, detail::event_span after = {},
                 detail::call_site where = detail::call_site::here());
  event mem_advise(const void* memory, std::size_t bytes, int advice, detail::event_span after = {},
                   detail::call_site where = detail::call_site::here());

  template <class T>
  event copy(const T* from, T* to, std::size_t count, detail::event_span after = {},
             detail::call_site where = detail::call_site::here()) {
    detail::expect_copyable<T>();
    // @clause{queue-shortcut-command} @clause{queue-shortcut-dependencies}
    return memcpy(to, from, detail::checked_bytes({1, 1, count}, sizeof(T)), after, where);
  }
  template <class T>
  event fill(void* to, const T& pattern, std::size_t count, detail::event_span after = {},
             detail::call_site where = detail::call_site::here()) {
    // @clause{queue-shortcut-command} @clause{queue-shortcut-dependencies}
    return submit_after(after, where, [&](handler& group) { group.fill(to, pattern, count); });
  }

  /// @clause{device-global-copy}
  template <class T, class Properties>
  event memcpy(detail::global_variable<T, Properties>& to, const void* from,
               std::size_t count = sizeof(T), std::size_t first = 0, detail::event_span after = {},
               detail::call_site where = detail::call_site::here()) {
    return submit_after(after, where,
                        [&](handler& group) { group.memcpy(to, from, count, first); });
  }
  template <class T, class Properties>
  event memcpy(void* to, const detail::global_variable<T, Properties>& from,
               std::size_t count = sizeof(T), std::size_t first = 0, detail::event_span after = {},
               detail::call_site where = detail::call_site::here()) {
    return submit_after(after, where,
                        [&](handler& group) { group.memcpy(to, from, count, first); });
  }
  // @clause{device-global-copy}
  template <class T, class Properties>
  event copy(const std::remove_all_extents_t<T>* from, detail::global_variable<T, Properties>& to,
             std::size_t count = detail::elements_in<T>, std::size_t first = 0,
             detail::event_span after = {}, detail::call_site where = detail::call_site::here()) {
    return submit_after(after, where, [&](handler& group) { group.copy(from, to, count, first); });
  }
  template <class T, class Properties>
  event copy(const detail::global_variable<T, Properties>& from,
             std::remove_const_t<std::remove_all_extents_t<T>>* to,
             std::size_t count = detail::elements_in<T>, std::size_t first = 0,
             detail::event_span after = {}, detail::call_site where = detail::call_site::here()) {
    return submit_after(after, where, [&](handler& group) { group.copy(from, to, count, first); });
  }

  /// One operand or both are placeholder accessors.
  /// @clause{queue-shortcut-placeholders}
  template <std::move_constructible From, std::move_constructible To>
  event copy(From from, To to, detail::call_site where = detail::call_site::here()) {
    return submit(
        [&](handler& group) {
          if constexpr (requires { group.require(from); }) group.require(from);
          if constexpr (requires { group.require(to); }) group.require(to);
          group.copy(from, to);
        },
        where);
  }
  // @clause{queue-shortcut-placeholders}
  template <class T, int D, access_mode Mode, target Target, access::placeholder P>
  event fill(accessor<T, D, Mode, Target, P> to, const std::type_identity_t<T>& value,
             detail::call_site where = detail::call_site::here()) {
    return submit(
        [&](handler& group) {
          group.require(to);
          group.fill(to, value);
        },
        where);
  }
  // @clause{queue-shortcut-placeholders}
  template <class T, int D, access_mode Mode, target Target, access::placeholder P>
  event update_host(accessor<T, D, Mode, Target, P> subject,
                    detail::call_site where = detail::call_site::here()) {
    return submit(
        [&](handler& group) {
          group.require(subject);
          group.update_host(subject);
        },
        where);
  }
  /// @}

private:
  friend detail::handle_access;
  friend with_properties;
  using handle::handle;

  event submit_erased(void* function, void (*call)(void* function, handler& group),
                      detail::call_site where);
  /// For programs that were built before submissions had a source line.
  event submit_erased(void* function, void (*call)(void* function, handler& group));

  // @clause{queue-shortcut-command} @clause{queue-shortcut-dependencies}
  event submit_after(detail::event_span after, detail::call_site where, const auto& add_command) {
    return submit(
        [&](handler& group) {
          group.depends_on(after);
          add_command(group);
          REFSYCL_EXPECT(!uses_placeholder(group), clause{"queue-shortcut-no-accessors"},
                         "a kernel that is submitted through a shortcut captures an accessor");
        },
        where);
  }

  // @clause{queue-shortcut-dependencies}
  template <class Name, class Located, class... Rest>
  event launch(const Located& space, detail::event_span after, Rest&... rest) {
    return submit_after(after, space.where,
                        [&](handler& group) { group.parallel_for<Name>(space.items, rest...); });
  }

  /// Whether the group's command uses a placeholder that was not required.
  /// @clause{queue-shortcut-no-accessors}
  static bool uses_placeholder(handler& group);

  const property_list& properties() const noexcept;
};

namespace info::queue {

// @clause{queue-info}
struct context {
  using return_type = sycl::context;
  static return_type query(const sycl::queue& subject) { return subject.get_context(); }
};

// @clause{queue-info}
struct device {
  using return_type = sycl::device;
  static return_type query(const sycl::queue& subject) { return subject.get_device(); }
};

} // namespace info::queue
} // namespace sycl

template <>
struct std::hash<sycl::queue> : sycl::detail::identity_hash<sycl::queue> {};
