#pragma once

// The part of CUDA's driver API that the back end uses, with the numbers and the layouts that its
// documentation gives. An address on a GPU is a pointer here, and an integer of that size there.

#include <cstddef>
#include <cstdint>

struct CUctx_st;
struct CUstream_st;
struct CUevent_st;
struct CUmod_st;
struct CUfunc_st;

namespace refsycl::backend::cuda {

using context_handle = CUctx_st*;
using stream_handle = CUstream_st*;
using event_handle = CUevent_st*;
using module_handle = CUmod_st*;
using function_handle = CUfunc_st*;

// NOLINTBEGIN(performance-enum-size): the driver's enumerations are ints.

enum class result : int {
  success = 0,
  invalid_value = 1,
  out_of_memory = 2,
  no_device = 100,
  invalid_context = 201,
  invalid_ptx = 218,
  invalid_handle = 400,
  not_ready = 600,
  illegal_address = 700,
  launch_out_of_resources = 701,
  launch_timeout = 702,
  first_kernel_fault = 710,
  last_kernel_fault = 719,
  not_supported = 801,
};

enum class device_attribute : int {
  max_threads = 1,
  max_block_x = 2, ///< Then y and z.
  max_grid_x = 5,  ///< Likewise.
  constant_memory = 9,
  max_pitch = 11,
  clock_rate = 13,
  multiprocessors = 16,
  integrated = 18,
  ecc_enabled = 32,
  memory_clock_rate = 36,
  l2_cache_size = 38,
  major = 75,
  minor = 76,
  managed_memory = 83,
  host_native_atomics = 86,
  concurrent_managed_access = 89,
  largest_shared_memory = 97,
};

enum class function_attribute : int {
  max_threads = 0,
  static_shared_memory = 1,
  private_memory = 3,
  largest_dynamic_shared_memory = 8,
};

enum class pointer_attribute : int { memory_type = 2, is_managed = 8 };
enum class memory_type : unsigned { pageable = 0, pinned = 1, device = 2, unified = 4 };
enum class jit_option : int { error_log = 5, error_log_size = 6 };

// NOLINTEND(performance-enum-size)

inline constexpr unsigned stream_non_blocking = 1, event_without_timing = 2, attach_global = 1;
inline constexpr unsigned host_portable_and_mapped = 3;
/// Each odd advice up to here is taken back by the next.
inline constexpr int last_advice = 6;

/// `CUDA_MEMCPY2D`
struct rectangle_copy {
  struct end {
    std::size_t x = 0, y = 0;
    memory_type type = memory_type::unified;
    const void* host = nullptr;
    const void* address = nullptr;
    const void* array = nullptr;
    std::size_t pitch = 0;
  };

  end from, to;
  std::size_t row_bytes, rows;
};

/// Applies `DO(name, the suffix of its symbol, parameters...)` to each function of CUDA 11.0.
#define REFSYCL_CUDA_FUNCTIONS(DO)                                                                 \
  DO(Init, , unsigned)                                                                             \
  DO(DriverGetVersion, , int*)                                                                     \
  DO(GetErrorName, , result, const char**)                                                         \
  DO(DeviceGetCount, , int*)                                                                       \
  DO(DeviceGet, , int*, int)                                                                       \
  DO(DeviceGetName, , char*, int, int)                                                             \
  DO(DeviceGetAttribute, , int*, device_attribute, int)                                            \
  DO(DeviceTotalMem, _v2, std::size_t*, int)                                                       \
  DO(DevicePrimaryCtxRetain, , context_handle*, int)                                               \
  DO(CtxGetCurrent, , context_handle*)                                                             \
  DO(CtxSetCurrent, , context_handle)                                                              \
  DO(CtxGetDevice, , int*)                                                                         \
  DO(MemGetInfo, _v2, std::size_t*, std::size_t*)                                                  \
  DO(MemAlloc, _v2, void**, std::size_t)                                                           \
  DO(MemAllocManaged, , void**, std::size_t, unsigned)                                             \
  DO(MemHostAlloc, , void**, std::size_t, unsigned)                                                \
  DO(MemFree, _v2, void*)                                                                          \
  DO(MemFreeHost, , void*)                                                                         \
  DO(MemGetAddressRange, _v2, void**, std::size_t*, const void*)                                   \
  DO(PointerGetAttributes, , unsigned, pointer_attribute*, void**, const void*)                    \
  DO(MemPrefetchAsync, , const void*, std::size_t, int, stream_handle)                             \
  DO(MemAdvise, , const void*, std::size_t, int, int)                                              \
  DO(MemcpyAsync, , void*, const void*, std::size_t, stream_handle)                                \
  DO(Memcpy2DAsync, _v2, const rectangle_copy*, stream_handle)                                     \
  DO(MemsetD8Async, , void*, std::uint8_t, std::size_t, stream_handle)                             \
  DO(MemsetD16Async, , void*, std::uint16_t, std::size_t, stream_handle)                           \
  DO(MemsetD32Async, , void*, std::uint32_t, std::size_t, stream_handle)                           \
  DO(MemsetD2D32Async, , void*, std::size_t, std::uint32_t, std::size_t, std::size_t,              \
     stream_handle)                                                                                \
  DO(StreamCreate, , stream_handle*, unsigned)                                                     \
  DO(StreamDestroy, _v2, stream_handle)                                                            \
  DO(StreamGetCtx, , stream_handle, context_handle*)                                               \
  DO(StreamQuery, , stream_handle)                                                                 \
  DO(StreamSynchronize, , stream_handle)                                                           \
  DO(StreamWaitEvent, , stream_handle, event_handle, unsigned)                                     \
  DO(LaunchHostFunc, , stream_handle, void (*)(void*), void*)                                      \
  DO(EventCreate, , event_handle*, unsigned)                                                       \
  DO(EventDestroy, _v2, event_handle)                                                              \
  DO(EventRecord, , event_handle, stream_handle)                                                   \
  DO(EventQuery, , event_handle)                                                                   \
  DO(EventSynchronize, , event_handle)                                                             \
  DO(EventElapsedTime, , float*, event_handle, event_handle)                                       \
  DO(ModuleLoadDataEx, , module_handle*, const void*, unsigned, jit_option*, void**)               \
  DO(ModuleUnload, , module_handle)                                                                \
  DO(ModuleGetFunction, , function_handle*, module_handle, const char*)                            \
  DO(FuncGetAttribute, , int*, function_attribute, function_handle)                                \
  DO(FuncSetAttribute, , function_handle, function_attribute, int)                                 \
  DO(FuncGetModule, , module_handle*, function_handle)                                             \
  DO(LaunchKernel, , function_handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,  \
     unsigned, stream_handle, void**, void**)

/// The same for those of CUDA 12.4, which only `make_kernel` needs.
#define REFSYCL_CUDA_NEWER_FUNCTIONS(DO)                                                           \
  DO(FuncGetName, , const char**, function_handle)                                                 \
  DO(FuncGetParamInfo, , function_handle, std::size_t, std::size_t*, std::size_t*)

} // namespace refsycl::backend::cuda
