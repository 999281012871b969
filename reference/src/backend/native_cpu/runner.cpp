#include "native_cpu/runner.hpp"

#include "host_execution/aligned_memory.hpp"

#include <sycl/exception.hpp>

#include <string>

#include <pthread.h>

namespace refsycl::backend::native_cpu {
namespace {

std::size_t round_up(std::size_t size, std::size_t unit) { return (size + unit - 1) / unit * unit; }

/// At least `bytes` that are the calling thread's, in place of those that it was given before. They
/// last until it ends, which a `thread_local` object would not: static destructors may run kernels.
std::byte* thread_memory(std::size_t bytes, std::size_t alignment) {
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    pthread_key_create(&made, std::free);
    return made;
  }();
  thread_local std::size_t size = 0;
  void* memory = pthread_getspecific(key);
  if (memory != nullptr && size >= bytes &&
      reinterpret_cast<std::uintptr_t>(memory) % alignment == 0)
    return static_cast<std::byte*>(memory);

  std::free(memory);
  memory = host_execution::allocate_aligned(size = bytes, alignment);
  pthread_setspecific(key, memory);
  if (memory == nullptr)
    sycl::detail::raise(sycl::errc::memory_allocation,
                        sycl::detail::clause{"native-cpu-private-memory"},
                        "there is no room for the " + std::to_string(bytes >> 10) +
                            " KiB of private and local memory that a work-group needs");
  return static_cast<std::byte*>(memory);
}

} // namespace

loaded_entry::loaded_entry(const cpu_entry& stored)
    : cpu_entry(stored),
      run(reinterpret_cast<sycl::detail::cpu_function*>( // NOLINT(performance-no-int-to-ptr)
          reinterpret_cast<std::intptr_t>(&stored.function) + stored.function)) {}

// @clause{native-cpu-private-memory} @clause{local-accessor-per-group}
runner::runner(const loaded_entry& entry, const void* body, const sycl::detail::extent& size,
               std::size_t local_memory)
    : run_(entry.run), body_(body), local_bytes_(entry.local_size + local_memory),
      frame_bytes_(entry.frame_size * (entry.has_barriers != 0 ? (size[0] + entry.lanes - 1) /
                                                                     entry.lanes * size[1] * size[2]
                                                               : 1)) {
  const std::size_t margin = round_up(sycl::detail::cpu_memory_margin, entry.alignment);
  const std::size_t local_end = margin + round_up(local_bytes_, entry.alignment);
  std::byte* const memory =
      thread_memory(local_end + margin + frame_bytes_ + margin, entry.alignment);
  local_ = memory + margin;
  frames_ = memory + local_end + margin;
}

} // namespace refsycl::backend::native_cpu
