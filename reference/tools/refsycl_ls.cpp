// Lists the platforms and devices that a SYCL program would see, and says why a back end is absent.

#include "backend/code_names.hpp"
#include "core/system/aspect_names.hpp"
#include "core/system/runtime.hpp"

#include <iostream>
#include <string_view>

namespace {

using namespace refsycl;

constexpr const char* usage =
    "usage: refsycl-ls [--verbose]\n"
    "Lists each device under the name that ONEAPI_DEVICE_SELECTOR takes.\n";

const char* type_name(sycl::info::device_type type) {
  switch (type) {
  case sycl::info::device_type::cpu:
    return "cpu";
  case sycl::info::device_type::gpu:
    return "gpu";
  case sycl::info::device_type::accelerator:
    return "accelerator";
  default:
    return "custom";
  }
}

std::string code_format(const core::device& device) {
  if (device.is_host()) return "host code";
  if (device.is_native_cpu()) return "vectorised machine code";
  const auto newest = backend::newest_target(device.driver);
  if (!newest) return "no kernels: it takes neither SPIR-V nor PTX";
  return newest->format == backend::code_format::spirv ? "SPIR-V" : "PTX";
}

void print_details(const core::device& device) {
  const auto& properties = device.properties();
  std::cout << "    driver: " << properties.driver_version
            << "\n    compute units: " << properties.max_compute_units
            << "\n    global memory: " << (properties.global_mem_size >> 20)
            << " MiB\n    local memory: " << (properties.local_mem_size >> 10)
            << " KiB\n    largest work-group: " << properties.max_work_group_size
            << "\n    sub-group sizes:";
  for (const auto size : properties.sub_group_sizes) std::cout << ' ' << size;
  std::cout << "\n    aspects:";
  for (const auto aspect : properties.aspects)
    std::cout << ' ' << core::aspect_names.at(static_cast<std::size_t>(aspect));
  if (const auto newest = backend::newest_target(device.driver))
    std::cout << "\n    newest code: " << backend::name_target(*newest);
  if (const auto features = device.driver.abilities().features)
    std::cout << "\n    optional in that code: " << backend::name_features(features);
  std::cout << '\n';
}

void print(const core::backend_report& report, bool verbose) {
  bool has_device = false;
  for (const auto& platform : report.platforms)
    for (const auto& device : platform->devices) {
      has_device = true;
      std::cout << '[' << report.name << ':' << device->index << "] "
                << type_name(device->properties().device_type) << ": " << device->properties().name
                << " (" << platform->driver->properties().name << "); runs " << code_format(*device)
                << '\n';
      if (verbose) print_details(*device);
    }
  for (const auto& remark : report.remarks)
    std::cout << '[' << report.name << "] " << (has_device ? "note: " : "absent: ") << remark
              << '\n';
}

} // namespace

int main(int argc, char** argv) {
  const std::string_view option = argc > 1 ? argv[1] : "";
  if (argc == 2 && (option == "--help" || option == "-h")) {
    std::cout << usage;
    return 0;
  }
  if (argc > 2 || (argc == 2 && option != "--verbose")) {
    std::cerr << "refsycl-ls: unknown argument '" << argv[argc - 1] << "'\n" << usage;
    return 2;
  }
  try {
    for (const auto& report : core::backends()) print(report, argc == 2);
  } catch (const sycl::exception& error) {
    std::cerr << "refsycl-ls: " << error.what() << '\n';
    return 2;
  }
}
