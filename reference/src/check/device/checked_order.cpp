#include "check/device/checked_order.hpp"

#include "check/memory/atomics.hpp"

#include "host_execution/group_runner.hpp"

#include <deque>
#include <optional>

namespace refsycl::check {
namespace {

using host_execution::group_call;
using host_execution::item_range;
using sycl::detail::host_work;

/// One work-item at a time, shuffled. In a round each sub-group takes a turn. A turn is passes over
/// its work-items, in which each runs until it meets a group, for as long as the sub-group meets.
class checked_order {
public:
  using strand_type = host_execution::strand<call_stack>;
  static constexpr bool kernel_stores_handoff = false;

  void prepare(kernel_run& kernel, const host_execution::group_launch& launch) {
    kernel_ = &kernel;
    launch_ = launch;
    left_blocks_.clear();
    has_run_a_group_ = false;
    groups_ = shuffle{launch.groups[0] * launch.groups[1] * launch.groups[2]};
  }

  /// Instrumented code has larger frames, and a report is written on the work-item's stack.
  static std::size_t stack_size(std::size_t /*serial*/) {
    return 4 * host_execution::current_settings().stack_size;
  }

  host_execution::group_block allocate(std::size_t bytes, std::size_t alignment) {
    allocation* const memory = arena::allocate(bytes, shadow_page::bytes, allocation::role::local);
    if (memory == nullptr) throw std::bad_alloc{};
    if (kernel_->local_memory == nullptr) kernel_->local_memory = memory;
    return {{memory->begin, [](std::byte* unused) { arena::release(*arena::find(unused)); }},
            bytes,
            alignment};
  }

  bool begin_group(backend::extent& id) {
    if (groups_.is_done()) return false;
    id = kernel_->group = launch_.group_at(groups_.take());
    items_.assign(launch_.group_size, {});
    kernel_->order.begin_group();
    begin_round();
    return choose_next();
  }

  /// Work-groups take turns among several blocks, so that an address tells a group's local memory
  /// from that of the groups shortly before it.
  void renew_local_memory(host_execution::group_block& block) {
    constexpr std::size_t blocks = 16;
    if (!std::exchange(has_run_a_group_, true) || block.size == 0) return;
    kernel_->local_memory->is_left = true;
    const auto& left = left_blocks_.emplace_back(std::move(block));
    if (left_blocks_.size() < blocks) {
      block = allocate(left.size, left.alignment);
    } else {
      block = std::move(left_blocks_.front());
      left_blocks_.pop_front();
    }
    kernel_->local_memory = arena::find(block.data.get());
    kernel_->local_memory->is_left = false;
  }

  bool is_on_a_stack(const volatile void* address) const {
    return std::ranges::any_of(items_, [&](const work_item& item) {
      return item.runner != nullptr && item.runner->context.holds(address);
    });
  }

  strand_type* next_released() { return choose_next() ? items_[*next_].runner : nullptr; }
  bool has_fresh_items() const { return next_.has_value(); }
  item_range take_fresh_items() const { return {*next_, 1}; }
  static void hand_back(std::uint32_t /*item*/) {}

  void resumes(strand_type& runner) {
    items_[runner.first].runner = &runner;
    kernel_->item = runner.first;
    kernel_->stack =
        address_range::of(runner.context.stack().data(), runner.context.stack().size());
    kernel_->work = address_range::of(static_cast<host_work*>(&runner), sizeof(host_work));
    kernel_->order.begin_work_item();
    enter_kernel(runner);
  }

  void arrives(strand_type& runner, const group_call& call) {
    leave_kernel();
    const site where = runner.state.at(call.caller);
    if (kernel_->is_hierarchical) {
      report(clause{"hierarchical-no-group-functions"},
             "a hierarchical kernel calls a group function", where,
             [&] { return std::vector{kernel_->describe()}; });
      stop();
    }
    work_item& item = items_[runner.first];
    item.progress = state::waiting;
    item.call = call;
    item.where = where;
    last_waiter_ = static_cast<std::uint32_t>(runner.first);
  }

  void finishes(strand_type& runner) {
    leave_kernel();
    items_[runner.first].progress = state::finished;
  }

  void fence(bool acquires) { kernel_->order.fence(reach::system, acquires, !acquires); }

  void meet(const group_call& call, strand_type* const* members, void* const* operands) {
    const auto [first, count] = call.members;
    check_agreement(first);
    kernel_->order.meet(reach_of(call.group));
    if (call.completion != nullptr) {
      kernel_->item = first;
      kernel_->in_group_function = true;
      enter_kernel(*members[0]);
      call.completion(operands, count);
      leave_kernel();
      kernel_->in_group_function = false;
      kernel_->order.meet(reach_of(call.group));
    }
    for (work_item& item : std::span{&items_[first], count}) item = {.runner = item.runner};
    if (call.group == sycl::memory_scope::sub_group)
      pass_ = shuffle{count};
    else
      begin_round();
  }

  [[noreturn]] void diverged(const backend::extent& /*id*/, const char* /*how*/) {
    check_agreement(*first_waiter(items_[last_waiter_].call.members, std::nullopt));
    check_agreement(*first_waiter({0, launch_.group_size}, std::nullopt));
    std::abort(); // One of the two has found a work-item that is elsewhere.
  }

