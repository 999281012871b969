#pragma once

// Catch2's assertions expand their expression three times, the other two for the sake of warnings.
// Each copy of a lambda is a new type, and often a new kernel. These expand it once, and in the
// device pass, which runs no test, do not take it apart. They follow one release's internals, so
// any other keeps its own.

#include <catch2/catch_test_macros.hpp>
#include <catch2/catch_version_macros.hpp>

#if CATCH_VERSION_MAJOR == 3 && CATCH_VERSION_MINOR == 6
#ifdef __SYCL_DEVICE_ONLY__
#define LEAN_JUDGE static_cast<void>
#define LEAN_DECOMPOSE
#else
#define LEAN_JUDGE handler_of_assertion.handleExpr
#define LEAN_DECOMPOSE Catch::Decomposer() <=
#endif

// One definition for both passes, which know a lambda by the macros that it comes through.
#undef INTERNAL_CATCH_TEST
#define INTERNAL_CATCH_TEST(name, disposition, ...)                                                \
  do {                                                                                             \
    Catch::AssertionHandler handler_of_assertion{name##_catch_sr, CATCH_INTERNAL_LINEINFO,         \
                                                 #__VA_ARGS__##_catch_sr, disposition};            \
    try {                                                                                          \
      CATCH_INTERNAL_START_WARNINGS_SUPPRESSION                                                    \
      CATCH_INTERNAL_SUPPRESS_PARENTHESES_WARNINGS                                                 \
      LEAN_JUDGE(LEAN_DECOMPOSE __VA_ARGS__);                                                      \
      CATCH_INTERNAL_STOP_WARNINGS_SUPPRESSION                                                     \
    } catch (...) {                                                                                \
      handler_of_assertion.handleUnexpectedInflightException();                                    \
    }                                                                                              \
    handler_of_assertion.complete();                                                               \
  } while (false)
#endif
