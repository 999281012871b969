#pragma once

#include <sycl/buffer_allocator.hpp>
#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/memory/accessor_fwd.hpp>
#include <sycl/detail/memory/buffer_core.hpp>
#include <sycl/device_copyable.hpp>
#include <sycl/id.hpp>
#include <sycl/range.hpp>

#include <memory>
#include <vector>

namespace sycl {

class handler;

namespace detail {

// @clause{buffer-from-container} @clause{buffer-from-const-container}
template <class Container, class T>
concept container_of = requires(Container& container) {
  { std::data(container) } -> std::convertible_to<const T*>;
  std::size(container);
};

template <class Iterator>
concept legacy_iterator = requires { typename std::iterator_traits<Iterator>::iterator_category; };

template <class Allocator, class T>
using rebound = typename std::allocator_traits<Allocator>::template rebind_alloc<T>;

template <class Allocator>
concept allocator_like = requires(Allocator allocator) { allocator.allocate(std::size_t{}); };

// @clause{buffer-get-access-targets}
template <target Target>
concept command_target =
    Target == target::device || Target == target::host_task || Target == target::constant_buffer;

} // namespace detail

/// An array of one to three dimensions that the runtime moves to wherever an accessor needs it.
///
/// Destroying the last copy writes the contents back, if they were written and have a destination,
/// and waits for the commands that use the program's memory. Otherwise it does not block.
/// @clause{buffer-across-contexts} @clause{buffer-destructor-waits}
/// @clause{buffer-outlived-by-commands} @clause{buffer-static-lifetime}
/// @clause{buffer-const-elements} @clause{buffer-deduction}
/// @clause{buffer-class} @clause{buffer-element-copyable} @clause{buffer-constructor-options}
/// @clause{buffer-last-handle} @clause{buffer-destruction-error}
/// @clause{buffer-destruction-error-queue} @clause{buffer-destructor-returns-early}
/// @clause{buffer-allocator-outlives} @clause{buffer-const-host-copy}
/// @clause{buffer-allocation-error}
template <class T, int Dimensions = 1, class AllocatorT = buffer_allocator<std::remove_const_t<T>>>
class buffer : public detail::with_properties<buffer<T, Dimensions, AllocatorT>> {
  using element = std::remove_const_t<T>;
  // Not deduced, or a property in the allocator's position would be taken for one.
  using allocator_parameter = std::type_identity_t<AllocatorT>;
  // @clause{buffer-reinterpret-const}
  // @clause{buffer-reinterpret}
  template <class U, int D>
  using reinterpreted = buffer<U, D, detail::rebound<AllocatorT, std::remove_const_t<U>>>;

public:
  using value_type = T;
  using reference = value_type&;
  // @clause{buffer-class}
  using const_reference = const value_type&;
  using allocator_type = AllocatorT;

  /// A buffer whose contents are indeterminate.
  /// @clause{buffer-zero-size} @clause{size-overflow} @clause{buffer-uninitialized-read}
  /// @clause{buffer-from-range} @clause{buffer-element-lifetime}
  buffer(const range<Dimensions>& extents, AllocatorT allocator,
         const property_list& properties = {})
      : buffer(initial_data{}, extents, allocator, properties) {}
  // @clause{buffer-constructor-options}
  buffer(const range<Dimensions>& extents, const property_list& properties = {})
      : buffer(extents, AllocatorT{}, properties) {}

  /// A buffer that has the use of the program's memory while it lives, and writes back to it.
  /// @clause{buffer-initial-host-data} @clause{buffer-write-back}
  /// @clause{buffer-host-data-exclusive}
  /// @clause{buffer-host-data-size} @clause{buffer-host-data-unspecified}
  /// @clause{buffer-const-elements}
  buffer(element* data, const range<Dimensions>& extents, AllocatorT allocator,
         const property_list& properties = {})
      : buffer(initial_data{data, !std::is_const_v<T>, {}}, extents, allocator, properties) {}
  buffer(element* data, const range<Dimensions>& extents, const property_list& properties = {})
      : buffer(data, extents, AllocatorT{}, properties) {}

  /// A buffer that starts from the program's memory, and never writes to it.
  /// @clause{buffer-const-host-data}
  /// @clause{buffer-const-host-data-host-write}
  template <class = void>
  buffer(const T* data, const range<Dimensions>& extents, allocator_parameter allocator,
         const property_list& properties = {})
      : buffer(initial_data{data, false, {}}, extents, allocator, properties) {}
  template <class = void>
  buffer(const T* data, const range<Dimensions>& extents, const property_list& properties = {})
      : buffer(data, extents, AllocatorT{}, properties) {}

