#pragma once

// The short names of integer types, which SYCL 1.2.1 had.

namespace sycl {

/// @name Short names of integer types
/// @clause{dialect-scalar-aliases}
/// @{
using schar = signed char;
using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;
using longlong = long long;
using ulonglong = unsigned long long;
/// @}

} // namespace sycl
