#pragma once

#include <sycl/atomic.hpp>
#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/abi/local_memory.hpp>
#include <sycl/detail/memory/accessor_iterator.hpp>
#include <sycl/detail/memory/accessor_link.hpp>
#include <sycl/id.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl::detail {

/// An accessor of no dimensions is stored as one of a single element.
template <int Dimensions>
inline constexpr int rank_of = Dimensions == 0 ? 1 : Dimensions;

/// The runtime's way into an accessor.
struct accessor_access {
  template <class Accessor>
  static accessor_operand operand(const Accessor& subject) {
    return {subject.link_, subject.part()};
  }
};

/// Whether an accessor converts implicitly to one of another element type or mode.
/// @clause{accessor-conversions} @clause{host-accessor-conversions}
template <class From, access_mode FromMode, class To, access_mode ToMode>
concept converts_to_read_only =
    std::is_same_v<const From, const To> && ToMode == access_mode::read &&
    (FromMode == access_mode::read || FromMode == access_mode::read_write) &&
    !(std::is_same_v<From, To> && FromMode == ToMode);

/// The elements of any accessor: a box within an array, in global or in local memory.
/// @clause{accessor-read-only-reference} @clause{accessor-const-needs-read} @clause{accessor-sizes}
/// @clause{accessor-deprecated-sizes} @clause{accessor-iterators}
/// @clause{accessor-ranged-iterators} @clause{accessor-atomic-mode}
/// @clause{accessor-container} @clause{accessor-iterator-types}
/// @clause{accessor-deprecated-members} @clause{accessor-max-size}
template <class DataT, int Dimensions, access_mode Mode, access::address_space Space>
class accessor_base : public with_properties<accessor_base<DataT, Dimensions, Mode, Space>> {
  // @clause{accessor-dimensions}
  static_assert(Dimensions >= 0 && Dimensions <= 3, "an accessor has 0 to 3 dimensions");
  // @clause{accessor-const-needs-read}
  static_assert(!std::is_const_v<DataT> || Mode == access_mode::read,
                "an accessor with const elements must have access_mode::read");

protected:
  static constexpr int rank = rank_of<Dimensions>;
  static constexpr bool is_local = Space == access::address_space::local_space;
  static constexpr bool is_atomic = Mode == access_mode::atomic;
  // @clause{accessor-zero-dimensional} @clause{local-accessor-zero-dimensional}
  static constexpr bool is_assignable = Dimensions == 0 && !is_atomic && Mode != access_mode::read;

  // @clause{accessor-iterator-types}
  template <class T>
  using iterator_to = std::conditional_t<rank == 1 || is_local, T*, box_iterator<T, rank>>;

public:
  // @clause{accessor-read-only-reference} @clause{accessor-deprecated-members}
  // @clause{model-constant-memory}
  // @clause{accessor-constant-buffer}
  using value_type = std::conditional_t<Mode == access_mode::read, const DataT, DataT>;
  using reference = value_type&;
  using const_reference = const DataT&;
  using iterator = iterator_to<value_type>;
  // @clause{accessor-iterator-types}
  using const_iterator = iterator_to<const value_type>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;
  using difference_type = std::ptrdiff_t;
  using size_type = std::size_t;

private:
  using element = std::conditional_t<is_atomic, atomic<DataT, Space>, reference>;

  /// The result of `Given` subscripts, out of `Dimensions`.
  template <int Given>
  class partial_subscript {
  public:
    partial_subscript(const accessor_base& source, const id<rank>& index)
        : source_(source), index_(index) {}

    // @clause{accessor-subscript}
    decltype(auto) operator[](std::size_t next) const {
      id<rank> index = index_;
      index[Given] = next;
      if constexpr (Given + 1 == Dimensions)
        return source_.at(index);
      else
        return partial_subscript<Given + 1>{source_, index};
    }

  private:
    const accessor_base& source_;
    id<rank> index_;
  };

public:
  // @clause{accessor-sizes}
  size_type size() const noexcept { return count_.size(); }
  // @clause{accessor-sizes}
  size_type byte_size() const noexcept { return size() * sizeof(DataT); }
  // @clause{accessor-max-size}
  size_type max_size() const noexcept { return PTRDIFF_MAX / sizeof(DataT); }
  bool empty() const noexcept { return size() == 0; }
  /// Deprecated: use `byte_size`.
  /// @clause{accessor-deprecated-sizes}
  size_type get_size() const noexcept { return byte_size(); }
  /// Deprecated: use `size`.
  /// @clause{accessor-deprecated-sizes}
  size_type get_count() const noexcept { return size(); }

  range<rank> get_range() const
    requires(Dimensions > 0)
  {
    return count_;
  }
  id<rank> get_offset() const
    requires(Dimensions > 0 && !is_local)
  {
    return offset_;
  }

