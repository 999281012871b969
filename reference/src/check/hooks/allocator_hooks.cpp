// The C library's allocation functions. This library comes before that one, so these are called by
// all the code of the process, and by the standard `operator new` and `operator delete`.

#include "check/host/heap.hpp"
#include "check/host/watch.hpp"

#include <bit>
#include <cerrno>
#include <cstdlib>

#include <malloc.h>

namespace refsycl::check {
namespace {

/// Where checked code is calling `operator new` or `operator delete`.
[[gnu::tls_model("initial-exec")]] constinit thread_local const void* operator_caller = nullptr;

trail trail_of_call(const void* return_address) {
  const void* const noted = std::exchange(operator_caller, nullptr);
  return leave_trail(noted != nullptr ? noted : return_address);
}

/// Reports if the heap is given back what is USM.
/// @clause{usm-foreign-release}
bool refuses_usm(const void* block, const char* summary) {
  const allocation* const memory = arena::find(block);
  if (memory == nullptr || memory->use != allocation::role::usm || !may_enter_checker())
    return false;
  const std::scoped_lock lock{checker_lock};
  report(clause{"usm-foreign-release"}, summary, current_site(),
         [&] { return std::vector{"it is " + memory->describe()}; });
  return true;
}

} // namespace
} // namespace refsycl::check

#define CALLERS_TRAIL refsycl::check::trail_of_call(__builtin_return_address(0))

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved
extern "C" {

void __refsycl_check_allocator_call() {
  refsycl::check::operator_caller = __builtin_return_address(0);
}

void* malloc(std::size_t bytes) noexcept {
  return refsycl::check::heap::add(__libc_malloc(bytes), bytes, CALLERS_TRAIL);
}

void* calloc(std::size_t count, std::size_t size) noexcept {
  return refsycl::check::heap::add(__libc_calloc(count, size), count * size, CALLERS_TRAIL);
}

void* memalign(std::size_t alignment, std::size_t bytes) noexcept {
  return refsycl::check::heap::add(__libc_memalign(alignment, bytes), bytes, CALLERS_TRAIL);
}

void* aligned_alloc(std::size_t alignment, std::size_t bytes) noexcept {
  return refsycl::check::heap::add(__libc_memalign(alignment, bytes), bytes, CALLERS_TRAIL);
}

int posix_memalign(void** result, std::size_t alignment, std::size_t bytes) noexcept {
  if (!std::has_single_bit(alignment) || alignment < sizeof(void*)) return EINVAL;
  void* const block = __libc_memalign(alignment, bytes);
  if (block == nullptr) return ENOMEM;
  *result = refsycl::check::heap::add(block, bytes, CALLERS_TRAIL);
  return 0;
}

void* realloc(void* block, std::size_t bytes) noexcept {
  using namespace refsycl::check;
  if (block == nullptr) return heap::add(__libc_malloc(bytes), bytes, CALLERS_TRAIL);
  if (refuses_usm(block, "USM is given to realloc")) return nullptr;
  if (bytes != 0) return heap::resize(block, bytes, CALLERS_TRAIL);
  heap::release(block, CALLERS_TRAIL);
  return nullptr;
}

void free(void* block) noexcept {
  using namespace refsycl::check;
  if (block == nullptr) return;
  const trail freed = CALLERS_TRAIL;
  if (!refuses_usm(block, "USM is given to std::free or to delete")) heap::release(block, freed);
}

// What libstdc++ calls when the end of a vector's elements moves.
void __sanitizer_annotate_contiguous_container(const void* begin, const void* end,
                                               const void* /*old_middle*/, const void* middle) {
  const auto first = reinterpret_cast<std::uintptr_t>(begin);
  if (first != 0)
    refsycl::check::heap::note_elements({first, reinterpret_cast<std::uintptr_t>(end) - first},
                                        reinterpret_cast<std::uintptr_t>(middle) - first);
}

} // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
