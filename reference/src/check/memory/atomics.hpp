#pragma once

#include "check/memory/accesses.hpp"

#include <sycl/memory_model.hpp>

namespace refsycl::check {

inline reach reach_of(sycl::memory_scope scope) {
  static_assert(static_cast<int>(sycl::memory_scope::system) == static_cast<int>(reach::system));
  return static_cast<reach>(scope);
}

/// The scope of the calling thread's next atomic operation or fence, which the compiler's hooks are
/// not told. One of standard C++ has the widest.
[[gnu::tls_model("initial-exec")]] inline constinit thread_local reach next_atomic_scope =
    reach::system;

/// An atomic operation, for as long as it takes. `order` is an `__ATOMIC_`
/// constant. On the host it holds the checker's lock, if the object is tracked.
class atomic_operation {
public:
  atomic_operation(const volatile void* object, std::size_t bytes, const void* return_address);
  atomic_operation(const atomic_operation&) = delete;
  atomic_operation& operator=(const atomic_operation&) = delete;
  ~atomic_operation();

  // Both come before the operation itself, a read before a write.
  void reads(int order);
  void writes(int order);

private:
  void check(bool writes);

  const volatile void* object_;
  std::size_t bytes_;
  const void* return_address_;
  reach scope_;
  allocation* memory_;
  bool acquires_on_host_ = false;
};

void atomic_fence(int order);

} // namespace refsycl::check