  /// The one element of an accessor of no dimensions.
  /// @clause{accessor-zero-dimensional} @clause{local-accessor-zero-dimensional}
  operator element() const
    requires(Dimensions == 0)
  {
    return at({});
  }

  /// The element at an index, which counts from the accessor's offset.
  /// @clause{accessor-subscript} @clause{accessor-ranged-index} @clause{accessor-out-of-bounds}
  /// @{
  element operator[](id<rank> index) const
    requires(Dimensions > 0)
  {
    return at(index);
  }

  template <class Index>
    requires(Dimensions == 1 && std::is_convertible_v<const Index&, std::size_t>)
  element operator[](const Index& index) const {
    return at(id<1>{static_cast<std::size_t>(index)});
  }

  partial_subscript<1> operator[](std::size_t first) const
    requires(Dimensions > 1)
  {
    id<rank> index;
    index[0] = first;
    return {*this, index};
  }
  /// @}

  iterator begin() const noexcept { return iterator_at(0); }
  iterator end() const noexcept { return iterator_at(size()); }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }
  reverse_iterator rbegin() const noexcept { return reverse_iterator{end()}; }
  reverse_iterator rend() const noexcept { return reverse_iterator{begin()}; }
  const_reverse_iterator crbegin() const noexcept { return const_reverse_iterator{cend()}; }
  const_reverse_iterator crend() const noexcept { return const_reverse_iterator{cbegin()}; }

protected:
  accessor_base() = default;

  /// To a part of a buffer; for no dimensions, to its first element.
  /// @clause{accessor-constructors} @clause{host-accessor-constructors}
  /// @clause{accessor-constant-buffer-constructors} @clause{accessor-host-buffer-constructors}
  template <class Buffer>
  accessor_base(Buffer& memory, range<rank> count, id<rank> offset, target where, handler* group,
                const property_list& properties)
      : count_(count), whole_(memory.get_range()), offset_(offset) {
    // @clause{accessor-zero-dimensional} @clause{accessor-zero-size}
    if (Dimensions == 0 && count_[0] > 1) count_[0] = 1;
    link_ = link_to_buffer(handle_access::core(memory), part(), Mode, where, group, properties);
  }

  /// To new local memory.
  accessor_base(range<rank> count, handler& group, const property_list& properties)
      : count_(count), whole_(count) {
    link_ = link_to_local_memory(group, part().count, sizeof(DataT), alignof(DataT), properties,
                                 offset_[0]);
  }

  template <class OtherT, access_mode OtherMode>
  explicit accessor_base(const accessor_base<OtherT, Dimensions, OtherMode, Space>& other)
      : link_(other.link_), count_(other.count_), whole_(other.whole_), offset_(other.offset_) {}

  /// The start of the buffer, whatever the offset, or of the work-group's allocation.
  /// @clause{host-accessor-pointer} @clause{model-accessor-pointers} @clause{model-buffer-layout}
  /// @clause{accessor-ranged-pointer}
  value_type* memory() const noexcept {
    if constexpr (is_local)
      return local_memory_at<value_type>(offset_[0]);
    else
      return static_cast<value_type*>(link_.data());
  }

  // @clause{accessor-handles} @clause{accessor-equality-in-kernel}
  bool is_copy_of(const accessor_base& other) const noexcept {
    return link_.identity() == other.link_.identity();
  }

