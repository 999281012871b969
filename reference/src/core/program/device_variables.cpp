#include "core/program/device_variables.hpp"

#include "core/system/context.hpp"

#include <algorithm>
#include <cstring>

namespace refsycl::core {

using sycl::detail::device_variable;
using sycl::detail::named_variable;

struct variable_pattern {
  std::size_t size, alignment;
  std::vector<std::byte> initial; ///< Empty if all bytes are zero.
};

namespace {

/// The variables of the executable and of the libraries that are loaded.
class variable_registry {
public:
  /// Never destroyed, since a library may be unloaded after this one's statics are gone.
  static variable_registry& get() {
    static auto* const instance = new variable_registry;
    return *instance;
  }

  /// The first call for a variable must come before the host device changes it.
  /// @clause{device-global-initial-value}
  std::shared_ptr<const variable_pattern> pattern_of(const device_variable& variable) {
    const std::scoped_lock lock{mutex_};
    auto& known = patterns_[variable.object];
    if (known && known->size == variable.size) return known;
    std::span bytes{static_cast<const std::byte*>(variable.object), variable.size};
    if (std::ranges::all_of(bytes, [](std::byte each) { return each == std::byte{}; })) bytes = {};
    return known = std::make_shared<variable_pattern>(
               variable_pattern{variable.size, variable.alignment, {bytes.begin(), bytes.end()}});
  }

  void add(const named_variable& entry) {
    pattern_of(entry.variable);
    const std::scoped_lock lock{mutex_};
    names_.emplace(entry.name, &entry);
  }

  /// Several files may have named the variable.
  void remove(const named_variable& entry) {
    const std::scoped_lock lock{mutex_};
    const auto [first, last] = names_.equal_range(entry.name);
    names_.erase(std::find_if(first, last, [&](auto& each) { return each.second == &entry; }));
    if (!names_.contains(entry.name)) patterns_.erase(entry.variable.object);
  }

  device_variable find(std::string_view name) {
    const std::scoped_lock lock{mutex_};
    const auto found = names_.find(name);
    if (found == names_.end())
      raise(sycl::errc::kernel_argument, sycl::detail::clause{"device-global-in-kernels"},
            "the kernel uses the device_global " + std::string{name} + ", which is not loaded");
    return found->second->variable;
  }

private:
  std::mutex mutex_;
  std::map<const void*, std::shared_ptr<const variable_pattern>> patterns_;
  std::multimap<std::string_view, const named_variable*> names_;
};

/// On a channel of its own, so that it waits for no command of the program.
void initialise(context& owner, device& target, void* memory, const variable_pattern& pattern) {
  if (target.is_in_process()) {
    std::memset(memory, 0, pattern.size);
    std::ranges::copy(pattern.initial, static_cast<std::byte*>(memory));
    return;
  }
  const auto channel = owner.driver().open_channel(target.driver, false);
  constexpr std::byte zero{};
  const backend::event_ptr done =
      pattern.initial.empty() ? channel->fill(memory, {&zero, 1}, pattern.size, {})
                              : channel->copy(memory, pattern.initial.data(), pattern.size, {});
  channel->flush();
  done->wait();
}

} // namespace

// @clause{device-global-instances}
void* variable_instances::address(context& owner, device& target, const device_variable& variable) {
  const auto pattern = variable_registry::get().pattern_of(variable);
  if (target.is_host()) return const_cast<void*>(variable.object);
  const std::scoped_lock lock{mutex_};
  void*& instance = instances_[{pattern, &target}];
  if (instance != nullptr) return instance;
  void* const memory = owner.driver().allocate(sycl::usm::alloc::device, &target.driver,
                                               pattern->size, pattern->alignment);
  if (memory == nullptr)
    raise(sycl::errc::memory_allocation, sycl::detail::clause{"device-global-instances"},
          "cannot allocate a device_global of " + std::to_string(pattern->size) + " bytes on " +
              target.properties().name);
  try {
    initialise(owner, target, memory, *pattern);
  } catch (...) {
    owner.driver().release(memory);
    throw;
  }
  return instance = memory;
}

std::vector<void*> variable_instances::addresses(context& owner, device& target,
                                                 const sycl::detail::compiled_kernel& kernel) {
  const auto bytes = kernel.bytes_of(kernel.variables);
  std::vector<void*> found;
  for (std::size_t at = 0; at < bytes.size();) {
    const std::string_view name = reinterpret_cast<const char*>(&bytes[at]);
    found.push_back(address(owner, target, variable_registry::get().find(name)));
    at += name.size() + 1;
  }
  return found;
}

void variable_instances::release(backend::context& driver) noexcept {
  for (const auto& [key, memory] : instances_)
    if (memory != nullptr) driver.release(memory);
}

} // namespace refsycl::core

void sycl::detail::register_variables(const named_variable* table) noexcept {
  for (; table->name != nullptr; ++table) refsycl::core::variable_registry::get().add(*table);
}

void sycl::detail::forget_variables(const named_variable* table) noexcept {
  for (; table->name != nullptr; ++table) refsycl::core::variable_registry::get().remove(*table);
}
