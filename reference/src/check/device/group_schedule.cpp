#include "check/device/group_schedule.hpp"

#include "check/memory/atomics.hpp"

#include "host_execution/settings.hpp"

#include <sycl/detail/abi/local_memory.hpp>

namespace refsycl::check {

using sycl::detail::host_work;

struct group_schedule::strand : host_work {
  /// Instrumented code has larger frames, and a report is written on the work-item's stack.
  static std::size_t stack_size() { return 4 * host_execution::current_settings().stack_size; }

  explicit strand(std::size_t serial) : context(stack_size(), serial, &serve, this) {}

  host_execution::fiber context;
  call_stack calls;
  group_schedule* schedule = nullptr;
};

namespace {

struct strand_pool {
  std::vector<std::unique_ptr<group_schedule::strand>> all;
  std::vector<group_schedule::strand*> idle;
};

strand_pool& pool() {
  static auto* const instance = new strand_pool;
  return *instance;
}

group_schedule::strand& running_strand() {
  return *static_cast<group_schedule::strand*>(sycl::detail::host_current_work);
}

allocation& allocate_local(std::size_t bytes) {
  allocation* const memory = arena::allocate(bytes, shadow_page::bytes, allocation::role::local);
  if (memory == nullptr) throw std::bad_alloc{};
  return *memory;
}

} // namespace

group_schedule::group_schedule(kernel_run& kernel)
    : kernel_(kernel),
      size_(static_cast<std::uint32_t>(kernel.launch.local[0] * kernel.launch.local[1] *
                                       kernel.launch.local[2])),
      operands_(size_) {
  kernel.local_memory = &allocate_local(kernel.launch.local_memory);
  sycl::detail::host_local_memory = kernel.local_memory->begin;
  host_execution::other_services = this;
}

group_schedule::~group_schedule() {
  host_execution::other_services = nullptr;
  sycl::detail::host_local_memory = nullptr;
  sycl::detail::host_current_work = nullptr;
  arena::release(*kernel_.local_memory);
  for (allocation* memory : group_memory_) arena::release(*memory);
}

void group_schedule::run() {
  const kernel_launch& launch = kernel_.launch;
  const std::size_t columns = launch.global[0] / launch.local[0],
                    rows = launch.global[1] / launch.local[1];
  const std::size_t count = columns * rows * (launch.global[2] / launch.local[2]);
  const permutation sequence{count, work_item_choice()};
  for (std::size_t turn = 0; turn < count; ++turn) {
    const std::size_t linear = sequence[turn];
    kernel_.group = {linear % columns, linear / columns % rows, linear / columns / rows};
    run_group();
  }
}

void group_schedule::run_group() {
  const std::uint32_t width = kernel_.launch.sub_group_size,
                      sub_groups = (size_ + width - 1) / width;
  items_.assign(size_, {});
  group_has_begun_ = false;
  group_memory_used_ = 0;
  kernel_.order.begin_group();
  do {
    const permutation sequence{sub_groups, work_item_choice()};
    for (std::uint32_t turn = 0; turn < sub_groups; ++turn) {
      const auto first = static_cast<std::uint32_t>(sequence[turn]) * width;
      run_sub_group(first, std::min(width, size_ - first));
    }
  } while (meet(reach::work_group, 0, size_));
}

void group_schedule::run_sub_group(std::uint32_t first, std::uint32_t count) {
  kernel_.order.begin_sub_group();
  do {
    const permutation sequence{count, work_item_choice()};
    for (std::uint32_t turn = 0; turn < count; ++turn)
      resume(first + static_cast<std::uint32_t>(sequence[turn]));
  } while (meet(reach::sub_group, first, count));
}

void group_schedule::resume(std::uint32_t index) {
  work_item& item = items_[index];
  if (item.progress != work_item::state::runnable) return;
  if (item.runner == nullptr) {
    if (pool().idle.empty())
      pool().idle.push_back(
          pool().all.emplace_back(std::make_unique<strand>(pool().all.size())).get());
    item.runner = pool().idle.back();
    pool().idle.pop_back();
    static_cast<host_work&>(*item.runner) = {.first = index,
                                             .last = index + std::size_t{1},
                                             .group = kernel_.group,
                                             .group_size = size_,
                                             .sub_group_size = kernel_.launch.sub_group_size,
                                             .opens_group = !std::exchange(group_has_begun_, true)};
    item.runner->schedule = this;
  }

  strand& runner = *item.runner;
  kernel_.item = index;
  kernel_.stack = address_range::of(runner.context.stack(), strand::stack_size());
  kernel_.work = address_range::of(static_cast<host_work*>(&runner), sizeof(host_work));
  kernel_.order.begin_work_item();
  sycl::detail::host_current_work = &runner;
  this_thread.work_item_calls = &runner.calls;
  this_thread.kernel = &kernel_;
  scheduler_.switch_to(runner.context);
  this_thread.kernel = nullptr;
  this_thread.work_item_calls = nullptr;
  if (item.progress == work_item::state::finished) pool().idle.push_back(&runner);
}

void group_schedule::serve(void* self) {
  auto& runner = *static_cast<strand*>(self);
  for (;;) {
    group_schedule& schedule = *runner.schedule;
    const kernel_launch& launch = schedule.kernel_.launch;
    launch.record->host_entry(launch.body.data(), runner);
    schedule.items_[runner.first].progress = work_item::state::finished;
    runner.context.switch_to(schedule.scheduler_);
  }
}

void group_schedule::collective(sycl::memory_scope group, sycl::memory_scope fence, void* operand,
                                sycl::detail::host_completion completion,
                                const void* return_address) {
  strand& runner = running_strand();
  const site where = runner.calls.at(return_address);
  if (kernel_.is_hierarchical) {
    report(clause{"hierarchical-no-group-functions"},
           "a hierarchical kernel calls a group function", where,
           [&] { return std::vector{kernel_.describe()}; });
    stop();
  }
  work_item& item = items_[runner.first];
  item.progress = work_item::state::waiting;
  item.group = reach_of(group);
  item.where = where;
  item.completion = completion;
  operands_[runner.first] = operand;

  const bool fences_further = fence > group;
  if (fences_further) kernel_.order.fence(reach_of(fence), false, true);
  runner.context.switch_to(scheduler_);
  if (fences_further) kernel_.order.fence(reach_of(fence), true, false);
}

bool group_schedule::meet(reach group, std::uint32_t first, std::uint32_t count) {
  const std::span members{&items_[first], count};
  const auto waiter = std::ranges::find_if(members, [&](const work_item& item) {
    return item.progress == work_item::state::waiting && item.group == group;
  });
  if (waiter == members.end()) return false;
  const auto leader = static_cast<std::uint32_t>(&*waiter - items_.data());
  for (std::uint32_t other = first; other < first + count; ++other) check_agreement(leader, other);

  kernel_.order.meet(group);
  if (waiter->completion != nullptr) {
    kernel_.item = leader;
    kernel_.in_group_function = true;
    this_thread.work_item_calls = &waiter->runner->calls;
    this_thread.kernel = &kernel_;
    waiter->completion(&operands_[first], count);
    this_thread.kernel = nullptr;
    this_thread.work_item_calls = nullptr;
    kernel_.in_group_function = false;
    kernel_.order.meet(group);
  }
  for (work_item& item : members) {
    item.progress = work_item::state::runnable;
    item.uniform_arguments = 0;
  }
  return true;
}

void group_schedule::check_agreement(std::uint32_t leader, std::uint32_t other) {
  const work_item &model = items_[leader], &item = items_[other];
  const auto complain = [&](clause rule, const char* summary, const std::string& deed) {
    kernel_.item = leader;
    report(rule, summary, model.where, [&] {
      return std::vector{kernel_.describe(), "the work-item with local linear id " +
                                                 std::to_string(other) + " " + deed};
    });
  };
  // An optimiser may have duplicated the call, so two addresses may still be one place.
  const bool is_there = item.progress == work_item::state::waiting && item.group == model.group &&
                        item.completion == model.completion &&
                        (item.where == model.where ||
                         program_locations(item.where) == program_locations(model.where));
  if (!is_there) {
    complain(clause{"group-function-converged"},
             "not all work-items of a group reach the same group function",
             item.progress == work_item::state::finished
                 ? "has finished without reaching it"
                 : "waits at " + locate(item.where).file_and_line() + " instead");
    stop();
  }
  if (item.uniform_arguments != model.uniform_arguments)
    complain(clause{"group-function-uniform-arguments"},
             "the work-items of a group disagree on an argument", "passes another value");
}

sycl::access::address_space group_schedule::space_of(const volatile void* pointer) const {
  return kernel_.space_of(pointer);
}

void group_schedule::note_uniform(std::uint64_t value) {
  const strand& runner = running_strand();
  std::uint64_t& digest = runner.schedule->items_[runner.first].uniform_arguments;
  digest = (digest + value + 1) * 0x9e3779b97f4a7c15U;
}

// Each work-group asks for the same blocks in the same order, so they are kept for the next.
void* group_schedule::group_memory(std::size_t bytes, std::size_t /*alignment*/) {
  const std::size_t next = group_memory_used_++;
  if (next == group_memory_.size() || group_memory_[next]->bytes != bytes)
    group_memory_.insert(group_memory_.begin() + static_cast<std::ptrdiff_t>(next),
                         &allocate_local(bytes));
  return group_memory_[next]->begin;
}

} // namespace refsycl::check
