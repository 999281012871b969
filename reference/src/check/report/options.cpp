#include "check/report/options.hpp"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <numeric>

namespace refsycl::check {
namespace {

std::string text_of(const char* variable) {
  const char* const value = std::getenv(variable);
  return value != nullptr ? value : "";
}

std::uint64_t number_of(const char* variable, std::uint64_t most) {
  const std::string text = text_of(variable);
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (text.empty() || (error == std::errc{} && *end == '\0' && value <= most)) return value;
  std::fprintf(stderr, "refsycl: %s is \"%s\", but must be a whole number from 0 to %s\n", variable,
               text.c_str(), std::to_string(most).c_str());
  std::_Exit(2);
}

} // namespace

const options& current_options() {
  static const auto* const read =
      new options{number_of("REFSYCL_CHECK_SEED", UINT32_MAX),
                  number_of("REFSYCL_CHECK_CONTINUE", 1) != 0,
                  text_of("REFSYCL_CHECK_LOG"),
                  std::max<std::size_t>(number_of("REFSYCL_CHECK_DEVICES", 8), 1),
                  number_of("REFSYCL_CHECK_TAKE_TURNS", 1) != 0,
                  std::max<std::size_t>(number_of("REFSYCL_CHECK_PLATFORMS", 8), 1),
                  number_of("REFSYCL_CHECK_MAX_GROUPS", UINT32_MAX)};
  return *read;
}

permutation::permutation(std::size_t count, chooser& choice)
    : count_(count), start_(choice.below(count)), stride_(1 + choice.below(count)) {
  while (std::gcd(stride_, count) != 1) ++stride_;
}

} // namespace refsycl::check
