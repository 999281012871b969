// Functions of the C library that read memory on the host's behalf. The linker sends the program's
// own calls of them here.

#include "check/host/watch.hpp"

#include <cstdio>
#include <cstring>

namespace refsycl::check {
namespace {

void library_reads(const void* address, std::size_t bytes, const void* return_address) {
  if (bytes == 0 || this_thread.kernel != nullptr) return;
  allocation* const memory = arena::find(address);
  if (memory == nullptr) return ordinary_access(address, bytes, false, return_address);
  const std::scoped_lock lock{checker_lock};
  host_access(*memory, {address, bytes, false, this_thread.calls().at(return_address),
                        access::value_use::moved});
}

int on_compare(const void* one, const void* other, std::size_t bytes, const void* return_address) {
  library_reads(one, bytes, return_address);
  library_reads(other, bytes, return_address);
  return std::memcmp(one, other, bytes);
}

std::size_t on_string(const char* text, const void* return_address) {
  const std::size_t length = std::strlen(text);
  library_reads(text, length + 1, return_address);
  return length;
}

} // namespace
} // namespace refsycl::check

using namespace refsycl::check;

extern "C" {

int __wrap_memcmp(const void* one, const void* other, std::size_t bytes) {
  return on_compare(one, other, bytes, __builtin_return_address(0));
}

int __wrap_bcmp(const void* one, const void* other, std::size_t bytes) {
  return on_compare(one, other, bytes, __builtin_return_address(0));
}

std::size_t __wrap_strlen(const char* text) { return on_string(text, __builtin_return_address(0)); }

int __wrap_puts(const char* text) {
  on_string(text, __builtin_return_address(0));
  return std::puts(text);
}

std::size_t __wrap_fwrite(const void* data, std::size_t size, std::size_t count, std::FILE* file) {
  library_reads(data, size * count, __builtin_return_address(0));
  return std::fwrite(data, size, count, file);
}

} // extern "C"
