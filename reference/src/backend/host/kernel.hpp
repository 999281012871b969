#pragma once

#include "host/pool_kernel.hpp"

namespace refsycl::backend::host {

/// A kernel of the program. There is nothing to load: its code is part of the process.
std::unique_ptr<kernel> make_kernel(const kernel_code& code);

} // namespace refsycl::backend::host
