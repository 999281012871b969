#pragma once

#include <bit>

namespace sycl {

/// Gives the object of type `To` that has the bytes of its argument. @clause{bit-cast}
/// @clause{model-adopted-features}
using std::bit_cast;

} // namespace sycl
