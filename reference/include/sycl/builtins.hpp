#pragma once

// The built-in functions, for the host and for device code.

#include <sycl/builtins/common.hpp>
#include <sycl/builtins/geometric.hpp>
#include <sycl/builtins/integer.hpp>
#include <sycl/builtins/math.hpp>
#include <sycl/builtins/math_with_output.hpp>
#include <sycl/builtins/reduced_precision.hpp>
#include <sycl/builtins/relational.hpp>
