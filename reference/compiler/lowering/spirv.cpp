// SPIR-V for OpenCL and Level Zero, through LLVM's back end.

#include "lowering/passes.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/LowerMemIntrinsics.h>

namespace refsycl::compiler {
namespace {

/// OpenCL's printf takes its strings in constant memory, to which no generic pointer can point.
llvm::Value* constant_string(llvm::IRBuilder<>& builder, llvm::Value* pointer) {
  llvm::StringRef text;
  if (llvm::getConstantStringInfo(pointer, text))
    return builder.CreateGlobalString(text, "text", space::constant);
  if (auto* choice = llvm::dyn_cast<llvm::SelectInst>(pointer->stripPointerCasts()))
    return builder.CreateSelect(choice->getCondition(),
                                constant_string(builder, choice->getTrueValue()),
                                constant_string(builder, choice->getFalseValue()));
  refuse(*builder.GetInsertPoint(),
         "printf in a kernel takes only string literals, as its format and for %s");
}

/// The last letter of each conversion in a format.
std::string conversions(llvm::StringRef format) {
  std::string letters;
  for (std::size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
    at = format.find_first_of("%aAcdeEfFgGiopsuxX", at + 1);
    if (at >= format.size()) break;
    if (format[at] != '%') letters += format[at];
  }
  return letters;
}

// @clause{printf-output} @clause{printf-each-call}
void bind_opencl_printf(llvm::CallInst& call) {
  llvm::IRBuilder<> builder{&call};
  llvm::SmallVector<llvm::Value*> arguments{constant_string(builder, call.getArgOperand(0))};
  llvm::StringRef format;
  llvm::getConstantStringInfo(call.getArgOperand(0), format);
  const std::string letters = conversions(format);
  for (unsigned i = 1; i < call.arg_size(); ++i) {
    const bool is_text = i <= letters.size() && letters[i - 1] == 's';
    arguments.push_back(is_text ? constant_string(builder, call.getArgOperand(i))
                                : call.getArgOperand(i));
  }
  const llvm::FunctionCallee print = call.getModule()->getOrInsertFunction(
      "_Z18__spirv_ocl_printfPU3AS2Kcz",
      llvm::FunctionType::get(builder.getInt32Ty(), builder.getPtrTy(space::constant), true));
  replace(call, builder.CreateCall(print, arguments));
}

/// SPIR-V has this instruction for shaders only.
llvm::Value* reverse_bits(llvm::IRBuilder<>& builder, llvm::Value* value) {
  const unsigned bits = value->getType()->getIntegerBitWidth();
  for (unsigned step = 1; step < bits; step *= 2) {
    const auto mask = llvm::APInt::getSplat(bits, llvm::APInt::getLowBitsSet(2 * step, step));
    value = builder.CreateOr(builder.CreateShl(builder.CreateAnd(value, mask), step),
                             builder.CreateAnd(builder.CreateLShr(value, step), mask));
  }
  return value;
}

void expand_checked_arithmetic(llvm::WithOverflowInst& call) {
  llvm::IRBuilder<> builder{&call};
  llvm::Value *left = call.getLHS(), *right = call.getRHS();
  llvm::Value* result = builder.CreateBinOp(call.getBinaryOp(), left, right);
  llvm::Type* type = result->getType();
  const unsigned bits = type->getIntegerBitWidth();
  const bool adds = call.getBinaryOp() == llvm::Instruction::Add;

  llvm::Value* overflows = nullptr;
  if (call.getBinaryOp() == llvm::Instruction::Mul) {
    const char code = (call.isSigned() ? "csil" : "htjm")[llvm::Log2_32(bits / 8)];
    overflows =
        builder.CreateICmpNE(call_opencl(builder, "mul_hi", {code, code}, type, {left, right}),
                             call.isSigned() ? builder.CreateAShr(result, bits - 1)
                                             : llvm::Constant::getNullValue(type));
  } else if (call.isSigned()) {
    llvm::Value* moved =
        adds ? builder.CreateICmpSLT(result, left) : builder.CreateICmpSGT(result, left);
    overflows = builder.CreateXor(moved, builder.CreateIsNeg(right));
  } else {
    overflows = adds ? builder.CreateICmpULT(result, left) : builder.CreateICmpULT(left, right);
  }
  replace_with_pair(call, result, overflows);
}

/// Rewrites what the back end lacks, or gets wrong.
void expand_intrinsic(llvm::IntrinsicInst& call) {
  llvm::IRBuilder<> builder{&call};
  const llvm::TargetTransformInfo plain{call.getDataLayout()};
  llvm::Type* type = call.getType();
  if (auto* set = llvm::dyn_cast<llvm::MemSetInst>(&call)) {
    llvm::expandMemSetAsLoop(set);
    call.eraseFromParent();
  } else if (auto* move = llvm::dyn_cast<llvm::MemMoveInst>(&call)) {
    for (llvm::Use* pointer : {&move->getRawDestUse(), &move->getRawSourceUse()})
      pointer->set(builder.CreateAddrSpaceCast(*pointer, builder.getPtrTy(space::generic)));
    llvm::expandMemMoveAsLoop(move, plain);
    call.eraseFromParent();
  } else if (auto* checked = llvm::dyn_cast<llvm::WithOverflowInst>(&call)) {
    expand_checked_arithmetic(*checked);
  } else if (call.getIntrinsicID() == llvm::Intrinsic::bitreverse) {
    replace(call, reverse_bits(builder, call.getArgOperand(0)));
  } else if (call.getIntrinsicID() == llvm::Intrinsic::fmuladd && !type->isHalfTy()) {
    // The back end would forbid the driver to fuse the two operations.
    replace(call, call_opencl(builder, "mad", type->isFloatTy() ? "fff" : "ddd", type,
                              llvm::SmallVector<llvm::Value*>{call.args()}));
  }
}

/// Joins the constants that a kernel has in global memory. PoCL lays several out in another order
/// each time it builds, and two processes that fill its cache at once mix their results.
void pool_constants(llvm::Module& single) {
  llvm::MapVector<llvm::GlobalVariable*, std::uint64_t> offsets;
  for (llvm::GlobalVariable& variable : single.globals())
    if (variable.getAddressSpace() == space::global && variable.hasInitializer())
      offsets[&variable] = 0;
  if (offsets.size() < 2) return;

  const llvm::DataLayout& layout = single.getDataLayout();
  llvm::IRBuilder<> builder{single.getContext()};
  std::vector<llvm::Constant*> parts;
  std::uint64_t size = 0;
  llvm::Align alignment{8};
  const auto pad_to = [&](llvm::Align boundary) {
    const std::uint64_t gap = llvm::offsetToAlignment(size, boundary);
    parts.push_back(llvm::Constant::getNullValue(llvm::ArrayType::get(builder.getInt8Ty(), gap)));
    size += gap;
  };
  for (auto& [variable, offset] : offsets) {
    alignment = std::max(alignment, layout.getPreferredAlign(variable));
    pad_to(layout.getPreferredAlign(variable));
    offset = size;
    parts.push_back(variable->getInitializer());
    size += layout.getTypeAllocSize(variable->getValueType());
  }
  pad_to(llvm::Align{8});
  llvm::Constant* whole = llvm::ConstantStruct::getAnon(parts, true);
  auto* pool = new llvm::GlobalVariable{
      single,       whole->getType(), true,    llvm::GlobalValue::InternalLinkage,
      whole,        "constants",      nullptr, llvm::GlobalValue::NotThreadLocal,
      space::global};
  pool->setAlignment(alignment);
  for (const auto& [variable, offset] : offsets) {
    variable->replaceAllUsesWith(builder.CreateInBoundsPtrAdd(pool, builder.getInt64(offset)));
    variable->eraseFromParent();
  }
}

void require_sizes(llvm::Function& function, const kernel_facts& facts) {
  llvm::IRBuilder<> builder{function.getContext()};
  const auto require = [&](const char* name, llvm::ArrayRef<std::size_t> sizes) {
    llvm::SmallVector<llvm::Metadata*> operands;
    for (const std::size_t size : sizes) {
      if (size == 0 || !llvm::isUInt<31>(size)) return;
      operands.push_back(llvm::ConstantAsMetadata::get(builder.getInt32(size)));
    }
    function.setMetadata(name, llvm::MDNode::get(function.getContext(), operands));
  };
  // @clause{attribute-work-group-size}
  if (facts.form == sycl::detail::kernel_form::nd_range)
    require("reqd_work_group_size", facts.traits.required_work_group_size);
  require("work_group_size_hint", facts.traits.work_group_size_hint);
  // @clause{attribute-sub-group-size} @clause{khr-sub-group-max-size}
  require("intel_reqd_sub_group_size", facts.traits.required_sub_group_size);
}

/// The back end looks up the format of every printf among the values of a module's last function,
/// and by what it finds there may demand this extension. So it is allowed, and struck out again.
constexpr llvm::StringLiteral needless_extension = "SPV_EXT_relaxed_printf_string_address_space";

std::string without_needless_extension(std::string image) {
  const std::uint32_t words = 1 + (needless_extension.size() + 4) / 4, op_extension = 10;
  const std::string start =
      std::string{bytes_of(words << 16 | op_extension)} + needless_extension.str();
  if (const std::size_t at = image.find(start); at != std::string::npos) image.erase(at, 4 * words);
  return image;
}

std::string make_image(llvm::Module& single, const kernel& wanted, llvm::TargetMachine& machine) {
  llvm::Function& entry = *single.getFunction(wanted.symbol());
  const std::vector<llvm::Function*> functions = functions_of(entry);
  const bool parts = remedy_parting_sub_groups(entry, wanted.facts);
  // OpenCL leaves it to each driver whether a loop may have several entries.
  const bool irreducible =
      llvm::any_of(functions, [](auto* each) { return is_irreducible(*each); });
  // fix-irreducible breaks the phis of two entries that one block leads to, unless its edges are
  // split.
  if (irreducible)
    run_passes(single, machine, "function(lower-switch,break-crit-edges,fix-irreducible)");
  pool_constants(single);
  flatten(single);
  for (llvm::Function* function : functions) align_by_hand(*function);
  remedy_pocl(entry, parts || irreducible);
  for (llvm::Function* function : functions) avoid_spirv_faults(*function);
  align_local_argument(entry);
  require_sizes(entry, wanted.facts);
  // PoCL gives each work-group its own copy only of a variable that is named after the kernel.
  for (llvm::GlobalVariable& variable : single.globals())
    if (variable.getAddressSpace() == space::local) variable.setName(wanted.entry_point + ".local");

  // The oldest version that has what the kernel uses, so that most drivers take it.
  const bool shuffles = !calls_to(entry, "NonUniform").empty();
  return without_needless_extension(shuffles ? emit(single, wanted, *make_spirv_machine("1.3"))
                                             : emit(single, wanted, machine));
}

} // namespace

std::unique_ptr<llvm::TargetMachine> make_spirv_machine(const std::string& version) {
  if (llvm::cl::Option* allowed = llvm::cl::getRegisteredOptions().lookup("spirv-ext");
      allowed && allowed->getNumOccurrences() == 0)
    allowed->addOccurrence(0, allowed->ArgStr, "+" + needless_extension.str());
  return make_machine("spirv64v" + version + "-unknown-unknown", "", "");
}

std::vector<std::string> make_spirv(llvm::Module& module, const std::vector<kernel>& kernels) {
  for_each_function(module, kernels, [](llvm::Function& function) {
    for (llvm::CallInst* call : calls_to(function, "__refsycl_printf")) bind_opencl_printf(*call);
  });
  const auto machine = make_spirv_machine();
  link_library(module, library_path("spirv"));
  inline_calls(module, *machine);
  run_passes(module, *machine,
             "function(lower-constant-intrinsics,scalarizer<load-store>,instsimplify,simplifycfg,"
             "infer-address-spaces,adce),globaldce");
  for_each_function(module, kernels, split_chosen_aggregates);
  for_each_function(module, kernels, expand_odd_operations);
  run_passes(module, *machine, "function(instsimplify,adce)");
  for_each_function(module, kernels, [](llvm::Function& function) {
    widen_odd_integers(function);
    for (llvm::IntrinsicInst* call : all<llvm::IntrinsicInst>(function)) expand_intrinsic(*call);
  });
  run_passes(module, *machine, "function(instsimplify,simplifycfg)");

  std::vector<std::string> images;
  for (const kernel& each : kernels)
    on_behalf_of(each,
                 [&] { images.push_back(make_image(*extract(module, each), each, *machine)); });
  return images;
}

} // namespace refsycl::compiler
