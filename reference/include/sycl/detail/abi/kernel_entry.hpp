#pragma once

// How a function object becomes a kernel. The device compiler looks for the specialisations of
// `kernel_definition`, and knows its members by the names in compiler_names.hpp.

#include <sycl/detail/abi/kernel_abi.hpp>
#include <sycl/detail/abi/kernel_attributes.hpp>
#include <sycl/detail/abi/layout.hpp>

namespace sycl::detail {

/// A kernel's body: the user's function object with all that running it takes. It has
///  - `static constexpr kernel_form form`;
///  - `static constexpr int dimensions`, the number of axes that its launches use;
///  - `static constexpr bool is_serial`, true if one work-item runs the function for a whole
///  work-group;
///  - `void run_on_device() const`, one work-item, which only the device pass instantiates;
///  - `void run_on_host(host_work&) const`, which only the host pass instantiates;
///  - `function_type`, the user's function object, whose call operator has the kernel attributes,
///    and a first member `function` of that type.
template <class Body>
concept kernel_body = requires {
  Body::form;
  typename Body::function_type;
};

/// `Name` is the user's kernel name, or the function object's type for an unnamed kernel.
/// @clause{kernel-name-lambda} @clause{kernel-name-per-file}
template <class Name, kernel_body Body>
struct kernel_definition {
  using function_type = typename Body::function_type;
  static constexpr kernel_form form = Body::form;
  static constexpr int dimensions = Body::dimensions;
  static constexpr bool is_serial = Body::is_serial;
  // This also gives them their values, which the device compiler reads.
  static_assert(dimensions >= 1 && (!is_serial || form != kernel_form::range));

#ifdef __SYCL_DEVICE_ONLY__
  static void device_entry(const Body& body) { body.run_on_device(); }

  static const kernel_record& define() {
    (void)&device_entry;
    static const kernel_record unused{};
    return unused;
  }
#else
  static void host_entry(const void* body, host_work& work) {
    static_cast<const Body*>(body)->run_on_host(work);
  }

  // Not constexpr, as the device compiler fills in `compiled`.
  static constinit inline kernel_record record{
      abi_version, nullptr, named<Name>::spelling.text, &kernel_key<Name>, form, &host_entry};
  // @clause{kernel-ids-before-main}
  [[gnu::init_priority(
      registration_priority)]] static inline const kernel_registration registration{record};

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
