#pragma once

// Places in the program. A site is a whole call path, interned to a small number, so that a report
// can name the program's own line even where the access itself is in a header.

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace refsycl::check {

enum class site : std::uint32_t { unknown };
inline constexpr unsigned site_bits = 20;

namespace site_table {

struct entry {
  const void* return_address;
  site caller;
};

inline constinit std::array<entry, std::size_t{1} << site_bits> entries{};

site insert(std::size_t slot, site caller, const void* return_address);

} // namespace site_table

/// The path `caller`, then one more call. Needs the checker's lock.
inline site extend(site caller, const void* return_address) {
  const std::uint64_t key = reinterpret_cast<std::uintptr_t>(return_address) +
                            (std::uint64_t{static_cast<std::uint32_t>(caller)} << 40);
  const std::size_t slot = key * 0x9e3779b97f4a7c15U >> (64 - site_bits);
  const auto& found = site_table::entries[slot];
  if (found.return_address == return_address && found.caller == caller) return site(slot);
  return site_table::insert(slot, caller, return_address);
}

inline const void* innermost_address(site path) {
  return site_table::entries[static_cast<std::uint32_t>(path)].return_address;
}

/// The instrumented functions that a thread or a work-item is in. Those past the capacity are
/// counted but not kept.
class call_stack {
public:
  void enter(const void* return_address) {
    if (depth_ < frames_.size()) frames_[depth_] = {return_address, site::unknown};
    ++depth_;
  }
  void leave() { --depth_; }
  void clear() { depth_ = 0; }

  /// Has the paths of a command's code continue that of its submission, so that each has a line of
  /// the program, even in a kernel of the library. Call it before that code is entered.
  void continue_from(site submission) { root_ = submission; }

  /// Fills as much as it can with return addresses, the innermost first.
  void copy_innermost(std::span<const void*> calls) const {
    if (depth_ > frames_.size()) return;
    for (std::size_t next = 0; next < calls.size() && next < depth_; ++next)
      calls[next] = frames_[depth_ - 1 - next].return_address;
  }

  /// The site of a call from the innermost function. Needs the checker's lock.
  site at(const void* return_address) {
    const std::size_t kept = depth_ < frames_.size() ? depth_ : frames_.size();
    if (kept == 0) return extend(root_, return_address);
    const site known = frames_[kept - 1].path;
    return extend(known != site::unknown ? known : intern(kept), return_address);
  }

private:
  struct frame {
    const void* return_address;
    site path; ///< Worked out when first needed.
  };

  site intern(std::size_t kept);

  site root_ = site::unknown;
  std::size_t depth_ = 0;
  std::array<frame, 48> frames_{};
};

/// Where the calling thread is, found by unwinding. Needs the checker's lock.
site current_site();

struct source_location {
  std::string file = "<unknown>";
  unsigned line = 0, column = 0; ///< Zero if not known.

  std::string file_and_line() const;
  friend bool operator==(const source_location&, const source_location&) = default;
};

/// The places of a site that are in the program's own source, the innermost first. With no line to
/// be had, they are offsets in its binaries. Slow at the first call for a site, since it runs a
/// symbolizer.
const std::vector<source_location>& program_locations(site path);

/// The innermost of those.
source_location locate(site path);

} // namespace refsycl::check
