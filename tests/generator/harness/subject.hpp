#pragma once

#include "memory.hpp"

namespace generated {

/// Runs a kernel on what is being judged: a SYCL device (sycl_subject.cpp), or the oracle itself
/// in another order (oracle_subject.cpp). A program links one of the two.
void run_on_subject(const trial& kernel, const memory& global);

} // namespace generated
