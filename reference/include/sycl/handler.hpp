#pragma once

#include <sycl/accessor.hpp>
#include <sycl/detail/launch/invoke.hpp>
#include <sycl/detail/runtime/explicit_arguments.hpp>
#include <sycl/device_copyable.hpp>
#include <sycl/event.hpp>
#include <sycl/ext/oneapi/device_global/device_global.hpp>
#include <sycl/interop_handle.hpp>
#include <sycl/kernel.hpp>
#include <sycl/specialization_id.hpp>

namespace sycl {

class handler;
class queue;

namespace detail {

/// The command group that a handler fills in.
command_group& group_of(handler& owner) noexcept;

/// What may follow the range in `parallel_for`: reductions, then the kernel's function object.
/// @clause{parallel-for-offset-no-reductions}
template <class First>
concept reduction_or_function = !std::is_same_v<std::remove_cvref_t<First>, kernel> &&
                                !std::is_convertible_v<First, event_span> &&
                                !std::is_same_v<std::remove_cvref_t<First>, id<1>> &&
                                !std::is_same_v<std::remove_cvref_t<First>, id<2>> &&
                                !std::is_same_v<std::remove_cvref_t<First>, id<3>>;

/// Notes the element type of a pointer in a copy or a fill.
template <class T>
[[gnu::always_inline]] inline void expect_copyable() {
  REFSYCL_EXPECT(std::is_void_v<T> || is_device_copyable_v<T>, clause{"memory-operation-copyable"},
                 "a memory operation is given a type that is not device copyable");
}

/// @clause{copy-accessor-modes} @clause{copy-accessor-refused}
template <access_mode Mode, target Target>
concept copy_source = (Target == target::device || Target == target::constant_buffer) &&
                      (Mode == access_mode::read || Mode == access_mode::read_write);

// @clause{copy-accessor-modes} @clause{copy-accessor-refused}
template <access_mode Mode, target Target>
concept copy_destination =
    Target == target::device && Mode != access_mode::read && Mode != access_mode::atomic;

} // namespace detail

/// Collects the requirements and the one command of a command group.
///
/// A handler exists only during the call of a command group function, and only refers to the
/// contents that `queue::submit` owns. A second command throws `errc::invalid`.
/// @clause{handler-not-constructible} @clause{handler-not-copyable} @clause{handler-one-command}
/// @clause{handler-command-owns-arguments} @clause{handler-used-after-submit}
class handler {
public:
  // @clause{handler-not-constructible}
  handler() = delete;
  // @clause{handler-not-copyable}
  handler(const handler&) = delete;
  handler(handler&&) = delete;
  // @clause{handler-not-copyable}
  handler& operator=(const handler&) = delete;
  handler& operator=(handler&&) = delete;

  /// Binds a placeholder accessor, empty or not. Does nothing for any other accessor, or again.
  /// @clause{require-placeholder} @clause{require-empty-accessor} @clause{require-default-accessor}
  /// @clause{require-non-placeholder} @clause{require-repeated}
  /// @clause{require-same-as-construction} @clause{require-zero-range-orders}
  /// @clause{require-signature} @clause{require-after-command} @clause{require-missing-throws}
  /// @clause{require-outlives-buffer} @clause{require-after-buffer}
  template <class T, int D, access_mode Mode, target Target, access::placeholder P>
  void require(accessor<T, D, Mode, Target, P> subject) {
    require(operand(subject).link);
  }

  /// Has the command wait for an event, or for several.
  /// @clause{handler-depends-on} @clause{handler-depends-on-any-context}
  void depends_on(detail::event_span events);

  /// Gives an argument to the kernel of `make_kernel` that this command group runs.
  /// @clause{opencl-set-arg} @clause{opencl-argument-index}
  template <class T>
  void set_arg(int index, T&& argument) {
    detail::set_argument(group_, index, argument);
  }

  /// Calls `set_arg` with each argument and its position. @clause{set-args}
  template <class... Ts>
  void set_args(Ts&&... arguments) {
    [[maybe_unused]] int index = 0;
    (set_arg(index++, arguments), ...);
  }

  /// Runs one work-item. @clause{launch-function-object} @clause{kernel-name-optional}
  template <class Name = detail::unnamed_kernel, class Function>
  void single_task(const Function& function) {
    detail::submit_single_task<Name>(begin_command(), function);
  }

