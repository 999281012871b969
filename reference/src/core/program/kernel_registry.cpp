#include "core/program/kernel_registry.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

namespace refsycl::core {
namespace {

using sycl::detail::compiled_kernel;
using sycl::detail::kernel_record;

struct registry {
  std::mutex mutex;
  std::vector<const kernel_record*> kernels;
};

/// Never destroyed, since a library may be unloaded after this one's statics are gone.
registry& the_registry() {
  static auto* const instance = new registry;
  return *instance;
}

/// Null also for a format that this release cannot read, which leaves the kernel to the host.
const compiled_kernel* compiled_form(const kernel_record& kernel) {
  const compiled_kernel* compiled = kernel.compiled;
  return compiled && compiled->version == compiled_kernel::current_version ? compiled : nullptr;
}

std::span<const std::byte> bytes_of(const compiled_kernel& kernel, compiled_kernel::part part) {
  return {reinterpret_cast<const std::byte*>(&kernel) + part.offset, part.size};
}

} // namespace

std::vector<const kernel_record*> registered_kernels() {
  registry& all = the_registry();
  const std::lock_guard lock{all.mutex};
  return all.kernels;
}

std::optional<backend::kernel_code> find_code(const kernel_record& kernel,
                                              const backend::device& device) {
  using enum backend::code_format;
  if (device.accepts(host))
    return backend::kernel_code{host, {}, kernel.name, &kernel, traits_of(kernel)};

  const compiled_kernel* compiled = compiled_form(kernel);
  if (!compiled) return std::nullopt;
  const auto* entry_point =
      reinterpret_cast<const char*>(bytes_of(*compiled, compiled->entry_point).data());
  for (const auto& [format, code] : {std::pair{ptx, compiled->ptx}, {spirv, compiled->spirv}})
    if (code.size != 0 && device.accepts(format))
      return backend::kernel_code{format, bytes_of(*compiled, code), entry_point, &kernel,
                                  compiled->traits};
  return std::nullopt;
}

backend::kernel_traits traits_of(const kernel_record& kernel) {
  const compiled_kernel* compiled = compiled_form(kernel);
  return compiled ? compiled->traits : backend::kernel_traits{};
}

} // namespace refsycl::core

namespace sycl::detail {

kernel_registration::kernel_registration(const kernel_record& kernel) noexcept : kernel_(&kernel) {
  auto& all = refsycl::core::the_registry();
  const std::lock_guard lock{all.mutex};
  all.kernels.push_back(kernel_);
}

kernel_registration::~kernel_registration() {
  auto& all = refsycl::core::the_registry();
  const std::lock_guard lock{all.mutex};
  // Statics die in reverse order, so the search from the back ends at once.
  all.kernels.erase(std::find(all.kernels.rbegin(), all.kernels.rend(), kernel_).base() - 1);
}

} // namespace sycl::detail
