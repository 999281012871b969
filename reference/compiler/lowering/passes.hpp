#pragma once

// The steps of lowering. docs/lowering.adoc explains them.

#include "lowering/lowering.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <optional>
#include <vector>

namespace llvm {
class DiagnosticInfo;
class TargetMachine;
} // namespace llvm

namespace refsycl::compiler {

/// Numbered as SPIR-V has them in LLVM. NVPTX agrees on `global` and `local`.
namespace space {
// @clause{opencl-memory-regions}
inline constexpr unsigned private_ = 0, global = 1, constant = 2, local = 3, generic = 4;
} // namespace space

inline constexpr const char* kernel_symbol_prefix = "refsycl.kernel.";

// The intrinsics that lowering itself calls. device_intrinsics.hpp describes them.
inline constexpr const char* give_up = "__refsycl_give_up";
inline constexpr const char* work_group_any = "__refsycl_work_group_any";
/// Followed by a name, it gives the address of that `device_global`.
inline constexpr const char* variable_prefix = "__refsycl_variable.";

/// The attribute of a function that must be inlined, whatever it asks and however large it is.
inline constexpr const char* never_kept = "refsycl.never_kept";

struct kernel {
  std::string id, entry_point;
  kernel_facts facts;
  processor target;
  /// Its first line, as "file:line".
  std::string place{};
  /// The names of its `device_global` variables. Their addresses count as the end of its body.
  std::vector<std::string> variables{};
  /// The kernel's name type, for a message.
  std::string name() const;
  /// The function's name in the module.
  std::string symbol() const { return kernel_symbol_prefix + id; }
};

// tools.cpp

std::unique_ptr<llvm::TargetMachine> make_machine(const std::string& triple, const std::string& cpu,
                                                  const std::string& features);
void run_passes(llvm::Module& module, llvm::TargetMachine& machine, const std::string& pipeline);
void run_passes(llvm::Function& function, llvm::TargetMachine& machine,
                const std::string& pipeline);
/// Reads the bodies of functions only as they are needed.
std::unique_ptr<llvm::Module> open_bitcode(const std::string& path, llvm::LLVMContext& context);
/// The path of one of the device libraries, which lie beside the plugin.
std::string library_path(const std::string& name);
/// Links in the definitions that the module needs from a bitcode file.
void link_library(llvm::Module& module, const std::string& path);
void link_modules(llvm::Module& into, std::unique_ptr<llvm::Module> from, bool only_needed);

/// Keeps only what lines need to survive a link.
void drop_module_metadata(llvm::Module& module);

bool is_kernel(const llvm::GlobalObject& object);
/// Whether it is a call that all work-items of a work-group or a sub-group must make together.
bool is_group_operation(const llvm::Instruction& instruction);
/// Whether it has a loop with several entries.
bool is_irreducible(llvm::Function& function);
/// The callee of each call in a function, if it has a body.
std::vector<llvm::Function*> callees_of(llvm::Function& function);
/// The function, and those with a body that it calls, directly or not. Callees come first.
std::vector<llvm::Function*> functions_of(llvm::Function& root);

/// A copy of the list, so that the caller may change the function.
template <class Instruction>
std::vector<Instruction*> all(llvm::Function& function) {
  std::vector<Instruction*> found;
  for (llvm::Instruction& each : llvm::instructions(function))
    if (auto* wanted = llvm::dyn_cast<Instruction>(&each)) found.push_back(wanted);
  return found;
}

/// The calls in a function to functions whose names contain `part`.
std::vector<llvm::CallInst*> calls_to(llvm::Function& function, llvm::StringRef part);
/// The function, and each constant that it refers to, directly or through others.
llvm::SetVector<const llvm::Constant*> constants_of(const llvm::Function& function);
void replace(llvm::Instruction& old, llvm::Value* value);
void replace_with_pair(llvm::Instruction& old, llvm::Value* first, llvm::Value* second);
/// Replaces an instruction and the rest of its block by a return, of zero if it needs a value.
void return_from(llvm::Instruction& first_dropped);
/// A new private variable of the function that has `user`.
llvm::AllocaInst* temporary(llvm::Instruction& user, llvm::Type* type);

// errors.cpp

/// "file:line" of the innermost code of the user's that it came from. Empty if there is none.
std::string source_line(const llvm::Instruction& instruction);
std::string first_source_line(llvm::Function& entry);
[[noreturn]] void refuse(const llvm::Instruction& culprit, const std::string& reason);
/// Runs a step. Its failure then names the kernel, and the culprit's line or else the kernel's.
void on_behalf_of(const kernel& described, llvm::function_ref<void()> step);
/// Runs a step once on each function of the kernels, callees first, on behalf of its first user.
void for_each_function(llvm::Module& module, const std::vector<kernel>& kernels,
                       llvm::function_ref<void(llvm::Function&)> step);

// steps.cpp

/// Does all that the targets share. Each kernel's symbol is a function that takes a body, and
/// becomes its entry point.
void prepare_kernels(llvm::Module& module, std::vector<kernel>& kernels);

// blocks.cpp

/// Compiles the prepared kernels to each of `formats`, and adds their blocks to `result`.
void make_blocks(const llvm::Module& module, std::vector<kernel> kernels, const targets& formats,
                 device_code& result);

// known_words.cpp

/// Removes what `mark_known_words` left, and gives it.
known_words take_known_words(llvm::Function& entry);
/// Replaces the loads of those words.
void bind_known_words(llvm::Function& function, const known_words& words);

// inlining.cpp

/// Chooses the functions to keep, and inlines the others.
void inline_program(llvm::Module& module, llvm::TargetMachine& machine);
/// Chooses a function of a device library to be kept.
void keep(llvm::Function& function);
/// Inlines every function but those that were chosen to be kept.
void inline_calls(llvm::Module& module, llvm::TargetMachine& machine);

// hierarchy/

/// Keeps the variables of each work-group scope in memory while the program is inlined.
void pin_work_group_variables(llvm::Module& module);
/// Moves to local memory those that the work-items need there, and binds `private_memory`.
void share_variables(llvm::Function& function, const kernel_facts& facts,
                     llvm::TargetMachine& machine);
/// Has the leader run the work-group scope, and all work-items each work-item scope.
void take_turns(llvm::Function& function);

// variables.cpp

/// Finds the kernel's `device_global` variables, and makes room for their addresses.
void list_variables(llvm::Function& entry, kernel& described);
void bind_variables(llvm::Function& function, const kernel& described);

// calls.cpp

/// Replaces a function that is kept by one that takes and gives only numbers. Its callers then get
/// local memory and the work-item's state for it, and give up when it has.
void pass_only_numbers(llvm::Function& function);

// entry_point.cpp

/// Wraps `entry` in a function with the arguments that the runtime passes, which takes its name.
void make_entry_point(llvm::Function& entry, const kernel_facts& facts);
/// Takes the failure flag from the arguments of a kernel that turns out not to need it.
void drop_failure_flag(llvm::Function& function, kernel_facts& facts);
/// A generic pointer to a new block of local memory.
llvm::Constant* local_block(llvm::Module& module, std::uint64_t bytes, std::uint64_t alignment);
/// Binds the intrinsics that give local memory, and the work-item's state.
void bind_local_memory(llvm::Function& function);
/// Tells the optimiser what is known of the pointers in the kernel's body.
void describe_arguments(llvm::Function& function, const kernel_facts& facts);

// builtins.cpp

/// Says which of the device intrinsics are pure, so that the optimiser may merge and move them.
void describe_intrinsics(llvm::Module& module);
/// Turns `__refsycl_ocl_*` and LLVM's transcendental intrinsics into OpenCL C functions.
void bind_mathematics(llvm::Function& function);
/// Calls the pure OpenCL C function whose arguments have these Itanium type codes.
llvm::CallInst* call_opencl(llvm::IRBuilder<>& builder, const std::string& name,
                            const std::string& codes, llvm::Type* result,
                            llvm::ArrayRef<llvm::Value*> arguments);
/// Calls the function that LLVM's back end turns into a SPIR-V instruction, with 32-bit constants.
llvm::CallInst* call_spirv(llvm::IRBuilder<>& builder, const char* name, llvm::Type* result,
                           std::initializer_list<std::uint32_t> numbers);
/// A specialisation constant of 32 bits, whose default is zero.
llvm::Value* spec_constant(llvm::IRBuilder<>& builder, std::uint32_t id);
/// Answers the address-space queries whose answer is known.
void fold_space_queries(llvm::Function& function);

// failures.cpp and failed_work_item.cpp

/// Whether an assertion or a trap is in the function, or in one that it calls.
bool may_fail(llvm::Function& entry);
/// Inserts a call of `give_up` before an `unreachable`.
void give_up_before(llvm::Instruction& end);
/// Makes each trap print its line and give up.
void explain_traps(llvm::Function& function);
/// Makes a work-item that gives up set the flag, attend its group operations and return.
void lower_failures(llvm::Function& function);
/// Leads each `unreachable` of a kernel with group operations to them, or to the end.
void attend_meetings_after_failure(llvm::Function& function);
/// Tells whether any failure has outlived the optimiser.
bool bind_failure_flag(llvm::Function& function, const kernel_facts& facts);

// flatten.cpp

/// Leaves no structure type behind: variables become arrays of integers, and addresses sums of
/// bytes. Also makes `unreachable` return, and drops hints unless it is to keep them.
void flatten(llvm::Module& module, bool keeps_hints = false);

// integers.cpp and integer_operations.cpp

/// Whether it has a width that SPIR-V lacks, such as the 24 or 88 bits of a run of bit-fields.
bool is_odd_integer(const llvm::Type* type);
/// As its result, or as an operand.
bool has_odd_integer(const llvm::Instruction& instruction);
/// Leaves no intrinsic and no vector cast that has such an integer, and no division past 64 bits.
void expand_odd_operations(llvm::Function& function);
/// Rewrites what is then left of them with integers of 64 bits.
void widen_odd_integers(llvm::Function& function);

// alignment.cpp

/// Lowers what a load, a store, a copy or a fill claims.
void limit_alignment(llvm::Instruction& access, llvm::Align most);
/// Aligns flattened variables that ask for more than SPIR-V gives, by rounding their addresses up.
void align_by_hand(llvm::Function& function);
/// For a driver that aligns flattened constants to `given` bytes only. A constant that asks for
/// more, and whose address shows, is repeated so that one copy is aligned wherever they are loaded.
void align_constants_by_copies(llvm::Module& module, llvm::Align given);
/// Asks the driver to align a kernel's local memory to `local_memory_alignment`.
void align_local_argument(llvm::Function& function);

// pocl.cpp

/// Keeps PoCL from miscompiling a kernel that is about to become SPIR-V.
void remedy_pocl(llvm::Function& function, bool needs_other_method);

// pocl_sub_groups.cpp

/// Lets PoCL run a kernel in which some sub-groups might make a call that others do not, and tells
/// whether this is one. It may leave loops with several entries.
bool remedy_parting_sub_groups(llvm::Function& function, const kernel_facts& facts);

// spirv_faults.cpp

/// Gives each member its own phi or select. The back end reads past its operands for a whole one.
void split_chosen_aggregates(llvm::Function& function);
/// Comes last, since any optimisation would undo it.
void avoid_spirv_faults(llvm::Function& function);

// emit.cpp

/// A module with a copy of one kernel, and of what that refers to.
std::unique_ptr<llvm::Module> extract(const llvm::Module& module, const kernel& wanted);
/// The code of such a module.
std::string emit(llvm::Module& single, const kernel& wanted, llvm::TargetMachine& machine);
std::string text_of(const llvm::DiagnosticInfo& report);

// spirv.cpp and ptx.cpp: each gives one image for each kernel.

std::unique_ptr<llvm::TargetMachine> make_spirv_machine(const std::string& version = "1.2");
std::vector<std::string> make_spirv(llvm::Module& module, const std::vector<kernel>& kernels);
std::vector<std::string> make_ptx(llvm::Module& module, const std::vector<kernel>& kernels,
                                  unsigned architecture);

// ptx_tuning.cpp

void allow_fusing(llvm::Function& function);
/// Has each operation on `half` round, once the optimiser has narrowed them.
void keep_halves_apart(llvm::Function& function);
/// Marks the loads from global memory that `restrict` sets apart from all of a kernel's writes. The
/// GPU then starts them early, and serves them from its cache for constants.
void mark_read_only_loads(llvm::Function& function);
/// Marks the short loops that read global memory with a step that is not a constant, as that of a
/// loop over a grid is not. LLVM leaves those alone. Tells whether there are any.
bool mark_loops_to_unroll(llvm::Function& function);
/// Spares the inverse root of a softened sum its care for subnormal numbers.
void drop_subnormal_checks(llvm::Function& function);
/// Gives the quicker instruction to each division that allows it.
void relax_divisions(llvm::Function& function);
void fix_work_group_size(llvm::Function& function, const sycl::detail::extent& size);

// ptx_atomics.cpp

/// Spells out each update with the system's scope. Nothing optimises the function afterwards.
void keep_system_scope(llvm::Function& function);

// ptxas.cpp

std::optional<std::string> find_ptxas();
/// The machine code of a kernel's PTX, for the same architecture.
std::string assemble(const std::string& ptxas, const kernel& described, const code_image& ptx);

// cpu/native_cpu.cpp

/// Gives the rows of each kernel, which lead to the functions that it leaves in `functions`.
std::vector<std::vector<code_image>>
make_native_cpu(llvm::Module& module, const std::vector<kernel>& kernels, cpu_functions& functions);

} // namespace refsycl::compiler