  /// Runs one work-item for each index of a range. `rest` is any reductions, then the function.
  /// @{
  template <class Name = detail::unnamed_kernel, detail::reduction_or_function First, class... Rest>
  void parallel_for(range<1> items, First&& first, Rest&&... rest) {
    detail::submit_parallel_for<Name>(begin_command(), items, first, rest...);
  }
  // @clause{parallel-for-shorthand}
  template <class Name = detail::unnamed_kernel, detail::reduction_or_function First, class... Rest>
  void parallel_for(range<2> items, First&& first, Rest&&... rest) {
    detail::submit_parallel_for<Name>(begin_command(), items, first, rest...);
  }
  template <class Name = detail::unnamed_kernel, detail::reduction_or_function First, class... Rest>
  void parallel_for(range<3> items, First&& first, Rest&&... rest) {
    detail::submit_parallel_for<Name>(begin_command(), items, first, rest...);
  }
  /// @}

  /// Runs work-groups. Throws `errc::nd_range` if they do not divide the range or are too large.
  template <class Name = detail::unnamed_kernel, int D, detail::reduction_or_function First,
            class... Rest>
  void parallel_for(nd_range<D> items, First&& first, Rest&&... rest) {
    detail::submit_parallel_for<Name>(begin_command(), items, first, rest...);
  }

  /// Deprecated: add the offset in the kernel.
  /// @clause{parallel-for-offset-no-reductions} @clause{parallel-for-offset}
  template <class Name = detail::unnamed_kernel, class Function, int D>
  void parallel_for(range<D> items, id<D> offset, const Function& function) {
    detail::submit_parallel_for<Name>(begin_command(), items, offset, function);
  }

  /// Deprecated: runs a function once for each work-group.
  /// @{
  template <class Name = detail::unnamed_kernel, class Function, int D>
  void parallel_for_work_group(range<D> groups, const Function& function) {
    detail::submit_parallel_for_work_group<Name>(begin_command(), groups, function);
  }
  template <class Name = detail::unnamed_kernel, class Function, int D>
  void parallel_for_work_group(range<D> groups, range<D> group_size, const Function& function) {
    detail::submit_parallel_for_work_group<Name>(begin_command(), groups, group_size, function);
  }
  /// @}

  /// Runs a kernel that came from a back end, with the arguments given to `set_arg`.
  /// @clause{kernel-object-not-invocable}
  /// @clause{kernel-object-launch} @clause{kernel-object-own-bundle}
  /// @{
  void single_task(const kernel& native) { launch(native, detail::kernel_form::single_task, {}); }
  template <int D>
  void parallel_for(range<D> items, const kernel& native) {
    launch(native, detail::kernel_form::range, {D, detail::to_extent(items)});
  }
  /// @clause{dialect-kernel-object-count}
  template <std::integral Count>
  REFSYCL_DIALECT(clause{"dialect-kernel-object-count"})
  void parallel_for(Count items, const kernel& native) {
    parallel_for(range<1>(items), native);
  }
  template <int D>
  void parallel_for(nd_range<D> items, const kernel& native) {
    launch(native, detail::kernel_form::nd_range, detail::launch_shape_of(items));
  }
  /// @}

  /// Has the kernel come from a bundle, with that bundle's specialization constants.
  /// @clause{use-bundle-runs}
  void use_kernel_bundle(const kernel_bundle<bundle_state::executable>& executable);

  /// The value that a specialization constant has for this command group's kernel.
  /// @clause{specialization-handler-set-get} @clause{specialization-per-command-group}
  /// @{
  template <auto& SpecName>
  void set_specialization_constant(detail::specialization_type<SpecName> value) {
    set_constant(detail::specialization<SpecName>::with(value));
  }
  template <auto& SpecName>
  detail::specialization_type<SpecName> get_specialization_constant() const {
    return detail::specialization<SpecName>::or_default(find_constant(&SpecName).get());
  }
  /// @}

