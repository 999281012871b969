#pragma once

#include <sycl/aspect.hpp>

#include <array>

namespace refsycl::core {

/// Indexed by `sycl::aspect`.
inline constexpr std::array aspect_names{"cpu",
                                         "gpu",
                                         "accelerator",
                                         "custom",
                                         "emulated",
                                         "host_debuggable",
                                         "fp16",
                                         "fp64",
                                         "atomic64",
                                         "image",
                                         "online_compiler",
                                         "online_linker",
                                         "queue_profiling",
                                         "usm_device_allocations",
                                         "usm_host_allocations",
                                         "usm_atomic_host_allocations",
                                         "usm_shared_allocations",
                                         "usm_atomic_shared_allocations",
                                         "usm_system_allocations",
                                         "ext_intel_free_memory"};

static_assert(aspect_names.size() == static_cast<int>(sycl::aspect::ext_intel_free_memory) + 1);

} // namespace refsycl::core
