#pragma once

#include <sycl/detail/kernel_abi.hpp>

#include <typeinfo>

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

/// `Name` is the user's kernel name, or the function object's type for an unnamed kernel.
template <class Name, kernel_body Body>
struct kernel_definition {
  static void host_entry(const void* body, host_work& work) {
    static_cast<const Body*>(body)->run_on_host(work);
  }

  static inline const kernel_record record{typeid(Name*).name(), "", &kernel_key<Name>, Body::form,
                                           &host_entry};
  static inline const kernel_registration registration{record};
};

/// Makes `Body` a kernel of the program, and gives its record.
template <class Name, kernel_body Body>
const kernel_record& define_kernel(const Body& /*body*/) {
  (void)&kernel_definition<Name, Body>::registration;
  return kernel_definition<Name, Body>::record;
}

} // namespace sycl::detail
