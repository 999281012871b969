#include "core/system/runtime.hpp"

#include "base/process_mark.hpp"
#include "core/execution/executor.hpp"
#include "core/policy.hpp"
#include "core/program/code_table.hpp"
#include "core/program/kernel_registry.hpp"
#include "core/system/context.hpp"
#include "core/system/device_filter.hpp"
#include "core/trace/hooks.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include <unistd.h>

namespace refsycl::core {
namespace {

constinit std::atomic<bool> exiting{false};

/// Whether this is a forked child of the process that opened the drivers, and so of their threads.
bool drivers_are_inherited() {
  static const process_mark opened;
  return opened.is_inherited();
}

// @clause{process-fork-exit}
void drain() {
  if (!drivers_are_inherited()) executor::drain();
}

/// Makes sure that no command is running while the drivers are torn down.
void finish_work_at_exit() {
  std::ignore = drivers_are_inherited(); // Marks this process as the one that opened them.
  // Registered after the drivers were opened, so it runs before their handlers.
  std::atexit([] {
    drain();
    exiting = true;
  });
  // A driver's compiler registers more handlers later, and those run first. Only the destructors of
  // the main thread's thread-local objects come before them all.
  if (gettid() == getpid()) {
    struct drain_on_exit {
      ~drain_on_exit() { drain(); }
    };
    static thread_local const drain_on_exit guard;
  }
}

// @clause{host-bad-setting}
backend::discovery discover(const backend::provider& provider) {
  try {
    return provider.discover();
  } catch (const sycl::exception& error) {
    return {{}, {error.what()}};
  }
}

/// Such a program may run its kernels on each device that it finds.
/// @clause{native-cpu-absent-without-code}
bool lacks_native_code() {
  const auto kernels = registered_kernels();
  return !kernels.empty() && std::ranges::none_of(kernels, [](const auto* kernel) {
    return has_format(*kernel, backend::code_format::native_cpu);
  });
}

// @clause{model-platform-structure} @clause{model-backends-active} @clause{platform-devices}
backend_report survey(const backend::provider& provider, const device_filter& filter) {
  backend_report report{provider.name, {}, {}};
  // @clause{opencl-platforms}
  if (!filter.may_admit(provider.name)) {
    report.remarks.emplace_back("left out by ONEAPI_DEVICE_SELECTOR");
    return report;
  }
  if (provider.id == sycl::backend::ext_oneapi_native_cpu && !filter.names(provider.name) &&
      lacks_native_code()) {
    report.remarks.emplace_back("left out, since no kernel of the program is compiled for it");
    return report;
  }
  auto found = discover(provider);
  report.remarks = std::move(found.remarks);
  std::size_t index = 0;
  for (auto& driver : found.platforms) {
    auto owner = std::make_unique<platform>(provider.id, std::move(driver));
    for (backend::device* candidate : owner->driver->devices()) {
      const auto& properties = candidate->properties();
      // @clause{opencl-platforms} @clause{platform-never-empty}
      if (filter.admits(provider.name, properties.device_type, index))
        owner->devices.push_back(std::make_unique<device>(*owner, *candidate, index));
      else
        report.remarks.push_back(properties.name + " is left out by ONEAPI_DEVICE_SELECTOR");
      ++index;
    }
    // @clause{opencl-platforms} @clause{opencl-platforms-visible}
    const bool filtered_out = owner->devices.empty() && !owner->driver->devices().empty();
    // @clause{platform-never-empty}
    if (!filtered_out) report.platforms.push_back(std::move(owner));
  }
  return report;
}

std::vector<backend_report> survey_all() {
  const backend::provider* const only = the_policy().only_provider();
  const char* const setting = only != nullptr ? nullptr : std::getenv("ONEAPI_DEVICE_SELECTOR");
  const device_filter filter{setting != nullptr ? setting : ""};
  std::vector<backend_report> reports;
  for (const auto& provider : only != nullptr ? std::span{only, 1} : backend::providers())
    reports.push_back(survey(provider, filter));
  finish_work_at_exit();
  trace::start();
  return reports;
}

} // namespace

// @clause{aspect-list}
bool device::has(sycl::aspect wanted) const {
  return std::ranges::count(properties().aspects, wanted) != 0;
}

// @clause{platform-default-context} @clause{model-state-kept}
std::shared_ptr<context> platform::default_context() {
  // @clause{opencl-empty-platform}
  if (devices.empty())
    throw sycl::exception{sycl::errc::invalid, "a platform without devices has no context"};
  const std::scoped_lock lock{mutex_};
  // @clause{khr-default-context}
  if (!default_context_) {
    std::vector<device*> all;
    all.reserve(devices.size());
    for (const auto& member : devices) all.push_back(member.get());
    default_context_ = std::make_shared<context>(std::move(all), nullptr, sycl::property_list{});
  }
  return default_context_;
}

// @clause{platform-list-stable} @clause{model-state-kept}
const std::vector<backend_report>& backends() {
  // @clause{buffer-static-lifetime}
  static const auto* const reports = new std::vector<backend_report>(survey_all());
  return *reports;
}

// @clause{buffer-static-lifetime}
bool driver_is_gone(const platform& owner) {
  return (exiting || drivers_are_inherited()) && owner.id != sycl::backend::ext_refsycl_host &&
         owner.id != sycl::backend::ext_oneapi_native_cpu;
}

// @clause{cuda-after-exit}
device& host_device() {
  const backend_report* host = &backends().front();
  if (host->platforms.empty()) {
    static const auto* const unlisted =
        new backend_report(survey(backend::providers().front(), device_filter{""}));
    host = unlisted;
  }
  return *host->platforms.at(0)->devices.at(0);
}

// @clause{cuda-after-exit}
bool has_shut_down(const platform& owner) {
  return owner.id == sycl::backend::ext_oneapi_cuda && exiting;
}

} // namespace refsycl::core
