#pragma once

#include <bit>

namespace sycl {

/// Gives the object of type `To` that has the bytes of its argument. @clause{bit-cast}
using std::bit_cast;

} // namespace sycl