  void note_uniform(std::uint64_t value) {
    std::uint64_t& digest = items_[sycl::detail::host_current_work->first].uniform_arguments;
    digest = (digest + value + 1) * 0x9e3779b97f4a7c15U;
  }

private:
  enum class state : std::uint8_t { runnable, waiting, finished };

  struct work_item {
    state progress = state::runnable;
    strand_type* runner = nullptr; ///< Null until it begins.
    // The meeting at which it waits.
    group_call call{};
    site where{};
    std::uint64_t uniform_arguments = 0;
  };

  /// The numbers below a count, in an order that the seed picks.
  class shuffle {
  public:
    shuffle() = default;
    explicit shuffle(std::size_t count) : sequence_({count, work_item_choice()}), count_(count) {}
    bool is_done() const { return turn_ == count_; }
    std::size_t take() { return (*sequence_)[turn_++]; }

  private:
    std::optional<permutation> sequence_;
    std::size_t count_ = 0, turn_ = 0;
  };

  void enter_kernel(strand_type& runner) {
    runner.state.continue_from(kernel_->owner.submitted);
    this_thread.work_item_calls = &runner.state;
    this_thread.kernel = kernel_;
  }

  static void leave_kernel() {
    this_thread.kernel = nullptr;
    this_thread.work_item_calls = nullptr;
  }

  void begin_round() {
    round_ = shuffle{(launch_.group_size + launch_.sub_group_size - 1) / launch_.sub_group_size};
    pass_ = {};
    sub_group_ = {0, 0};
  }

  /// False at the end of a round in which the work-group has not met.
  bool choose_next() {
    for (;;) {
      while (!pass_.is_done()) {
        next_ = sub_group_.first + static_cast<std::uint32_t>(pass_.take());
        if (items_[*next_].progress == state::runnable) return true;
      }
      if (const auto stuck = first_waiter(sub_group_, sycl::memory_scope::sub_group))
        check_agreement(*stuck);
      next_.reset();
      if (round_.is_done()) return false;
      const auto first = static_cast<std::uint32_t>(round_.take()) * launch_.sub_group_size;
      sub_group_ = {first, std::min(launch_.sub_group_size, launch_.group_size - first)};
      kernel_->order.begin_sub_group();
      pass_ = shuffle{sub_group_.count};
    }
  }

  std::optional<std::uint32_t> first_waiter(item_range among,
                                            std::optional<sycl::memory_scope> group) const {
    for (std::uint32_t at = among.first; at < among.first + among.count; ++at)
      if (items_[at].progress == state::waiting && (!group || items_[at].call.group == group))
        return at;
    return std::nullopt;
  }

  /// Compares a work-item that waits with each member of its group that has had its turn.
  void check_agreement(std::uint32_t leader) {
    const auto [first, count] = items_[leader].call.members;
    for (std::uint32_t other = first; other < first + count; ++other)
      if (items_[other].progress != state::runnable) check_agreement(leader, other);
  }

  void check_agreement(std::uint32_t leader, std::uint32_t other) {
    const work_item &model = items_[leader], &item = items_[other];
    const auto complain = [&](clause rule, const char* summary, const std::string& deed) {
      kernel_->item = leader;
      report(rule, summary, model.where, [&] {
        return std::vector{kernel_->describe(), "the work-item with local linear id " +
                                                    std::to_string(other) + " " + deed};
      });
    };
    // An optimiser may have duplicated the call, so two addresses may still be one place.
    // With no source lines, that cannot be ruled out.
    const bool is_there = item.progress == state::waiting && item.call.group == model.call.group &&
                          item.call.completion == model.call.completion &&
                          (item.where == model.where || locate(model.where).line == 0 ||
                           program_locations(item.where) == program_locations(model.where));
    if (!is_there) {
      complain(clause{"group-function-converged"},
               "not all work-items of a group reach the same group function",
               item.progress == state::finished
                   ? "has finished without reaching it"
                   : "waits at " + locate(item.where).file_and_line() + " instead");
      stop();
    }
    if (item.uniform_arguments != model.uniform_arguments)
      complain(clause{"group-function-uniform-arguments"},
               "the work-items of a group disagree on an argument", "passes another value");
  }

  kernel_run* kernel_ = nullptr;
  host_execution::group_launch launch_{};
  std::vector<work_item> items_;
  shuffle groups_, round_, pass_;
  item_range sub_group_{};
  std::optional<std::uint32_t> next_;
  std::uint32_t last_waiter_ = 0;
  std::deque<host_execution::group_block> left_blocks_; ///< The oldest first.
  bool has_run_a_group_ = false;
};

/// Only the device's thread runs kernels.
host_execution::group_runner<checked_order>& runner() {
  static auto* const instance = new host_execution::group_runner<checked_order>;
  return *instance;
}

} // namespace

void run_groups(kernel_run& kernel) {
  const kernel_launch& what = kernel.launch;
  const auto [x, y, z] = what.local;
  const host_execution::group_launch launch{
      .entry = what.record->host_entry,
      .body = what.body,
      .groups = {what.global[0] / x, what.global[1] / y, what.global[2] / z},
      .group_size = static_cast<std::uint32_t>(x * y * z),
      .sub_group_size = what.sub_group_size,
      .local_memory = what.local_memory};
  runner().order.prepare(kernel, launch);
  runner().run(launch);
}

bool is_on_a_work_item_stack(const volatile void* address) {
  return runner().order.is_on_a_stack(address);
}

void note_uniform(std::uint64_t value) { runner().order.note_uniform(value); }

} // namespace refsycl::check