private:
  template <class, int, access_mode, access::address_space>
  friend class accessor_base;
  friend accessor_access;
  friend handle_access;
  friend with_properties<accessor_base>;

  static range<rank> no_elements() {
    if constexpr (rank == 1)
      return range<1>{0};
    else if constexpr (rank == 2)
      return {0, 0};
    else
      return {0, 0, 0};
  }

  // @clause{accessor-subscript} @clause{model-linear-position} @clause{model-buffer-layout}
  // @clause{id-is-point}
  std::size_t linear(const id<rank>& index) const {
    std::size_t position = index[0];
    if constexpr (rank > 1) position = position * whole_[1] + index[1];
    if constexpr (rank > 2) position = position * whole_[2] + index[2];
    return position;
  }

  // @clause{accessor-ranged-index} @clause{local-accessor-disjoint}
  value_type* first() const noexcept { return is_local ? memory() : memory() + linear(offset_); }

  bool is_in_range(const id<rank>& index) const {
    for (int d = 0; d < rank; ++d)
      if (index[d] >= count_[d]) return false;
    return true;
  }

  element at(const id<rank>& index) const {
    REFSYCL_EXPECT(!is_local || !check::in_host_task(), clause{"host-task-local-accessor"},
                   "a host task uses a local accessor");
    if constexpr (is_local) {
      REFSYCL_EXPECT(is_in_range(index), clause{"local-accessor-out-of-bounds"},
                     "an index lies outside the local accessor's range");
      REFSYCL_EXPECT(local_memory() != nullptr || check::in_host_task(),
                     clause{"accessor-outside-command"},
                     "a local accessor is used outside its kernel");
    } else {
      // @clause{accessor-empty-access}
      REFSYCL_EXPECT(!empty(), clause{"accessor-empty-access"}, "an empty accessor is indexed");
      REFSYCL_EXPECT(empty() || is_in_range(index), clause{"accessor-out-of-bounds"},
                     "an index lies outside the accessor's range");
      REFSYCL_EXPECT(empty() || memory() != nullptr, clause{"accessor-outside-command"},
                     "a placeholder accessor is used outside a command");
    }
    // @clause{accessor-subscript} @clause{accessor-deprecated-members}
    value_type* const address = first() + linear(index);
    // @clause{accessor-atomic-mode} @clause{accessor-local-target-atomic}
    if constexpr (is_atomic)
      return element{multi_ptr<DataT, Space, access::decorated::legacy>{address}};
    else
      return *address;
  }

  // @clause{accessor-iterators} @clause{accessor-container}
  iterator iterator_at(std::size_t position) const noexcept {
    if constexpr (std::is_pointer_v<iterator>)
      return first() + position;
    else
      return {first(), count_, whole_, static_cast<difference_type>(position)};
  }

  box part() const {
    return {pad_to_three<rank>(whole_, 1), pad_to_three<rank>(offset_, 0),
            pad_to_three<rank>(count_, 1), sizeof(DataT)};
  }

  const property_list& properties() const noexcept { return link_.properties(); }
  const void* identity() const noexcept { return link_.state(); }

  accessor_link link_;
  // @clause{accessor-default} @clause{host-accessor-default} @clause{local-accessor-default}
  range<rank> count_ = no_elements(), whole_ = no_elements();
  id<rank> offset_; ///< For local memory, the first holds the allocation's offset in bytes.
};

/// The members that have to name the accessor's own class.
/// @clause{accessor-swap} @clause{accessor-equality-in-kernel}
/// @clause{accessor-handles}
template <class Derived, class DataT, int Dimensions, access_mode Mode, access::address_space Space>
class accessor_interface : public accessor_base<DataT, Dimensions, Mode, Space> {
  using base = accessor_base<DataT, Dimensions, Mode, Space>;

public:
  using typename base::value_type;

  /// Assigns to the one element of an accessor of no dimensions.
  const Derived& operator=(const value_type& value) const
    requires(base::is_assignable)
  {
    // @clause{accessor-zero-dimensional}
    static_cast<value_type&>(*this) = value;
    return static_cast<const Derived&>(*this);
  }
  const Derived& operator=(value_type&& value) const
    requires(base::is_assignable)
  {
    // @clause{accessor-zero-dimensional}
    static_cast<value_type&>(*this) = std::move(value);
    return static_cast<const Derived&>(*this);
  }

  // @clause{accessor-swap}
  void swap(Derived& other) { std::swap(static_cast<Derived&>(*this), other); }

  friend bool operator==(const Derived& lhs, const Derived& rhs) { return lhs.is_copy_of(rhs); }
  friend bool operator!=(const Derived& lhs, const Derived& rhs) { return !(lhs == rhs); }

protected:
  using base::base;
};

/// Names an access mode and a target, for class template argument deduction.
/// @clause{accessor-tags} @clause{host-accessor-tags}
template <access_mode Mode, target Target>
struct access_tag {
  explicit access_tag() = default;
};

// @clause{accessor-extra-forms}
template <class Tag, access_mode Mode>
concept tag_for = std::is_same_v<Tag, access_tag<Mode, target::device>> ||
                  std::is_same_v<Tag, access_tag<Mode, target::host_task>>;

/// An accessor's elements are the buffer's, or those made const.
/// @clause{accessor-element-type}
/// @clause{buffer-const-elements}
template <class T, class DataT>
concept buffer_element_for = std::is_same_v<T, DataT> || std::is_same_v<const T, DataT>;

} // namespace sycl::detail

namespace sycl {

// @clause{accessor-tags} @clause{host-accessor-tags}
inline constexpr detail::access_tag<access_mode::read, target::device> read_only{};
inline constexpr detail::access_tag<access_mode::write, target::device> write_only{};
inline constexpr detail::access_tag<access_mode::read_write, target::device> read_write{};
// @clause{accessor-tags}
inline constexpr detail::access_tag<access_mode::read, target::host_task> read_only_host_task{};
inline constexpr detail::access_tag<access_mode::write, target::host_task> write_only_host_task{};
inline constexpr detail::access_tag<access_mode::read_write, target::host_task>
    read_write_host_task{};

} // namespace sycl
