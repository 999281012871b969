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
class GlobalVariable;
class Module;
} // namespace llvm

namespace refsycl::compiler {

/// How a kernel is compiled for the native CPU device, which follows the host's options.
struct cpu_settings {
  bool optimises = false;
  bool is_preferred = false;        ///< See `cpu_kernel`.
  bool chooses_at_run_time = false; ///< No processor was named, so AVX2 may be added.
  bool has_lines = false;           ///< For debuggers and profilers.
  bool is_demanded = false;         ///< By name, so that a failure is an error.
};

/// The processor of the host's code, as LLVM names it and its features.
struct processor {
  std::string name, features;
};

/// What the front end knows of a kernel.
struct kernel_facts {
  sycl::detail::kernel_traits traits;
  std::uint64_t body_size = 0, body_alignment = 0;
  /// The pointers in this many bytes at the start of the body refer to disjoint memory.
  std::uint64_t restricted_bytes = 0;
  sycl::detail::kernel_form form{};
  unsigned dimensions = 1;
  bool is_serial = false; ///< One work-item runs the kernel's function for a whole work-group.
  cpu_settings cpu;
  bool has_default_targets = false; ///< The user named none, so one that fails is left out.
  bool fuses_on_gpu = false;        ///< PTX may contract across expressions.

  bool is_hierarchical() const { return is_serial && form == sycl::detail::kernel_form::nd_range; }
};

/// The attribute of the function that a hierarchical kernel runs for each work-group.
inline constexpr const char* work_group_function = "refsycl.work_group";

/// A `device_global` that a file's device code uses.
struct used_variable {
  std::string symbol, name;
  std::uint64_t size, alignment;
};

/// Has device code ask for the variable's address by a name that is unique in the program.
void name_variable(llvm::GlobalVariable& variable, const std::string& name);

/// Marks `entry`, which takes a pointer to a body, as a kernel. `id` is unique in its module.
void mark_kernel(llvm::Function& entry, const std::string& id, const std::string& entry_point,
                 const kernel_facts& facts, const processor& target);

/// Values of 64 bits that a kernel's body has in every launch, by their offsets.
using known_words = std::map<std::uint64_t, std::uint64_t>;

void mark_known_words(llvm::Function& entry, const known_words& words);

/// Whether a kernel was vectorised, and how well or why not.
struct cpu_remark {
  std::string place, text;
};

/// The functions of the native CPU device.
struct cpu_functions {
  std::string bitcode;
  /// In a block, a `cpu_entry` has the index of its function's name in place of its distance.
  std::vector<std::string> names;
  std::map<std::string, cpu_remark> remarks; ///< By the kernel's id.
};

/// What the host module receives.
struct device_code {
  /// The `compiled_kernel` block of each kernel, by its id.
  std::map<std::string, std::string> kernels;
  /// For each kernel that waits for the link, by its id, the symbol that its block will have.
  std::map<std::string, std::string> waiting;
  /// For `units_section`. Empty if the link needs nothing from this file.
  std::string unit;
  cpu_functions cpu;
  std::vector<used_variable> variables;
  std::vector<std::string> warnings; ///< Of the code that some kernels go without.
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
