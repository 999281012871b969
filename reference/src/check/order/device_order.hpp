#pragma once

// Happens-before for the device's running command.
//
// Work-groups run one after the other. Within one, a sub-group runs until it meets the work-group
// at a barrier, and within that a work-item runs until it meets any group. So what barriers have
// told the running work-item is always three runs of segments. Atomics add channels to those.

#include "check/memory/shadow.hpp"

#include <deque>
#include <unordered_map>

namespace refsycl::check {

/// What has been released through one atomic object within one scope, or through one fence. A
/// release is stamped with the segment that it ends.
struct channel {
  /// All that was released through `source` until `until`.
  struct view {
    const channel* source;
    segment until;
  };
  struct release {
    segment_run run;
    segment time;
  };

  bool holds(segment wanted, segment until) const;

  std::array<std::vector<release>, 3> runs;        ///< One list for each of the three runs.
  std::vector<std::pair<segment, view>> inherited; ///< What each releaser had acquired, by time.
};

class device_order {
public:
  /// `known` has happened before the command, and may grow while it runs.
  void begin_command(const segment_set& known);
  /// Begins a step, which follows the command's earlier ones.
  void begin_step();
  /// The segments of the command so far.
  segment_run command_segments() const { return {command_begin_, now_ + 1}; }

  // Each of these begins the narrower ones too.
  void begin_group();
  void begin_sub_group();
  void begin_work_item();

  /// All the work-items of the work-group or the sub-group have met.
  void meet(reach group);

  void atomic_read(const void* object, reach scope, bool acquires);
  void atomic_write(const void* object, reach scope, bool releases);
  void fence(reach scope, bool acquires, bool releases);

  segment now() const { return now_; }
  segment group_begin() const { return group_.begin; }
  bool in_command(segment earlier) const {
    return earlier >= command_begin_ && earlier < first_host_segment;
  }
  bool in_step(segment earlier) const {
    return earlier >= step_begin_ && earlier < first_host_segment;
  }
  /// The widest scope of a release fence that the running work-item is behind.
  reach fence_scope() const {
    return std::max(
        {item_heard_.fence_scope, sub_group_heard_.fence_scope, group_heard_.fence_scope});
  }
  bool has_channels() const { return !channels_.empty(); }

  /// Whether a segment is known to have happened, atomics aside.
  bool plainly_follows(segment earlier) {
    if (!in_step(earlier)) return last_found_.contains(earlier) || follows_before_step(earlier);
    return earlier >= item_begin_ || group_.contains(earlier) || sub_group_.contains(earlier);
  }
  bool follows(segment earlier) {
    return plainly_follows(earlier) || (has_channels() && acquired(earlier));
  }

  /// The narrowest scope that holds both the running work-item and whoever ran a segment.
  reach distance_to(segment earlier) const {
    if (earlier >= first_host_segment) return reach::system;
    if (earlier >= sub_group_.begin) return reach::sub_group;
    return earlier >= group_.begin ? reach::work_group : reach::device;
  }

private:
  /// What atomics have told a work-item or a group. Its members pool it whenever they meet.
  struct hearsay {
    void absorb(hearsay& other);

    std::vector<channel::view> acquired;
    std::vector<std::pair<channel::view, reach>> observed; ///< Acquired only by a later fence.
    const channel* fence = nullptr;                        ///< Released by any later atomic write.
    reach fence_scope = reach::none;
  };

  using channel_map = std::unordered_map<const void*, channel*>;

  bool follows_before_step(segment earlier);
  bool acquired(segment earlier) const;
  void publish(channel& target);
  channel_map& channels_in(reach scope) { return by_scope_[static_cast<std::size_t>(scope) - 1]; }
  std::array<hearsay*, 3> heard() { return {&item_heard_, &sub_group_heard_, &group_heard_}; }

  const segment_set* known_ = nullptr;
  segment_run last_found_;
  segment now_ = 1, command_begin_ = 0, step_begin_ = 0, item_begin_ = 0;
  segment_run group_, sub_group_; ///< From the group's start to its members' last meeting.

  std::deque<channel> channels_;
  std::array<channel_map, 3> by_scope_; ///< Of the running sub-group, work-group and step.
  hearsay item_heard_, sub_group_heard_, group_heard_;
  hearsay sub_group_pool_, group_pool_; ///< From the members that have arrived at the next meeting.
};

} // namespace refsycl::check
