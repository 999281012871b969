#pragma once

// SYCL 1.2.1's header and namespace.

#include <sycl/sycl.hpp>

// @clause{header-cl-compatibility}
namespace cl {
namespace sycl = ::sycl;
} // namespace cl
