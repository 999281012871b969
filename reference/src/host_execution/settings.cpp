#include "host_execution/settings.hpp"

#include <sycl/exception.hpp>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <sched.h>
#include <string>
#include <string_view>
#include <thread>

namespace refsycl::host_execution {
namespace {

std::size_t usable_processors() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1U, std::thread::hardware_concurrency());
}

std::size_t number_from(const char* variable, std::size_t least, std::size_t most,
                        std::size_t fallback) {
  const char* setting = std::getenv(variable);
  if (setting == nullptr || *setting == '\0') return fallback;
  const std::string_view text = setting;
  std::size_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  // @clause{host-bad-setting}
  if (error != std::errc{} || end != text.end() || value < least || value > most)
    throw sycl::exception{sycl::errc::runtime, std::string{variable} + " is \"" + setting +
                                                   "\", but must be a whole number from " +
                                                   std::to_string(least) + " to " +
                                                   std::to_string(most)};
  return value;
}

} // namespace

// @clause{host-threads}
const settings& current_settings() {
  static const settings read{number_from("REFSYCL_HOST_THREADS", 1, 4096, usable_processors()),
                             number_from("REFSYCL_HOST_STACK_KIB", 64, 1 << 20, 256) << 10};
  return read;
}

} // namespace refsycl::host_execution
