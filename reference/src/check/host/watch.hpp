#pragma once

// Ordinary host memory that the runtime has been given. Only such memory is watched: an access to
// any other costs little while there is none, and else a look into two tables.

#include "check/host/address_table.hpp"
#include "check/memory/accesses.hpp"
#include "check/memory/address_range.hpp"
#include "check/order/threads.hpp"

#include <boost/container/small_vector.hpp>

namespace refsycl::check {

enum class ending : std::uint8_t { freed, out_of_scope };

/// One use of a range by the runtime. All members but `is_open` need the checker's lock.
class watch : public std::enable_shared_from_this<watch> {
public:
  /// Which of the host's accesses are shown to `reached`.
  enum class interest : std::uint8_t { none, writes, all };

  /// `is_written` if the runtime may write there.
  watch(address_range range, bool is_written) : range(range), is_written(is_written) {}
  watch(const watch&) = delete;
  watch& operator=(const watch&) = delete;
  virtual ~watch() = default;

  /// It is kept alive from `open` to `close`. Closing it again does nothing.
  void open(interest wanted);
  void close();
  /// Does nothing unless it is open.
  void set_interest(interest wanted);

  bool is_open() const { return is_open_; }
  bool minds(bool writes) const { return interest_ >= (writes ? interest::writes : interest::all); }

  /// May let go of the lock for a while.
  virtual void reached(const access& /*made*/) {}
  /// The calling thread ends the life of the memory. The watch is closed afterwards.
  virtual void ended(ending how, site where) = 0;

  const address_range range;
  const bool is_written;

private:
  using index = std::multimap<std::uintptr_t, std::shared_ptr<watch>>;

  interest interest_ = interest::none;
  std::atomic<bool> is_open_ = false;
  index::iterator place_;
};

using watch_list = boost::container::small_vector<std::shared_ptr<watch>, 4>;

/// The open watches that conflict with a read or a write of a range. Thousands of commands may be
/// pending on one range, so by default only the oldest few are given. Needs the checker's lock.
watch_list watches_against(address_range range, bool writes, std::size_t most = 16);

/// The lowest address at which an open watch in a range begins, or else the highest address of all.
/// Needs the checker's lock.
std::uintptr_t first_watched_in(address_range range);

/// False in the checker's own code, and in a child process, where the parent's commands never run.
bool may_enter_checker();

// These three take the lock if they need it.

/// Returns the bytes that all the watches share to which it was shown, or none.
address_range watched_access(address_range range, bool writes, const void* return_address);
void host_task_access(address_range range, bool writes, const void* return_address);
void memory_ends(address_range range, ending how);

/// Counts of the watches that mind some bytes, by which most accesses are passed without the lock.
namespace watch_filter {

struct counts {
  std::atomic<std::uint32_t> of_reads, of_writes;
};

/// A watch is counted in the coarse cells that it covers, and in the fine ones for the rest.
inline constinit address_table<counts, 6> fine;
inline constinit address_table<counts, 16> coarse;
inline constinit counts total;

inline bool minds(const counts* cell, bool writes) {
  return cell != nullptr &&
         (writes ? cell->of_writes : cell->of_reads).load(std::memory_order_relaxed) != 0;
}

[[gnu::always_inline]] inline bool may_mind(address_range range, bool writes) {
  if (!minds(&total, writes)) return false;
  for (std::uintptr_t at = range.begin / fine.granule * fine.granule; at < range.end();
       at += fine.granule)
    if (minds(fine.find(at), writes) || minds(coarse.find(at), writes)) return true;
  return false;
}

} // namespace watch_filter

/// For each access by host code to memory that is not the arena's.
[[gnu::always_inline]] inline void ordinary_access(const void* address, std::size_t bytes,
                                                   bool writes, const void* return_address) {
  const auto range = address_range::of(address, bytes);
  if (this_thread.host_task != nullptr)
    host_task_access(range, writes, return_address);
  else if (watch_filter::may_mind(range, writes))
    watched_access(range, writes, return_address);
}

} // namespace refsycl::check
