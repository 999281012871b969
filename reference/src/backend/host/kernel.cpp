#include "host/kernel.hpp"

#include "host_execution/fast_order.hpp"
#include "host_execution/plain_kernel.hpp"
#include "host_execution/settings.hpp"

namespace refsycl::backend::host {
namespace {

using namespace host_execution;

class host_kernel final : public pool_kernel {
public:
  explicit host_kernel(const kernel_code& code)
      : record_(*code.record), sub_group_size_(code.traits.required_sub_group_size != 0
                                                   ? code.traits.required_sub_group_size
                                                   : default_sub_group_size) {}

  kernel_limits limits() const override {
    return {.work_group_size = largest_work_group,
            .preferred_work_group_size_multiple = sub_group_size_,
            .sub_group_size = sub_group_size_};
  }

  std::shared_ptr<command> plan(const launch& work) const override {
    const auto entry = record_.host_entry;
    const std::span<const std::byte> body = work.arguments;
    const bool singly = work.has_stream;
    if (record_.form != sycl::detail::kernel_form::nd_range)
      return make_command(volume(work.global), 1, [=](std::size_t first, std::size_t last) {
        run_plain_kernel(body, [&] {
          for (sycl::detail::host_work items{.last = first}; items.last < last;) {
            items.first = items.last;
            items.last = singly ? items.first + 1 : last;
            ++sycl::detail::host_item_turn;
            entry(body.data(), items);
          }
        });
      });

    const group_launch groups{.entry = entry,
                              .body = body,
                              .groups = {work.global[0] / work.local[0],
                                         work.global[1] / work.local[1],
                                         work.global[2] / work.local[2]},
                              .group_size = static_cast<std::uint32_t>(volume(work.local)),
                              .sub_group_size = sub_group_size_,
                              .local_memory = work.local_memory};
    return make_command(volume(groups.groups), 1, [groups](std::size_t first, std::size_t last) {
      run_groups(groups, first, last);
    });
  }

private:
  const sycl::detail::kernel_record& record_;
  const std::uint32_t sub_group_size_;
};

} // namespace

std::unique_ptr<kernel> make_kernel(const kernel_code& code) {
  return std::make_unique<host_kernel>(code);
}

} // namespace refsycl::backend::host
