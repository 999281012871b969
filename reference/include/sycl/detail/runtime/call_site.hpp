#pragma once

// The source line of a submission, for the timeline. It needs no debug information.

#include <sycl/nd_range.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl::detail {

/// A last parameter that the program never gives. No argument converts to it, not even `{}`, so it
/// makes no call ambiguous.
class call_site {
public:
  /// As a default argument, the place of the call. A null `file` is an unknown place.
  static constexpr call_site here(const char* file = __builtin_FILE(),
                                  unsigned line = __builtin_LINE()) noexcept {
    return call_site{key::only, file, line};
  }

  const char* file;
  unsigned line;

private:
  enum class key { only };
  constexpr call_site(key, const char* file, unsigned line) noexcept : file(file), line(line) {}
};

/// An object of a class that is `To` or converts to it. It leaves out numbers, since a reference
/// cannot bind to each of them: to a bit-field, or to a constant that has no definition.
template <class From, class To>
concept object_convertible_to =
    (std::is_class_v<std::remove_cvref_t<From>> || std::is_union_v<std::remove_cvref_t<From>>) &&
    std::is_convertible_v<From, To>;

/// A parameter that takes whatever a `range<D>` would, and notes the place of the call. It serves
/// where a pack leaves no room for a default argument.
template <int D>
struct located_range {
  template <object_convertible_to<range<D>> From>
  located_range(From&& from, call_site where = call_site::here())
      : items(converted(static_cast<From&&>(from))), where(where) {}
  located_range(std::size_t dim0, call_site where = call_site::here())
    requires(D == 1)
      : items(dim0), where(where) {}
  located_range(std::size_t dim0, std::size_t dim1, call_site where = call_site::here())
    requires(D == 2)
      : items(dim0, dim1), where(where) {}
  located_range(std::size_t dim0, std::size_t dim1, std::size_t dim2,
                call_site where = call_site::here())
    requires(D == 3)
      : items(dim0, dim1, dim2), where(where) {}

  static range<D> converted(range<D> items) { return items; }

  range<D> items;
  call_site where;
};

/// The same for whatever `nd_range<D>` could be deduced from, which no braced list is.
template <int D>
struct located_nd_range {
  template <int Deduced>
    requires(Deduced == D)
  located_nd_range(const nd_range<Deduced>& items, call_site where = call_site::here())
      : items(items), where(where) {}

  nd_range<D> items;
  call_site where;
};

/// The same where the call gives `D`, so that anything may convert.
template <int D>
struct converted_nd_range : located_nd_range<D> {
  template <object_convertible_to<nd_range<D>> From>
  converted_nd_range(From&& from, call_site where = call_site::here())
      : located_nd_range<D>(converted(static_cast<From&&>(from)), where) {}
  converted_nd_range(range<D> global, range<D> local, id<D> offset = id<D>(),
                     call_site where = call_site::here())
      : located_nd_range<D>(nd_range<D>{global, local, offset}, where) {}

  static nd_range<D> converted(nd_range<D> items) { return items; }
};

} // namespace sycl::detail
