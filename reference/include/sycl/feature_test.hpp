#pragma once

// The macros by which a program learns what this implementation offers.

#define SYCL_LANGUAGE_VERSION 202012L
#define SYCL_FEATURE_SET_FULL 1
#define SYCL_IMPLEMENTATION_REFSYCL 1
