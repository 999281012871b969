// Which records of kernel names stand for the same name.

#include <sycl/detail/abi/kernel_name.hpp>

#include <algorithm>
#include <charconv>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

namespace {

/// Whether a mangled type can mean another type in another file: whether part of it is in an
/// unnamed namespace, is local to a function, has no name or is the address of a variable.
bool is_private(std::string_view mangled) {
  if (mangled.find("_GLOBAL__N") != std::string_view::npos ||
      mangled.find_first_of("$.") != std::string_view::npos)
    return true;
  while (!mangled.empty()) {
    std::size_t length = 0;
    const auto digits =
        std::from_chars(mangled.begin(), mangled.end(), length).ptr - mangled.begin();
    if (mangled.starts_with('Z') || mangled.starts_with("Ul") || mangled.starts_with("Ut"))
      return true;
    mangled.remove_prefix(std::max<std::size_t>(digits, 1));
    // A number is the length of an identifier, unless it is a value or an index, which end so.
    if (!mangled.starts_with('E') && !mangled.starts_with('_'))
      mangled.remove_prefix(std::min(length, mangled.size()));
  }
  return false;
}

} // namespace

const char* sycl::detail::identify(const name_record& name) noexcept {
  static constinit std::mutex mutex;
  // Never destroyed, as a `kernel_id` may last for ever.
  // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new)
  static auto* const spellings = new std::map<std::pair<const void*, std::string>, std::string>;
  const std::string_view mangled = name.type->name();
  // @clause{kernel-id-across-libraries}
  const void* const owner = is_private(mangled) ? &name : nullptr;
  const std::scoped_lock lock{mutex};
  return spellings->try_emplace({owner, std::string{mangled}}, name.spelling).first->second.c_str();
}
