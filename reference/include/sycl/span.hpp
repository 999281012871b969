#pragma once

#include <span>

namespace sycl {

/// @clause{span-is-standard}
using std::dynamic_extent;
using std::span;

} // namespace sycl
