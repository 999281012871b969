#pragma once

// From the LLVM IR of the device pass to the bytes that an object file carries. Nothing here knows
// of clang. A failure is a std::runtime_error whose text is meant for the user.

#include <sycl/detail/abi/unit.hpp>

#include <map>
#include <memory>
#include <set>
#include <string>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace refsycl::compiler {

/// What the front end knows of a kernel.
struct kernel_facts {
  sycl::detail::kernel_traits traits;
  std::uint64_t body_size = 0, body_alignment = 0;
  /// The pointers in this many bytes at the start of the body refer to disjoint memory.
  std::uint64_t restricted_bytes = 0;
  sycl::detail::kernel_form form{};
};

/// Marks `entry`, which takes a pointer to a body, as a kernel. `id` is unique in its module.
void mark_kernel(llvm::Function& entry, const std::string& id, const std::string& entry_point,
                 const kernel_facts& facts);

/// What the host module receives.
struct device_code {
  /// The `compiled_kernel` block of each kernel, by its id.
  std::map<std::string, std::string> kernels;
  /// For each kernel that waits for the link, by its id, the symbol that its block will have.
  std::map<std::string, std::string> waiting;
  /// For `units_section`. Empty if the link needs nothing from this file.
  std::string unit;
};

/// Compiles the marked kernels, except those in `waiting`, which go into the unit along with the
/// functions in `exported`.
device_code lower_source(std::unique_ptr<llvm::Module> module, const targets& formats,
                         const std::set<std::string>& waiting,
                         const std::set<std::string>& exported);

/// Compiles the waiting kernels of a program's units. Their ids in the result are their symbols.
device_code lower_units(std::string_view section);

/// The C and C++ library functions that device code may call without defining them.
std::set<std::string> library_functions();

/// The files, other than sources, on which the result of lowering depends.
std::vector<std::string> tool_files();

} // namespace refsycl::compiler