  /// The same as a buffer from the container's `data()` and `size()`.
  /// @clause{buffer-from-container}
  /// @clause{buffer-from-const-container}
  template <detail::container_of<T> Container>
    requires(Dimensions == 1)
  buffer(Container& container, AllocatorT allocator, const property_list& properties = {})
      : buffer(std::data(container), range<1>{std::size(container)}, allocator, properties) {}
  template <detail::container_of<T> Container>
    requires(Dimensions == 1)
  buffer(Container& container, const property_list& properties = {})
      : buffer(container, AllocatorT{}, properties) {}

  /// A buffer that shares the memory, and writes back if the program still has a share by then.
  /// @clause{buffer-shared-ptr-write-back} @clause{buffer-shared-ptr-ownership}
  /// @clause{buffer-unique-ptr}
  buffer(const std::shared_ptr<T>& data, const range<Dimensions>& extents,
         allocator_parameter allocator, const property_list& properties = {})
      : buffer(initial_data{data.get(), !std::is_const_v<T>, data}, extents, allocator,
               properties) {}
  buffer(const std::shared_ptr<T>& data, const range<Dimensions>& extents,
         const property_list& properties = {})
      : buffer(data, extents, AllocatorT{}, properties) {}
  buffer(const std::shared_ptr<T[]>& data, const range<Dimensions>& extents,
         allocator_parameter allocator, const property_list& properties = {})
      : buffer(std::shared_ptr<T>{data, data.get()}, extents, allocator, properties) {}
  buffer(const std::shared_ptr<T[]>& data, const range<Dimensions>& extents,
         const property_list& properties = {})
      : buffer(data, extents, AllocatorT{}, properties) {}

  /// A buffer with a copy of a sequence, which it does not write back.
  /// @clause{buffer-from-iterators}
  template <detail::legacy_iterator Iterator>
    requires(Dimensions == 1)
  buffer(Iterator first, Iterator last, AllocatorT allocator, const property_list& properties = {})
      : buffer(collect(first, last, allocator), allocator, properties) {}
  template <detail::legacy_iterator Iterator>
    requires(Dimensions == 1)
  buffer(Iterator first, Iterator last, const property_list& properties = {})
      : buffer(first, last, AllocatorT{}, properties) {}

  /// A sub-buffer. Throws `errc::invalid` if `parent` is one itself, or if the part is not
  /// contiguous or not inside it.
  /// @clause{sub-buffer-aliases-parent} @clause{sub-buffer-order} @clause{sub-buffer-nested}
  /// @clause{sub-buffer-bounds} @clause{sub-buffer-contiguous} @clause{sub-buffer-alignment}
  /// @clause{sub-buffer-keeps-parent}
  /// @clause{sub-buffer-secondary-queue} @clause{sub-buffer-alignment-host}
  /// @clause{range-sum-does-not-wrap}
  buffer(buffer& parent, const id<Dimensions>& origin, const range<Dimensions>& extents)
      : core_(detail::make_sub_buffer_core(
            parent.core_, {padded(parent.range_), detail::pad_to_three<Dimensions>(origin, 0),
                           padded(extents), sizeof(T)})),
        range_(extents), allocator_(parent.allocator_) {}

  /// The extents with which the buffer was constructed.
  /// @clause{buffer-extent}
  range<Dimensions> get_range() const { return range_; }
  std::size_t size() const noexcept { return range_.size(); }
  // @clause{buffer-extent}
  std::size_t byte_size() const noexcept { return size() * sizeof(T); }
  /// Deprecated: use `size`.
  std::size_t get_count() const { return size(); }
  /// Deprecated: use `byte_size`.
  std::size_t get_size() const { return byte_size(); }
  /// The allocator of the buffer's host memory.
  /// @clause{buffer-allocator}
  AllocatorT get_allocator() const { return allocator_; }
  bool is_sub_buffer() const { return detail::is_sub_buffer(*core_); }

  /// An accessor for a command, to all of the buffer or to a part.
  /// @clause{buffer-get-access}
  /// @clause{buffer-get-access-targets} @clause{buffer-get-access-const}
  template <access_mode Mode = detail::default_access_mode<T>, target Target = target::device>
    requires detail::command_target<Target>
  accessor<T, Dimensions, Mode, Target> get_access(handler& group) {
    return {*this, group};
  }
  template <access_mode Mode = detail::default_access_mode<T>, target Target = target::device>
    requires detail::command_target<Target>
  accessor<T, Dimensions, Mode, Target> get_access(handler& group, range<Dimensions> extents,
                                                   id<Dimensions> offset = {}) {
    // @clause{buffer-get-access}
    return {*this, group, extents, offset};
  }

