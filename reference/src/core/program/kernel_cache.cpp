#include "core/program/kernel_cache.hpp"

#include "backend/spirv_edit.hpp"
#include "core/program/code_table.hpp"
#include "core/program/kernel_checks.hpp"
#include "core/trace/hooks.hpp"

namespace refsycl::core {
namespace {

using sycl::detail::kernel_record;

/// The sub-group size that the runtime must choose on the driver's behalf, or zero.
/// @clause{sub-group-size-listed}
std::uint32_t imposed_sub_group_size(const kernel_record& kernel, const device& target,
                                     const backend::extent& local) {
  // @clause{model-sub-groups}
  const std::size_t work_items = local[0] * local[1] * local[2];
  if (work_items == 0 || !target.driver.abilities().needs_sub_group_size) return 0;
  const auto code = find_code(kernel, target.driver);
  // @clause{attribute-sub-group-size}
  const bool is_free = code && (code->features & bit_of(backend::code_feature::sub_groups)) != 0 &&
                       code->traits.required_sub_group_size == 0;
  // @clause{attribute-sub-group-size}
  return is_free ? backend::dividing_sub_group_size(work_items) : 0;
}

loaded_kernel build(backend::context& driver, const kernel_record& kernel, device& target,
                    std::uint32_t sub_group_size) {
  trace::span building;
  if (trace::is_on()) building.builds(kernel.name, target);
  check_device_supports(target, traits_of(kernel));
  backend::kernel_code code = require_code(kernel, target.driver);
  std::vector<std::byte> edited;
  if (sub_group_size != 0)
    code.code = edited = backend::require_sub_group_size(code.code, sub_group_size);
  auto built = driver.load(target.driver, code);
  const auto limits = built->limits();
  return {std::move(built), code.traits, limits, code.features};
}

} // namespace

const loaded_kernel& kernel_cache::load(backend::context& driver, const kernel_record& kernel,
                                        device& target, const backend::extent& local) {
  const key wanted{serial_of(kernel), &target, imposed_sub_group_size(kernel, target, local)};
  slot* found = nullptr;
  {
    const std::scoped_lock lock{mutex_};
    const auto [place, is_new] = slots_.try_emplace(wanted);
    found = &place->second;
    if (is_new && wanted.serial > evicted_up_to_) evict_unloaded(wanted.serial);
  }
  if (found->is_built) return *found->kernel;
  const std::scoped_lock lock{found->building};
  // @clause{backend-build-error}
  if (!found->kernel) found->kernel = build(driver, kernel, target, wanted.sub_group_size);
  found->is_built = true;
  return *found->kernel;
}

void kernel_cache::evict_unloaded(kernel_serial newest) {
  for (const kernel_serial ended : ended_between(evicted_up_to_, newest))
    slots_.erase(slots_.lower_bound({ended}), slots_.lower_bound({ended + 1}));
  evicted_up_to_ = newest;
}

void kernel_cache::abandon() {
  for (auto& [unused, each] : slots_)
    if (each.kernel) std::ignore = each.kernel->driver.release();
}

} // namespace refsycl::core