  /// Calls a function on the host, with an `interop_handle` if it takes one. What it throws becomes
  /// an asynchronous error.
  /// @clause{host-task-runs-once} @clause{host-task-argument} @clause{host-task-move-only}
  /// @clause{host-task-completes-on-return} @clause{host-task-exception}
  /// @clause{host-task-accessor} @clause{host-task-ordered} @clause{host-task-failed-dependents}
  /// @clause{host-task-image-accessor} @clause{host-task-device-requirement}
  template <class Function>
  void host_task(Function&& function) {
    // Shared, since std::function cannot hold what is only movable.
    // @clause{handler-command-owns-arguments}
    std::shared_ptr<void> stored = detail::share(std::forward<Function>(function));
    using task = std::decay_t<Function>;
    if constexpr (std::is_invocable_v<task&, interop_handle>)
      set_host_action(std::move(stored), [](void* self, const interop_handle& handle) {
        (*static_cast<task*>(self))(interop_handle{handle});
      });
    else
      set_host_action(std::move(stored), [](void* self) { (*static_cast<task*>(self))(); });
  }

  /// Copies between host memory and USM, in any direction.
  /// @clause{memcpy-bytes} @clause{copy-elements} @clause{memory-operation-reads-late}
  /// @clause{memory-operation-zero-size} @clause{memory-operation-null}
  /// @{
  void memcpy(void* to, const void* from, std::size_t bytes);
  template <class T>
  void copy(const T* from, T* to, std::size_t count) {
    // @clause{memory-operation-copyable}
    detail::expect_copyable<T>();
    // @clause{copy-elements}
    memcpy(to, from, detail::checked_bytes({1, 1, count}, sizeof(T)));
  }
  /// @}

  /// Copies to or from the instance that the queue's device has of a variable. `first` and `count`
  /// are in bytes for `memcpy`, and in elements for `copy`. Throws `errc::invalid` if they reach
  /// past its end. @clause{device-global-copy} @clause{device-global-copy-bounds}
  /// @{
  template <class T, class Properties>
  void memcpy(detail::global_variable<T, Properties>& to, const void* from,
              std::size_t count = sizeof(T), std::size_t first = 0) {
    memcpy(variable_bytes(detail::describe(to), first, count), from, count);
  }
  template <class T, class Properties>
  void memcpy(void* to, const detail::global_variable<T, Properties>& from,
              std::size_t count = sizeof(T), std::size_t first = 0) {
    memcpy(to, variable_bytes(detail::describe(from), first, count), count);
  }
  template <class T, class Properties, class Element = std::remove_all_extents_t<T>>
  void copy(const std::type_identity_t<Element>* from, detail::global_variable<T, Properties>& to,
            std::size_t count = detail::elements_in<T>, std::size_t first = 0) {
    memcpy(to, from, detail::checked_bytes({1, 1, count}, sizeof(Element)),
           detail::checked_bytes({1, 1, first}, sizeof(Element)));
  }
  template <class T, class Properties, class Element = std::remove_all_extents_t<T>>
  void copy(const detail::global_variable<T, Properties>& from, std::remove_const_t<Element>* to,
            std::size_t count = detail::elements_in<T>, std::size_t first = 0) {
    memcpy(to, from, detail::checked_bytes({1, 1, count}, sizeof(Element)),
           detail::checked_bytes({1, 1, first}, sizeof(Element)));
  }
  /// @}

  /// Fills USM with a byte, or with `count` copies of a pattern.
  /// @clause{memset-bytes} @clause{fill-pattern} @clause{fill-copies-pattern}
  /// @{
  void memset(void* to, int value, std::size_t bytes);
  template <class T>
  void fill(void* to, const T& pattern, std::size_t count) {
    // @clause{memory-operation-copyable}
    detail::expect_copyable<T>();
    detail::add_fill(begin_command(), to, std::addressof(pattern), sizeof(T), count);
  }
  /// @}

  /// Hints about USM. They are commands that order others, and move no data.
  /// @clause{memory-hints} @clause{memory-hints-ignored}
  /// @{
  void prefetch(const void* memory, std::size_t bytes);
  void mem_advise(const void* memory, std::size_t bytes, int advice);
  /// @}

  /// Copies an accessor's elements to contiguous memory.
  /// @clause{copy-accessor-to-host} @clause{copy-shared-ptr} @clause{copy-shared-ptr-alive}
  /// @clause{copy-accessor-latest}
  /// @{
  template <class T, int D, access_mode Mode, target Target, access::placeholder P, class U>
    requires detail::copy_source<Mode, Target>
  void copy(accessor<T, D, Mode, Target, P> from, U* to) {
    // @clause{memory-operation-copyable}
    detail::expect_copyable<U>();
    copy_out(operand(from), to);
  }
  // @clause{copy-shared-ptr}
  template <class T, int D, access_mode Mode, target Target, access::placeholder P, class U>
    requires detail::copy_source<Mode, Target>
  void copy(accessor<T, D, Mode, Target, P> from, std::shared_ptr<U> to) {
    copy(from, to.get());
    // @clause{copy-shared-ptr-alive}
    detail::keep_alive(group_, std::move(to));
  }
  /// @}

