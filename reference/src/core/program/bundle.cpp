#include "core/program/bundle.hpp"

#include "core/program/abi_check.hpp"
#include "core/program/code_table.hpp"
#include "core/program/kernel_checks.hpp"
#include "core/program/kernel_registry.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace refsycl::core {
namespace {

using sycl::errc;
using sycl::kernel_id;
using sycl::detail::clause;
using sycl::detail::kernel_record;

kernel_id id_of(const kernel_record& kernel) {
  const char* const name = identify(*kernel.key);
  return {sycl::detail::from_core_t{}, name, name};
}

/// A kernel of the program. A function object that is launched in several forms has a record for
/// each. The image is the same in every state, and is loaded on reaching the last. Once its
/// library is unloaded it runs on no device.
class program_image final : public device_image {
public:
  explicit program_image(const std::vector<const kernel_record*>& records)
      : device_image({id_of(*records.front())}), traits_(traits_of(*records.front())) {
    for (const kernel_record* kernel : records) serials_.push_back(serial_of(*kernel));
  }

  const void* identity() const override { return kernels.front().get_name(); }

  // @clause{kernel-compatible}
  bool runs_on(const device& target) const override {
    const auto loaded = records();
    return !loaded.empty() && std::ranges::all_of(loaded, [&](const kernel_record* kernel) {
      return missing_feature(target, traits_of(*kernel)).empty() &&
             find_code(*kernel, target.driver);
    });
  }

  image_list translate(const image_list& images, sycl::bundle_state to, context& owner,
                       std::span<device* const> targets) const override {
    // @clause{bundle-compile-link} @clause{bundle-image-unit} @clause{bundle-states}
    if (to == sycl::bundle_state::executable)
      for (const image_ptr& image : images)
        for (device* target : targets)
          if (image->runs_on(*target)) image->load(image->kernels.front(), owner, *target);
    return images;
  }

  /// Loads every form, and gives the one that allows the smallest work-groups.
  const loaded_kernel& load(const kernel_id& id, context& owner, device& target) const override {
    const loaded_kernel* tightest = nullptr;
    for (const kernel_record* kernel : records()) {
      const auto& loaded = owner.load(*kernel, target);
      if (!tightest || loaded.limits.work_group_size < tightest->limits.work_group_size)
        tightest = &loaded;
    }
    if (!tightest)
      raise(errc::invalid, clause{"kernel-library-unloaded"},
            "the library of " + std::string{id.get_name()} + " has been unloaded");
    return *tightest;
  }

  backend::kernel_traits traits(const kernel_id& /*id*/) const override { return traits_; }

  std::size_t argument_count(const kernel_id& id) const override {
    raise(errc::invalid, clause{"kernel-info-native-only"},
          std::string{id.get_name()} + " is written in SYCL, so it has no list of arguments");
  }

  void enqueue(command_group& /*group*/, const kernel_id& id, sycl::detail::kernel_form /*form*/,
               const sycl::detail::launch_shape& /*shape*/) const override {
    raise(errc::invalid, clause{"kernel-object-not-invocable"},
          std::string{id.get_name()} +
              " is written in SYCL: call use_kernel_bundle, then pass the function object");
  }

private:
  /// Those that are still registered.
  std::vector<const kernel_record*> records() const {
    std::vector<const kernel_record*> found;
    for (const kernel_serial serial : serials_)
      if (const kernel_record* kernel = find_kernel(serial)) found.push_back(kernel);
    return found;
  }

  backend::kernel_traits traits_;
  std::vector<kernel_serial> serials_;
};

/// Keeps the first of those with the same key.
template <class T, class Key>
std::vector<T> without_duplicates(std::vector<T> all, Key key) {
  std::unordered_set<const void*> seen;
  std::erase_if(all, [&](const T& next) { return !seen.insert(std::invoke(key, next)).second; });
  return all;
}

} // namespace

// @clause{device-image-has-kernel}
bool device_image::holds(const kernel_id& id) const { return std::ranges::count(kernels, id) != 0; }

// @clause{kernel-ids-all}
image_list program_images() {
  std::vector<const void*> keys;
  std::unordered_map<const void*, std::vector<const kernel_record*>> forms;
  for (const kernel_record* kernel : registered_kernels()) {
    const void* const key = identify(*kernel->key);
    // @clause{kernel-name-several-forms}
    if (!forms.contains(key)) keys.push_back(key);
    forms[key].push_back(kernel);
  }
  image_list images;
  // @clause{bundle-image-per-kernel}
  for (const void* key : keys) images.push_back(std::make_shared<program_image>(forms[key]));
  return images;
}

// @clause{bundle-contents} @clause{bundle-get-devices} @clause{bundle-join}
bundle::bundle(std::shared_ptr<core::context> owner, std::vector<device*> devices,
               image_list images, specializations constants)
    : context(std::move(owner)), devices(without_duplicates(std::move(devices), std::identity{})),
      images(without_duplicates(std::move(images), &device_image::identity)),
      constants_(std::move(constants)) {}

// @clause{bundle-has-kernel}
const device_image* bundle::image_of(const kernel_id& id) const {
  for (const image_ptr& image : images)
    if (image->holds(id)) return image.get();
  return nullptr;
}

// @clause{bundle-has-kernel}
const device_image* bundle::image_of(const kernel_id& id, const device& target) const {
  for (const image_ptr& image : images)
    if (image->holds(id) && image->runs_on(target)) return image.get();
  return nullptr;
}

void bundle::check_holds(const kernel_record& kernel, const device& target) const {
  require_version(kernel.version, &kernel);
  if (image_of(id_of(kernel), target) == nullptr)
    raise(errc::kernel_not_supported, clause{"use-bundle-missing-kernel"},
          "the command group's kernel bundle has no image of " + std::string{kernel.name} +
              " for " + target.properties().name);
}

specializations bundle::constants() const {
  const std::scoped_lock lock{mutex_};
  return constants_;
}

// @clause{specialization-bundle-set-get}
void bundle::set_constant(sycl::detail::specialization_value given) {
  const std::scoped_lock lock{mutex_};
  constants_.set(std::move(given));
}

} // namespace refsycl::core
