#include "api/core_of.hpp"

#include <sycl/ext/oneapi/device_queries.hpp>

#include <algorithm>

#include <unistd.h>

namespace sycl {

using detail::clause;

// @clause{device-default}
device::device() : device(default_selector_v) {}

// @clause{backend-query-noexcept}
// @clause{model-platform-structure}
// @clause{platform-devices}
backend device::get_backend() const noexcept { return core_of(*this).platform.id; }

// @clause{device-info-platform}
platform device::get_platform() const { return detail::to_public(core_of(*this).platform); }

bool device::has(aspect wanted) const { return core_of(*this).has(wanted); }

// @clause{device-extensions}
bool device::has_extension(const std::string& extension) const {
  return std::ranges::count(core_of(*this).properties().extensions, extension) != 0;
}

void device::refuse_partition() const {
  // @clause{errc-meanings}
  raise(errc::feature_not_supported, clause{"device-partition-unsupported"},
        core_of(*this).properties().name + " cannot be partitioned");
}

// No back end is asked to share a device's memory with another. @clause{peer-access-query}
bool device::ext_oneapi_can_access_peer(const device& peer,
                                        ext::oneapi::peer_access /*kind*/) const {
  return peer == *this;
}

void device::ext_oneapi_enable_peer_access(const device& peer) const {
  if (!ext_oneapi_can_access_peer(peer))
    raise(errc::feature_not_supported, clause{"peer-access-enable"},
          get_info<info::device::name>() + " cannot access the memory of that other device");
}

void device::ext_oneapi_disable_peer_access(const device& peer) const {
  if (peer != *this)
    raise(errc::invalid, clause{"peer-access-enable"}, "access to that peer is not enabled");
}

// @clause{device-list} @clause{device-list-by-type}
std::vector<device> device::get_devices(info::device_type type) {
  std::vector<device> all;
  for (const auto& owner : platform::get_platforms())
    std::ranges::copy(owner.get_devices(type), std::back_inserter(all));
  return all;
}

/// @clause{selector-no-device-code}
device device::select(const detail::device_scorer& score) {
  const auto candidates = get_devices();
  const device* best = nullptr;
  int best_score = -1;
  // @clause{selector-sees-all-devices} @clause{selector-highest-score} @clause{selector-tie}
  for (const auto& candidate : candidates)
    if (const int next = score(candidate); next > best_score) {
      best = &candidate;
      best_score = next;
    }
  if (best == nullptr)
    // @clause{errc-meanings}
    raise(errc::runtime, clause{"selector-no-device"},
          "the selector accepts none of the visible devices (" + std::to_string(candidates.size()) +
              "). refsycl-ls lists them, and the default selector also refuses a device for which "
              "the program has no code");
  // @clause{selector-highest-score}
  return *best;
}

const detail::device_properties& detail::properties_of(const device& subject) {
  return core_of(subject).properties();
}

bool detail::has_aspect(const device& subject, aspect wanted) { return subject.has(wanted); }

const detail::device_properties& detail::opencl_properties_of(const device& subject) {
  if (subject.get_backend() != backend::opencl)
    raise(errc::invalid, clause{"device-opencl-only-queries"},
          "only an OpenCL device answers this query");
  return properties_of(subject);
}

platform info::device::platform::query(const sycl::device& subject) {
  return subject.get_platform();
}

device info::device::parent_device::query(const sycl::device& subject) {
  raise(errc::invalid, clause{"device-root-has-no-parent"},
        subject.get_info<name>() + " is not a sub-device");
}

std::uint64_t ext::intel::info::device::free_memory::query(const sycl::device& subject) {
  if (!subject.has(aspect::ext_intel_free_memory))
    raise(errc::feature_not_supported, clause{"dialect-free-memory"},
          sycl::detail::properties_of(subject).name + " does not tell its free memory");
  return core_of(subject).driver.free_memory().value_or(
      static_cast<std::uint64_t>(sysconf(_SC_AVPHYS_PAGES)) * sysconf(_SC_PAGESIZE));
}

// @clause{khr-max-work-group-range-size}
std::size_t khr::info::device::max_work_group_range_size::query(const sycl::device& subject) {
  std::size_t total = 1;
  for (const std::size_t limit : sycl::detail::properties_of(subject).max_work_groups)
    if (__builtin_mul_overflow(total, limit, &total)) return SIZE_MAX;
  return total;
}

} // namespace sycl
