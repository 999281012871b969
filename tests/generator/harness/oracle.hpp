#pragma once

// Work-items and groups in plain C++. The members have SYCL's names, so that the text of a kernel
// is the same here as on a device, but nothing here comes from a SYCL implementation.

#include "trial.hpp"

namespace oracle {

using generated::sizes;
using generated::u32;

struct meeting;

/// A work-group or a sub-group, as one of its members sees it.
class group {
public:
  group() = default;
  group(meeting& members, u32 id, u32 member) : members_(&members), id_(id), member_(member) {}

  u32 get_group_linear_id() const { return id_; }
  u32 get_local_linear_id() const { return member_; }
  u32 get_local_linear_range() const;
  bool leader() const { return member_ == 0; }

  /// Returns once all members have called it.
  void wait() const;

  /// Each member passes a value, and gets those of all, in the order of their ids.
  template <class T>
  std::vector<T> gather(const T& own) const {
    std::vector<T> all;
    for (const void* each : publish(&own)) all.push_back(*static_cast<const T*>(each));
    wait();
    return all;
  }

private:
  const std::vector<const void*>& publish(const void* own) const;

  meeting* members_ = nullptr;
  u32 id_ = 0, member_ = 0;
};

class work_item {
public:
  std::size_t get_id(int axis) const { return global_id[axis]; }
  std::size_t get_range(int axis) const { return shape.global[axis]; }
  std::size_t get_linear_id() const {
    return (global_id[0] * shape.global[1] + global_id[1]) * shape.global[2] + global_id[2];
  }

  std::size_t get_global_id(int axis) const { return get_id(axis); }
  std::size_t get_global_range(int axis) const { return get_range(axis); }
  std::size_t get_global_linear_id() const { return get_linear_id(); }
  std::size_t get_local_id(int axis) const { return global_id[axis] % shape.local[axis]; }
  std::size_t get_local_range(int axis) const { return shape.local[axis]; }
  std::size_t get_local_linear_id() const { return work_group.get_local_linear_id(); }
  std::size_t get_group(int axis) const { return global_id[axis] / shape.local[axis]; }
  std::size_t get_group_linear_id() const { return work_group.get_group_linear_id(); }
  group get_group() const { return work_group; }
  group get_sub_group() const { return sub_group; }

  generated::launch_shape shape;
  sizes global_id;
  group work_group{}, sub_group{};
};

template <int Dimensions>
using item = work_item;
template <int Dimensions>
using nd_item = work_item;

enum class order { forward, backward };

/// Runs a kernel. Its sub-groups are those that the placements in `global` describe.
/// Throws if they describe none, or if a work-item waits for one that never comes.
void run(const generated::trial& kernel, const generated::addresses& global, order turns);

/// Fills in the placements for sub-groups of consecutive work-items.
void place_in_runs(const generated::launch_shape& shape, u32 width,
                   generated::placement* placements);

} // namespace oracle
