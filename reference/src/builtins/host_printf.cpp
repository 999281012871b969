#include <sycl/ext/oneapi/printf.hpp>

#include <cstdarg>
#include <cstdio>

namespace sycl::detail {

// @clause{printf-output} @clause{printf-each-call}
int host_printf(const char* format, ...) {
  std::va_list arguments;
  va_start(arguments, format);
  const int written = std::vprintf(format, arguments);
  va_end(arguments);
  return std::fflush(stdout) == 0 ? written : -1;
}

} // namespace sycl::detail
