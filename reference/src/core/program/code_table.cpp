#include "core/program/code_table.hpp"

#include "backend/code_names.hpp"

#include <algorithm>

namespace refsycl::core {
namespace {

using sycl::errc;
using sycl::detail::clause;
using sycl::detail::code_row;
using sycl::detail::kernel_record;

std::span<const code_row> rows_of(const kernel_record& kernel) {
  return kernel.compiled != nullptr ? kernel.compiled->rows() : std::span<const code_row>{};
}

[[noreturn]] void explain_absence(const kernel_record& kernel, const backend::device& device) {
  const std::string& name = device.properties().name;
  const auto newest = backend::newest_target(device);
  if (!newest)
    raise(errc::kernel_not_supported, clause{"kernel-no-device-image"},
          name + " runs no kernel: it takes neither SPIR-V nor PTX");

  const code_row* oldest = nullptr;
  for (const code_row& row : rows_of(kernel))
    if (device.accepts(row.target.format) &&
        (oldest == nullptr || row.target.architecture < oldest->target.architecture))
      oldest = &row;
  if (oldest == nullptr)
    raise(errc::kernel_not_supported, clause{"kernel-no-device-image"},
          "the program has no code of this kernel for " + name +
              "; compile it with refsycl-c++ and " + backend::option_for(*newest));
  if (const auto missing = oldest->features & ~device.abilities().features)
    raise(errc::kernel_not_supported, clause{"kernel-code-features"},
          "the kernel needs " + backend::name_features(missing) + ", which the driver of " + name +
              " lacks");
  raise(errc::kernel_not_supported, clause{"kernel-code-architecture"},
        "the kernel is " + backend::name_target(oldest->target) + ", and " + name +
            " takes at most " + backend::name_target(*newest) +
            (newest->format == backend::code_format::spirv
                 ? ""
                 : "; compile it with " + backend::option_for(*newest)));
}

} // namespace

// @clause{model-offline-compilation}
std::optional<backend::kernel_code> find_code(const kernel_record& kernel,
                                              const backend::device& device) {
  constexpr auto host = backend::code_format::host;
  if (device.accepts(host))
    return backend::kernel_code{host, {}, kernel.name, &kernel, traits_of(kernel)};

  const backend::code_abilities abilities = device.abilities();
  const code_row* best = nullptr;
  for (const code_row& row : rows_of(kernel))
    // @clause{kernel-code-architecture} @clause{kernel-code-features}
    if (device.accepts(row.target.format) && row.target.architecture <= abilities.architecture &&
        (row.features & ~abilities.features) == 0 &&
        (best == nullptr || row.target.architecture > best->target.architecture))
      best = &row;
  // @clause{kernel-no-device-image}
  if (best == nullptr) return std::nullopt;
  const auto& compiled = *kernel.compiled;
  return backend::kernel_code{
      best->target.format,
      compiled.bytes_of(best->code),
      reinterpret_cast<const char*>(compiled.bytes_of(compiled.entry_point).data()),
      &kernel,
      compiled.traits,
      best->features};
}

backend::kernel_code require_code(const kernel_record& kernel, const backend::device& device) {
  if (const auto code = find_code(kernel, device)) return *code;
  explain_absence(kernel, device);
}

bool has_format(const kernel_record& kernel, backend::code_format format) {
  return std::ranges::any_of(rows_of(kernel),
                             [&](const code_row& row) { return row.target.format == format; });
}

backend::kernel_traits traits_of(const kernel_record& kernel) {
  return kernel.compiled != nullptr ? kernel.compiled->traits : backend::kernel_traits{};
}

} // namespace refsycl::core
