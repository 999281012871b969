#pragma once

#include "backend/interface.hpp"

namespace refsycl::backend::native_cpu {

/// A kernel of the program, from its `cpu_kernel`. Its machine code is part of the process.
std::unique_ptr<kernel> make_kernel(const kernel_code& code);

} // namespace refsycl::backend::native_cpu