  /// Deprecated: use `get_host_access`.
  /// @clause{buffer-get-access-deprecated}
  template <access_mode Mode>
  accessor<T, Dimensions, Mode, target::host_buffer> get_access() {
    return accessor<T, Dimensions, Mode, target::host_buffer>(*this);
  }
  template <access_mode Mode>
  accessor<T, Dimensions, Mode, target::host_buffer> get_access(range<Dimensions> extents,
                                                                id<Dimensions> offset = {}) {
    // @clause{buffer-get-access-deprecated}
    return {*this, extents, offset};
  }

  /// The accessor that this buffer and the arguments construct. Defined with the accessors.
  template <class... Arguments>
  auto get_access(Arguments&&... arguments);
  template <class... Arguments>
  auto get_host_access(Arguments&&... arguments);

  /// Sends the write-back to an output iterator or a `std::weak_ptr`, or cancels it for null.
  /// @clause{buffer-final-data} @clause{buffer-final-data-needs-write}
  /// @clause{buffer-final-data-weak} @clause{buffer-final-data-null}
  template <class Destination = std::nullptr_t>
  void set_final_data(Destination destination = nullptr) {
    // @clause{buffer-final-data-room}
    REFSYCL_CHECK(final_destination(core_.get(), destination, size()));
    detail::set_final_data(*core_, writer_to(std::move(destination), size()));
  }

  /// Forces or cancels the write-back, if it has a destination.
  /// @clause{buffer-set-write-back}
  /// @clause{buffer-write-back-forced}
  void set_write_back(bool flag = true) { detail::set_write_back(*core_, flag); }

  /// This buffer's bytes as other elements. Throws `errc::invalid` if the sizes differ.
  /// @clause{buffer-reinterpret} @clause{buffer-reinterpret-size} @clause{sub-buffer-reinterpret}
  /// @clause{buffer-reinterpret-is-copy} @clause{buffer-reinterpret-const}
  template <class U, int NewDimensions>
  reinterpreted<U, NewDimensions> reinterpret(range<NewDimensions> extents) const {
    detail::check_reinterpretation(*core_, detail::pad_to_three<NewDimensions>(extents, 1),
                                   sizeof(U));
    using result = reinterpreted<U, NewDimensions>;
    return result{detail::from_core_t{}, core_, extents,
                  typename result::allocator_type(allocator_)};
  }
  /// The same, with the range that the bytes imply.
  /// @clause{buffer-reinterpret-deduced-range}
  template <class U, int NewDimensions = Dimensions>
    requires(NewDimensions == 1 || (NewDimensions == Dimensions && sizeof(U) == sizeof(T)))
  reinterpreted<U, NewDimensions> reinterpret() const {
    if constexpr (NewDimensions == 1)
      return reinterpret<U, 1>(range<1>{byte_size() / sizeof(U)});
    else
      return reinterpret<U, Dimensions>(range_);
  }

  friend bool operator==(const buffer& lhs, const buffer& rhs) { return lhs.core_ == rhs.core_; }
  friend bool operator!=(const buffer& lhs, const buffer& rhs) { return !(lhs == rhs); }

private:
  template <class, int, class>
  friend class buffer;
  friend detail::handle_access;
  friend detail::with_properties<buffer>;

  struct initial_data {
    const void* address;
    bool writable;
    std::shared_ptr<const void> owner;
  };

  /// One element, so that a vector of `bool` is an array too.
  struct slot {
    element value;
  };
  using sequence = std::vector<slot, detail::rebound<AllocatorT, slot>>;

  buffer(detail::from_core_t /*tag*/, detail::buffer_ptr core, const range<Dimensions>& extents,
         AllocatorT allocator)
      : core_(std::move(core)), range_(extents), allocator_(std::move(allocator)) {}

  template <std::same_as<sequence> Sequence>
  buffer(const std::shared_ptr<Sequence>& copy, const AllocatorT& allocator,
         const property_list& properties)
      : buffer(initial_data{copy->data(), true, copy}, range<1>{copy->size()}, allocator,
               properties) {}

  template <std::same_as<initial_data> Initial>
  buffer(Initial initial, const range<Dimensions>& extents, const AllocatorT& allocator,
         const property_list& properties)
      : range_(extents), allocator_(allocator) {
    REFSYCL_EXPECT(is_device_copyable_v<element>, clause{"buffer-element-copyable"},
                   "the element type of a buffer is not device copyable");
    detail::buffer_source source;
    source.bytes = detail::checked_bytes(padded(extents), sizeof(T));
    source.alignment = alignof(T);
    // @clause{image-allocator} @clause{buffer-allocator}
    source.allocate = allocation_of(size(), allocator);
    source.has_default_allocator = std::is_same_v<AllocatorT, buffer_allocator<element>>;
    source.properties = properties;
    source.initial = initial.address;
    source.writable = initial.writable;
    source.initial_owner = std::move(initial.owner);
    core_ = detail::make_buffer_core(std::move(source));
  }

