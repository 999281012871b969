// The functions of <sycl/backend/opencl.hpp> that need the runtime. OpenCL's headers may be missing
// when the library is built, so that header is not included.

#include "api/interop.hpp"

#include <algorithm>

namespace sycl::detail {
namespace {

bool is_listed(backend actual, const std::vector<std::string>& names, const std::string& name) {
  refsycl::core::check_backend(backend::opencl, actual, clause{"opencl-has-extension"});
  // @clause{opencl-has-extension}
  return std::ranges::count(names, name) != 0;
}

} // namespace

bool has_opencl_extension(const platform& subject, const std::string& name) {
  return is_listed(subject.get_backend(), core_of(subject).driver->properties().extensions, name);
}

bool has_opencl_extension(const device& subject, const std::string& name) {
  return is_listed(subject.get_backend(), core_of(subject).properties().extensions, name);
}

} // namespace sycl::detail