  /// Copies contiguous memory to an accessor's elements.
  /// @clause{copy-host-to-accessor} @clause{copy-shared-ptr}
  /// @{
  template <class U, class T, int D, access_mode Mode, target Target, access::placeholder P>
    requires detail::copy_destination<Mode, Target>
  void copy(const U* from, accessor<T, D, Mode, Target, P> to) {
    // @clause{memory-operation-copyable}
    detail::expect_copyable<U>();
    copy_in(from, operand(to));
  }
  // @clause{copy-shared-ptr}
  template <class U, class T, int D, access_mode Mode, target Target, access::placeholder P>
    requires detail::copy_destination<Mode, Target>
  void copy(std::shared_ptr<U> from, accessor<T, D, Mode, Target, P> to) {
    copy(from.get(), to);
    // @clause{copy-shared-ptr-alive}
    detail::keep_alive(group_, std::move(from));
  }
  /// @}

  /// Copies all the bytes of `from`. Throws `errc::invalid` if `to` has fewer.
  /// @clause{copy-accessor-to-accessor} @clause{copy-destination-too-small}
  /// @clause{copy-accessor-bytes}
  template <class T, int D, access_mode Mode, target Target, access::placeholder P, class U,
            int ToD, access_mode ToMode, target ToTarget, access::placeholder ToP>
    requires detail::copy_source<Mode, Target> && detail::copy_destination<ToMode, ToTarget>
  void copy(accessor<T, D, Mode, Target, P> from, accessor<U, ToD, ToMode, ToTarget, ToP> to) {
    copy_between(operand(from), operand(to));
  }

  /// Sets each of an accessor's elements to a value.
  /// @clause{fill-accessor}
  template <class T, int D, access_mode Mode, target Target, access::placeholder P>
    requires detail::copy_destination<Mode, Target>
  void fill(accessor<T, D, Mode, Target, P> to, const std::type_identity_t<T>& value) {
    fill_elements(operand(to), std::addressof(value));
  }

  /// Brings the host's copy of the accessor's buffer up to date.
  /// @clause{update-host} @clause{update-host-borrowed}
  template <class T, int D, access_mode Mode, target Target, access::placeholder P>
  void update_host(accessor<T, D, Mode, Target, P> subject) {
    update_host(operand(subject).link);
  }

  /// A command that follows all earlier commands of the queue, or only `events`, and that all later
  /// ones follow.
  /// @clause{enqueue-barrier-all} @clause{enqueue-barrier-events}
  /// @clause{enqueue-barrier-later-commands} @clause{enqueue-barrier-is-command}
  /// @{
  void ext_oneapi_barrier();
  void ext_oneapi_barrier(const std::vector<event>& events);
  /// @}

private:
  friend queue;
  friend detail::command_group& detail::group_of(handler& owner) noexcept;

  explicit handler(detail::command_group& group) : group_(group) {}

  static detail::accessor_operand operand(const auto& subject) {
    return detail::accessor_access::operand(subject);
  }

  detail::command_group& begin_command() {
    detail::begin_command(group_);
    return group_;
  }

  void require(const detail::accessor_link& link);
  void launch(const kernel& native, detail::kernel_form form, const detail::launch_shape& shape);
  void set_constant(detail::specialization_value given);
  std::shared_ptr<const void> find_constant(const void* id) const;
  interop_handle interop() const;
  void set_host_action(std::function<void()> action);
  void set_host_action(std::shared_ptr<void> task, void (*call)(void*));
  void set_host_action(std::shared_ptr<void> task, void (*call)(void*, const interop_handle&));
  void copy_out(const detail::accessor_operand& from, void* to);
  void copy_in(const void* from, const detail::accessor_operand& to);
  void copy_between(const detail::accessor_operand& from, const detail::accessor_operand& to);
  void fill_elements(const detail::accessor_operand& to, const void* value);
  void update_host(const detail::accessor_link& link);
  void* variable_bytes(const detail::device_variable& variable, std::size_t first,
                       std::size_t count);

  detail::command_group& group_;
};

} // namespace sycl