  static detail::index3 padded(const range<Dimensions>& extents) {
    return detail::pad_to_three<Dimensions>(extents, 1);
  }

  static std::function<std::shared_ptr<void>()> allocation_of(std::size_t count,
                                                              AllocatorT allocator) {
    using unit = typename std::allocator_traits<AllocatorT>::value_type;
    // @clause{buffer-allocator}
    const std::size_t units = (count * sizeof(T) + sizeof(unit) - 1) / sizeof(unit);
    // @clause{buffer-allocator-outlives}
    // @clause{buffer-allocator}
    return [units, allocator]() mutable -> std::shared_ptr<void> {
      // @clause{buffer-element-lifetime}
      unit* const memory = allocator.allocate(units);
      // @clause{buffer-allocation-failure}
      if (memory == nullptr) return nullptr;
      return {static_cast<void*>(memory), [units, allocator](void* unused) mutable {
                allocator.deallocate(static_cast<unit*>(unused), units);
              }};
    };
  }

  // @clause{buffer-from-iterators}
  template <class Iterator>
  static std::shared_ptr<sequence> collect(Iterator first, Iterator last,
                                           const AllocatorT& allocator) {
    auto copy = std::make_shared<sequence>(typename sequence::allocator_type(allocator));
    if constexpr (std::forward_iterator<Iterator>) copy->reserve(std::distance(first, last));
    for (; first != last; ++first) copy->push_back(slot{static_cast<element>(*first)});
    return copy;
  }

  template <class Destination>
  static detail::final_data writer_to(Destination destination, std::size_t count) {
    if constexpr (std::is_null_pointer_v<Destination>) {
      return nullptr;
    } else if constexpr (requires { destination.lock(); }) {
      return [destination, count](const void* contents) {
        // @clause{buffer-final-data-weak}
        if (const auto alive = destination.lock()) writer_to(alive.get(), count)(contents);
      };
    } else if constexpr (requires { typename Destination::weak_type; }) {
      return writer_to(typename Destination::weak_type{destination}, count);
    } else {
      if constexpr (std::is_pointer_v<Destination>)
        // @clause{buffer-final-data-null}
        // @clause{buffer-final-data}
        if (destination == nullptr) return nullptr;
      return [destination, count](const void* contents) mutable {
        const auto* const elements = static_cast<const element*>(contents);
        // @clause{buffer-final-data}
        for (std::size_t i = 0; i < count; ++i, (void)++destination) *destination = elements[i];
      };
    }
  }

  const property_list& properties() const noexcept { return detail::properties_of_buffer(*core_); }
  const void* identity() const noexcept { return core_.get(); }

  // @clause{buffer-last-handle} @clause{buffer-class}
  detail::buffer_ptr core_;
  range<Dimensions> range_;
  [[no_unique_address]] AllocatorT allocator_;
};

template <detail::legacy_iterator Iterator, detail::allocator_like AllocatorT>
buffer(Iterator, Iterator, AllocatorT, const property_list& = {})
    -> buffer<typename std::iterator_traits<Iterator>::value_type, 1, AllocatorT>;

// @clause{buffer-deduction}
template <detail::legacy_iterator Iterator>
buffer(Iterator, Iterator, const property_list& = {})
    -> buffer<typename std::iterator_traits<Iterator>::value_type, 1>;

template <class T, int Dimensions, detail::allocator_like AllocatorT>
buffer(const T*, const range<Dimensions>&, AllocatorT, const property_list& = {})
    -> buffer<T, Dimensions, AllocatorT>;

// @clause{buffer-deduction}
template <class T, int Dimensions>
buffer(const T*, const range<Dimensions>&, const property_list& = {}) -> buffer<T, Dimensions>;

template <class Container, detail::allocator_like AllocatorT>
buffer(Container&, AllocatorT, const property_list& = {})
    -> buffer<typename Container::value_type, 1, AllocatorT>;

// @clause{buffer-deduction}
template <class Container>
  requires detail::container_of<Container, typename Container::value_type>
buffer(Container&, const property_list& = {}) -> buffer<typename Container::value_type, 1>;

} // namespace sycl

template <class T, int Dimensions, class AllocatorT>
struct std::hash<sycl::buffer<T, Dimensions, AllocatorT>>
    : sycl::detail::identity_hash<sycl::buffer<T, Dimensions, AllocatorT>> {};
