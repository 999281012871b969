#pragma once

#include "check/device/kernel_run.hpp"

#include "host_execution/fiber.hpp"
#include "host_execution/work_item_services.hpp"

namespace refsycl::check {

/// Runs the work-groups of a kernel in the order that `device_order` relies on, each work-item on a
/// fiber, and checks that a group's members agree whenever they meet.
class [[gnu::visibility("hidden")]] group_schedule final
    : public host_execution::work_item_services {
public:
  explicit group_schedule(kernel_run& kernel);
  group_schedule(const group_schedule&) = delete;
  group_schedule& operator=(const group_schedule&) = delete;
  ~group_schedule() override;

  void run();

  void collective(sycl::memory_scope group, sycl::memory_scope fence, void* operand,
                  sycl::detail::host_completion completion, const void* return_address) override;
  void* group_memory(std::size_t bytes, std::size_t alignment) override;
  sycl::access::address_space space_of(const volatile void* pointer) const override;

  /// Notes an argument of the running work-item's next group function, which all must agree on.
  static void note_uniform(std::uint64_t value);

  /// A fiber, with the work-item that it runs.
  struct strand;

private:
  struct work_item {
    enum class state : std::uint8_t { runnable, waiting, finished };

    state progress = state::runnable;
    strand* runner = nullptr;
    // The meeting at which it waits.
    reach group = reach::none;
    site where{};
    sycl::detail::host_completion completion = nullptr;
    std::uint64_t uniform_arguments = 0;
  };

  void run_group();
  void run_sub_group(std::uint32_t first, std::uint32_t count);
  void resume(std::uint32_t index);
  /// Whether any of these work-items waits for the group. If so, all must, and they are released.
  bool meet(reach group, std::uint32_t first, std::uint32_t count);
  void check_agreement(std::uint32_t leader, std::uint32_t other);
  [[noreturn]] static void serve(void* self);

  kernel_run& kernel_;
  const std::uint32_t size_;
  std::vector<work_item> items_;
  std::vector<void*> operands_;
  bool group_has_begun_ = false;
  std::vector<allocation*> group_memory_;
  std::size_t group_memory_used_ = 0;
  host_execution::fiber scheduler_;
};

} // namespace refsycl::check
