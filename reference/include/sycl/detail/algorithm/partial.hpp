#pragma once

#include <new>
#include <type_traits>

namespace sycl::detail {

/// Room for a `T`, which need not have a default constructor.
template <class T>
union room_for {
  constexpr room_for() noexcept {}
  room_for(const room_for&) = default;
  room_for& operator=(const room_for&) = default;
  ~room_for() = default;

  // A device copyable type may have these members, though its bytes are all that there is to it.
  // @clause{dialect-reduction-types}
  room_for(const room_for& other) noexcept
    requires(!std::is_trivially_copy_constructible_v<T>)
  {
    *this = other;
  }
  room_for& operator=(const room_for& other) noexcept
    requires(!std::is_trivially_copyable_v<T>)
  {
    __builtin_memmove(static_cast<void*>(this), &other, sizeof other);
    return *this;
  }
  ~room_for()
    requires(!std::is_trivially_destructible_v<T>)
  {}

  void put(const T& from) noexcept { ::new (static_cast<void*>(&value)) T(from); }

  T value;
};

/// What an operation has made of some values so far. With an identity to start from, it is never
/// empty.
template <class T, bool MayBeEmpty>
class partial {
public:
  partial() = default;
  explicit partial(const T& value) noexcept { set(value); }

  bool empty() const noexcept {
    if constexpr (MayBeEmpty) return !full_;
    return false;
  }
  const T& value() const noexcept { return room_.value; }

  // @clause{reduction-no-identity}
  template <class Operation>
  void add(const T& more, const Operation& operation) {
    set(empty() ? more : static_cast<T>(operation(value(), more)));
  }

  template <class Operation>
  void merge(const partial& other, const Operation& operation) {
    if (!other.empty()) add(other.value(), operation);
  }

private:
  struct always {};

  void set(const T& value) noexcept {
    room_.put(value);
    if constexpr (MayBeEmpty) full_ = true;
  }

  room_for<T> room_;
  [[no_unique_address]] std::conditional_t<MayBeEmpty, bool, always> full_{};
};

} // namespace sycl::detail
