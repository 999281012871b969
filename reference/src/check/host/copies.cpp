#include "check/host/copies.hpp"

#include "check/host/objects.hpp"
#include "check/host/watch.hpp"

namespace refsycl::check {
namespace {

class copy_operand;

/// The operands of the commands that have run, by the first segment of each.
std::multimap<segment, std::weak_ptr<copy_operand>>& copied_operands() {
  static auto* const instance = new std::multimap<segment, std::weak_ptr<copy_operand>>;
  return *instance;
}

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
    copied_operands().emplace(copied_, std::static_pointer_cast<copy_operand>(shared_from_this()));
    for (const auto& [when, made] : std::exchange(early_, {}))
      if (!user_->actor.known.contains(when)) report_host_race(made, is_host_task_segment(when));
    for (const auto& each : watches_against(range, is_written))
      if (auto* const other = dynamic_cast<copy_operand*>(each.get())) follow(*other);
  }

  void reached(const access& made) override {
    if (may_act_for_host_task()) return;
    host_actor& actor = this_thread.actor();
    if (copied_ != 0) {
      if (!actor.known.contains(copied_) && !this_thread.is_disposing)
        report_host_race(made, this_thread.host_task != nullptr);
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
    if (!user_->actor.known.contains(other.copied_))
      report(clause{"command-data-race"}, "two copies reach the same host memory in no order",
             user_->submitted, [&] { return std::vector{describe(), other.describe()}; });
    // Whatever races with the earlier copy now races with this one too.
    if (is_written && range.begin <= other.range.begin && range.end() >= other.range.end())
      other.close();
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
  auto& operands = copied_operands();
  if (operands.empty()) return;
  for (const segment_run run : known.runs())
    for (auto next = operands.lower_bound(run.begin);
         next != operands.end() && next->first < run.end; next = operands.erase(next))
      if (const auto operand = next->second.lock()) operand->close();
}

void note_host_task_knew(const segment_set& known) { known_to_host_tasks().add(known); }

} // namespace refsycl::check
