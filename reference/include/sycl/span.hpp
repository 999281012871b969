#pragma once

#include <span>

namespace sycl {

/// @clause{span-is-standard}
using std::dynamic_extent;
// @clause{model-adopted-features}
using std::span;

} // namespace sycl
