#include "core/system/device_filter.hpp"

#include <sycl/exception.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <sstream>

namespace refsycl::core {
namespace {

using sycl::info::device_type;

// The last belongs to other implementations, which may share the variable with this one.
constexpr std::array<std::string_view, 7> backend_names{
    "*", "host", "opencl", "level_zero", "native_cpu", "cuda", "hip"};

[[noreturn]] void refuse(const std::string& term, const std::string& problem) {
  throw sycl::exception{sycl::errc::invalid,
                        "ONEAPI_DEVICE_SELECTOR: in '" + term + "', " + problem};
}

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream{text};
  for (std::string part; std::getline(stream, part, separator);)
    if (!part.empty()) parts.push_back(part);
  return parts;
}

} // namespace

device_filter::device_filter(std::string_view text) {
  std::string plain;
  for (const unsigned char letter : text)
    if (std::isspace(letter) == 0) plain += static_cast<char>(std::tolower(letter));
  for (const auto& term : split(plain, ';')) add_term(term);
}

void device_filter::add_term(const std::string& term) {
  const bool negated = term.starts_with('!');
  const std::size_t start = negated ? 1 : 0, colon = term.find(':');
  const auto devices = split(colon == std::string::npos ? "" : term.substr(colon + 1), ',');
  if (devices.empty()) refuse(term, "expected BACKEND:DEVICES, as in 'opencl:gpu' or 'host:*'");
  const std::string backend = term.substr(start, colon - start);
  if (std::ranges::count(backend_names, backend) == 0)
    refuse(term,
           "'" + backend + "' is not one of host, opencl, level_zero, native_cpu, cuda and *");

  for (const auto& word : devices) {
    pattern next{backend, {}, {}};
    if (word == "cpu") {
      next.type = device_type::cpu;
    } else if (word == "gpu") {
      next.type = device_type::gpu;
    } else if (word == "accelerator" || word == "fpga") {
      next.type = device_type::accelerator;
    } else if (word != "*") {
      const char* const end = word.data() + word.size();
      const auto [stop, error] = std::from_chars(word.data(), end, next.index.emplace());
      if (stop != end || error != std::errc{})
        refuse(term, "'" + word + "' is not one of cpu, gpu, accelerator, * and a number");
    }
    (negated ? refused_ : wanted_).push_back(next);
  }
}

bool device_filter::may_admit(std::string_view backend) const {
  const auto covers = [&](const pattern& p) { return p.covers(backend); };
  const auto covers_all = [&](const pattern& p) { return covers(p) && !p.type && !p.index; };
  return (wanted_.empty() || std::ranges::any_of(wanted_, covers)) &&
         std::ranges::none_of(refused_, covers_all);
}

bool device_filter::names(std::string_view backend) const {
  return std::ranges::any_of(wanted_, [&](const pattern& p) { return p.backend == backend; });
}

bool device_filter::admits(std::string_view backend, device_type type, std::size_t index) const {
  const auto matches = [&](const pattern& p) {
    return p.covers(backend) && p.type.value_or(type) == type && p.index.value_or(index) == index;
  };
  return (wanted_.empty() || std::ranges::any_of(wanted_, matches)) &&
         std::ranges::none_of(refused_, matches);
}

} // namespace refsycl::core
