// The host back end: one platform with one device, which is the processors of this machine.

#include "host/kernel.hpp"
#include "host/pool_platform.hpp"
#include "host_execution/properties.hpp"

namespace refsycl::backend {

discovery discover_host() {
  return host::make_pool_platform({.platform = host_execution::describe_platform(),
                                   .device = host_execution::describe_device(),
                                   .code = {code_format::host},
                                   .make_kernel = host::make_kernel});
}

} // namespace refsycl::backend
