#include "check/report/sites.hpp"

#include <execinfo.h>

namespace refsycl::check {

site site_table::insert(std::size_t slot, site caller, const void* return_address) {
  constexpr int most_probes = 64; // Past this the table counts as full.
  for (int probe = 0; probe < most_probes; ++probe, slot = (slot + 1) % entries.size()) {
    entry& candidate = entries[slot];
    if (slot == 0) continue;
    if (candidate.return_address == nullptr) candidate = {return_address, caller};
    if (candidate.return_address == return_address && candidate.caller == caller) return site(slot);
  }
  return site::unknown;
}

site call_stack::intern(std::size_t kept) {
  std::size_t next = kept;
  while (next > 0 && frames_[next - 1].path == site::unknown) --next;
  site path = next > 0 ? frames_[next - 1].path : root_;
  for (; next < kept; ++next)
    path = frames_[next].path = extend(path, frames_[next].return_address);
  return path;
}

site current_site() {
  std::array<void*, 64> addresses{};
  site path = site::unknown;
  for (int next = backtrace(addresses.data(), addresses.size()); next-- > 0;)
    path = extend(path, addresses[next]);
  return path;
}

} // namespace refsycl::check
