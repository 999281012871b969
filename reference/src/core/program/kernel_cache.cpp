#include "core/program/kernel_cache.hpp"

#include "core/program/kernel_checks.hpp"
#include "core/program/kernel_registry.hpp"

namespace refsycl::core {

using sycl::detail::clause;

const loaded_kernel& kernel_cache::load(backend::context& driver,
                                        const sycl::detail::kernel_record& kernel, device& target) {
  slot* found = nullptr;
  {
    const std::scoped_lock lock{mutex_};
    found = &slots_[{&kernel, &target}];
  }
  const std::scoped_lock lock{found->building};
  if (!found->kernel) {
    const auto traits = traits_of(kernel);
    check_device_supports(target, traits);
    const auto image = find_code(kernel, target.driver);
    if (!image)
      raise(sycl::errc::kernel_not_supported, clause{"kernel-no-device-image"},
            "the program has no code of this kernel for " + target.properties().name +
                "; compile it with refsycl-c++, and name the device's format in -fsycl-targets");
    auto built = driver.load(target.driver, *image);
    const auto limits = built->limits();
    found->kernel = {std::move(built), traits, limits};
  }
  return *found->kernel;
}

void kernel_cache::abandon() {
  for (auto& [key, each] : slots_)
    if (each.kernel) std::ignore = each.kernel->driver.release();
}

} // namespace refsycl::core
