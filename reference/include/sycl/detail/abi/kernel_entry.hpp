#pragma once

// How a function object becomes a kernel. The device compiler looks for the specialisations of
// `kernel_definition`, and knows its members by name.

#include <sycl/detail/abi/kernel_abi.hpp>
#include <sycl/detail/abi/kernel_attributes.hpp>

#include <cstddef>

namespace sycl::detail {

/// A kernel's body: the user's function object with all that running it takes. It has
///  - `static constexpr kernel_form form`;
///  - `void run_on_device() const`, one work-item, which only the device pass instantiates;
///  - `void run_on_host(host_work&) const`, which only the host pass instantiates;
///  - `function_type`, the user's function object, whose call operator has the kernel attributes,
///    and a first member `function` of that type.
template <class Body>
concept kernel_body = requires {
  Body::form;
  typename Body::function_type;
};

template <std::size_t Size>
struct type_spelling {
  char text[Size];
};

/// The spelling of a type, which may be incomplete, with no need of run-time type information.
template <class T>
consteval auto spell() {
  constexpr const char* signature = __PRETTY_FUNCTION__; // Ends in "T = spelling]".
  constexpr std::size_t start = [] {
    std::size_t at = 0;
    while (signature[at] != '=') ++at;
    return at + 2;
  }();
  type_spelling<sizeof(__PRETTY_FUNCTION__) - start - 1> result{};
  for (std::size_t i = 0; i + 1 < sizeof(result.text); ++i) result.text[i] = signature[start + i];
  return result;
}

/// `Name` is the user's kernel name, or the function object's type for an unnamed kernel.
/// @clause{kernel-name-lambda} @clause{kernel-name-per-file}
template <class Name, kernel_body Body>
struct kernel_definition {
  using function_type = typename Body::function_type;
  static constexpr kernel_form form = Body::form;

#ifdef __SYCL_DEVICE_ONLY__
  static void device_entry(const Body& body) { body.run_on_device(); }

  static const kernel_record& define() {
    (void)&device_entry;
    static constexpr kernel_record unused{};
    return unused;
  }
#else
  static void host_entry(const void* body, host_work& work) {
    static_cast<const Body*>(body)->run_on_host(work);
  }

  static constexpr auto name = spell<Name>();
  // Not constexpr, as the device compiler fills in `compiled`.
  static constinit inline kernel_record record{name.text, nullptr, &kernel_key<Name>, form,
                                               &host_entry};
  static inline const kernel_registration registration{record};

  static const kernel_record& define() {
    (void)&registration;
    return record;
  }
#endif
};

/// Makes `Body` a kernel of the program, and gives its record.
template <class Name, kernel_body Body>
const kernel_record& define_kernel(const Body& /*body*/) {
  return kernel_definition<Name, Body>::define();
}

} // namespace sycl::detail
