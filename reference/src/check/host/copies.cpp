#include "check/host/copies.hpp"

#include "check/host/objects.hpp"
#include "check/host/task_footprints.hpp"

namespace refsycl::check {
namespace {

/// The operands of the copies that have run, and the footprints of host tasks, by their segments.
std::multimap<segment, std::weak_ptr<watch>>& past_uses() {
  static auto* const instance = new std::multimap<segment, std::weak_ptr<watch>>;
  return *instance;
}

/// While there are any, a copy is remembered even once the program knows of it: they may not.
constinit std::size_t unfinished_host_tasks = 0;

segment_set& known_to_host_tasks() {
  static auto* const instance = new segment_set;
  return *instance;
}

/// The source or the destination of a copy.
class copy_operand final : public watch {
public:
  /// `is_shared` if the command has a share in the memory's ownership.
  copy_operand(address_range range, bool is_written, command& user, bool is_shared)
      : watch(range, is_written), user_(user.shared_from_this()), is_shared_(is_shared) {}

  /// Whether the host's accesses so far came first can be told only now, since the command may have
  /// waited for a host task, a host accessor or a kernel that heard from the host.
  void copy_begins() {
    if (!is_open()) return;
    copied_ = device().order.command_segments().begin;
    close_once_known(copied_, shared_from_this());
    for (const auto& [when, made] : std::exchange(early_, {}))
      if (!user_->actor.known.contains(when)) report_host_race(made, is_host_task_segment(when));
    for (const auto& each : watches_against(range, true))
      if (auto* const other = dynamic_cast<copy_operand*>(each.get()))
        follow(*other);
      else if (auto* const footprint = dynamic_cast<task_footprint*>(each.get()))
        follow(*footprint);
  }

  void reached(const access& made) override {
    if (may_act_for_host_task()) return;
    host_actor& actor = this_thread.actor();
    if (copied_ != 0) {
      if (actor.known.contains(copied_)) {
        if (this_thread.host_task == nullptr) close();
      } else if (!this_thread.is_disposing) {
        report_host_race(made, this_thread.host_task != nullptr);
      }
      return;
    }
    early_.try_emplace(actor.current(), made);
    // The program may never wait, once it has read a wrong value.
    hasten(*user_);
  }

  // The last owner of shared memory need not have waited: the owner before it has.
  /// @clause{memory-operation-bounds}
  void ended(ending how, site where) override {
    if (copied_ != 0 &&
        (this_thread.actor().known.contains(copied_) || is_shared_ || this_thread.is_disposing ||
         known_to_host_tasks().contains(copied_) || may_act_for_host_task()))
      return;
    report(clause{"memory-operation-bounds"},
           how == ending::freed ? "host memory is freed without waiting for a copy that uses it"
                                : "a variable's life ends without a wait for a copy that uses it",
           locate(where).line != 0 ? where : user_->submitted,
           [&] { return std::vector{describe()}; });
  }

private:
  std::string describe() const {
    return "the copy submitted at " + locate(user_->submitted).file_and_line() +
           (is_written ? " writes " : " reads ") + describe_bytes(range);
  }

  /// @clause{memory-operation-host-race} @clause{command-data-race}
  void report_host_race(const access& made, bool by_host_task) const {
    const auto lines = [&] {
      return std::vector{std::string{made.writes ? "write of " : "read of "} +
                             describe_bytes(address_range::of(made.address, made.bytes)),
                         describe()};
    };
    if (by_host_task)
      report(clause{"command-data-race"}, "a host task and a copy reach host memory in no order",
             made.where, lines);
    else
      report(clause{"memory-operation-host-race"},
             is_written ? "the host uses the destination of a copy that it has not waited for"
                        : "the host changes the source of a copy that it has not waited for",
             made.where, lines);
  }

  /// @clause{command-data-race}
  void follow(copy_operand& other) const {
    if (other.copied_ == 0 || other.user_ == user_) return;
    if (user_->actor.known.contains(other.copied_)) {
      // Whatever races with the earlier copy now races with this one too.
      if ((is_written || !other.is_written) && range.covers(other.range)) other.close();
    } else if (is_written || other.is_written) {
      report(clause{"command-data-race"}, "two copies reach the same host memory in no order",
             user_->submitted, [&] { return std::vector{describe(), other.describe()}; });
    }
  }

  void follow(task_footprint& task) const {
    const address_range both = range.shared_with(task.reached_so_far());
    if (user_->actor.known.contains(task.when))
      task.close();
    else if (both.bytes != 0 && (is_written || task.is_written))
      report_host_race(
          {reinterpret_cast<const void*>(both.begin), both.bytes, task.is_written, task.where},
          true);
  }

  const std::shared_ptr<command> user_;
  const bool is_shared_;
  segment copied_ = 0;              ///< The command's first segment, once it has begun.
  std::map<segment, access> early_; ///< Until then, the first access of each segment of the host.
};

/// The ordinary host memory that the steps read or write. The rows of one copy make one range.
std::vector<address_range> host_ranges(const core::work& planned, bool written) {
  std::vector<address_range> ranges;
  const auto add = [&](const void* to, const void* from, std::size_t bytes) {
    const void* const address = written ? to : from;
    if (arena::find(address) != nullptr) return;
    if (const auto next = address_range::of(address, bytes);
        ranges.empty() || ranges.back().end() != next.begin)
      ranges.push_back(next);
    else
      ranges.back().bytes += bytes;
  };
  for (const core::step& next : planned.steps)
    if (const auto* const copy = std::get_if<core::copy_step>(&next))
      add(copy->to, copy->from, copy->bytes);
    else if (const auto* const rows = std::get_if<backend::strided_copy>(&next))
      add(rows->to, rows->from,
          rows->row_bytes * rows->rows * rows->planes); // The host's is packed.
  return ranges;
}

/// @clause{memory-operation-bounds}
bool check_operand_bounds(address_range range, bool written, site submitted) {
  const std::optional<shortfall> fault = shortfall_of(range);
  if (!fault) return true;
  report(clause{"memory-operation-bounds"},
         fault->is_dead ? "a copy is given a host object whose life has ended"
                        : "a copy reaches past the end of a host object",
         submitted,
         [&] { return std::vector{(written ? "write of " : "read of ") + fault->details}; });
  return false;
}

} // namespace

void watch_copies(command& user, const core::work& planned) {
  if (planned.host_action) {
    ++unfinished_host_tasks;
    user.when_finished.emplace_back([&user] {
      known_to_host_tasks().add(user.actor.known);
      if (--unfinished_host_tasks == 0) forget_copies_in(program_actor().known);
    });
  }
  for (const bool written : {false, true})
    for (const address_range range : host_ranges(planned, written)) {
      if (!check_operand_bounds(range, written, user.submitted)) continue;
      const bool is_shared = std::ranges::any_of(
          planned.resources, [&](const auto& owned) { return range.holds(owned.get()); });
      const auto operand = std::make_shared<copy_operand>(range, written, user, is_shared);
      operand->open(written ? watch::interest::all : watch::interest::writes);
      user.when_run.emplace_back([operand] { operand->copy_begins(); });
    }
}

void forget_copies_in(const segment_set& known) {
  auto& uses = past_uses();
  if (uses.empty() || unfinished_host_tasks != 0) return;
  for (const segment_run run : known.runs())
    for (auto next = uses.lower_bound(run.begin); next != uses.end() && next->first < run.end;
         next = uses.erase(next))
      if (const auto subject = next->second.lock()) subject->close();
}

void close_once_known(segment when, const std::shared_ptr<watch>& subject) {
  past_uses().emplace(when, subject);
}

} // namespace refsycl::check
