#include "core/program/kernel_registry.hpp"

#include "core/program/abi_check.hpp"

#include <sycl/detail/abi/compiled_kernel.hpp>

#include <atomic>
#include <map>
#include <mutex>

namespace refsycl::core {
namespace {

using sycl::detail::kernel_record;

struct registry {
  std::mutex mutex;
  std::map<kernel_serial, const kernel_record*> kernels;
  kernel_serial newest = 0;
  /// The registrations that have ended, under the serial that was then the newest.
  std::multimap<kernel_serial, kernel_serial> ended;
};

/// Never destroyed, since a library may be unloaded after this one's statics are gone.
registry& the_registry() {
  static auto* const instance = new registry;
  return *instance;
}

} // namespace

std::vector<const kernel_record*> registered_kernels() {
  registry& all = the_registry();
  const std::scoped_lock lock{all.mutex};
  std::vector<const kernel_record*> records;
  records.reserve(all.kernels.size());
  for (const auto& [serial, record] : all.kernels) records.push_back(record);
  return records;
}

kernel_serial serial_of(const kernel_record& kernel) {
  require_version(kernel.version, &kernel);
  const std::atomic_ref serial{kernel.serial};
  if (const kernel_serial known = serial.load(std::memory_order_acquire)) return known;

  if (kernel.compiled != nullptr) require_version(kernel.compiled->version, &kernel);
  registry& all = the_registry();
  const std::scoped_lock lock{all.mutex};
  if (serial == 0) {
    all.kernels.emplace_hint(all.kernels.end(), ++all.newest, &kernel);
    serial = all.newest;
  }
  return serial;
}

const kernel_record* find_kernel(kernel_serial serial) {
  registry& all = the_registry();
  const std::scoped_lock lock{all.mutex};
  const auto found = all.kernels.find(serial);
  return found != all.kernels.end() ? found->second : nullptr;
}

std::vector<kernel_serial> ended_between(kernel_serial first, kernel_serial last) {
  registry& all = the_registry();
  const std::scoped_lock lock{all.mutex};
  std::vector<kernel_serial> serials;
  for (auto at = all.ended.lower_bound(first); at != all.ended.end() && at->first < last; ++at)
    serials.push_back(at->second);
  return serials;
}

} // namespace refsycl::core

namespace sycl::detail {

// Programs of every release call this constructor first, so its signature must stay as it is.
kernel_registration::kernel_registration(const kernel_record& kernel) noexcept : kernel_(&kernel) {
  refsycl::core::serial_of(kernel);
}

kernel_registration::~kernel_registration() {
  auto& all = refsycl::core::the_registry();
  const std::scoped_lock lock{all.mutex};
  // @clause{kernel-library-unloaded}
  all.kernels.erase(kernel_->serial);
  all.ended.emplace_hint(all.ended.end(), all.newest, kernel_->serial);
}

} // namespace sycl::detail
