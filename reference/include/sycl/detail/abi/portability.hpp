#pragma once

// `--portable` finds most extensions by their names. What shares its name with a part of SYCL 2020,
// as an overload does, is marked with the clause that allows it.

#if defined(__REFSYCL_PORTABLE__) && !defined(__SYCL_DEVICE_ONLY__)
#define REFSYCL_DIALECT(rule) [[clang::annotate("refsycl.dialect", ::sycl::detail::rule.id())]]
#include <sycl/detail/runtime/clause.hpp>
#else
/// Marks a declaration that SYCL 2020 does not have. `rule` is written `clause{...}`.
#define REFSYCL_DIALECT(rule)
#endif
