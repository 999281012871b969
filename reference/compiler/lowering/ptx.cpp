// PTX for NVIDIA's GPUs, through LLVM's back end and libclc.

#include "lowering/passes.hpp"

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/LowerMemIntrinsics.h>

namespace refsycl::compiler {
namespace {

/// What CUDA promises of an address in global memory. Its driver ignores a larger `.align`.
constexpr llvm::Align driver_alignment = llvm::Align::Constant<256>();

/// vprintf takes its arguments in memory, promoted as C promotes them.
/// @clause{printf-output} @clause{printf-each-call}
void bind_vprintf(llvm::CallInst& call) {
  llvm::IRBuilder<> builder{&call};
  llvm::SmallVector<llvm::Value*> values;
  llvm::SmallVector<llvm::Type*> types;
  for (llvm::Value* value : llvm::drop_begin(call.args())) {
    if (value->getType()->isFloatingPointTy())
      value = builder.CreateFPExt(value, builder.getDoubleTy());
    values.push_back(value);
    types.push_back(value->getType());
  }
  auto* layout = llvm::StructType::get(call.getContext(), types);
  llvm::AllocaInst* block = temporary(call, layout);
  block->setAlignment(llvm::Align{8});
  for (unsigned i = 0; i < values.size(); ++i)
    builder.CreateStore(values[i], builder.CreateStructGEP(layout, block, i));

  llvm::Type* pointer = builder.getPtrTy(space::generic);
  const llvm::FunctionCallee print =
      call.getModule()->getOrInsertFunction("vprintf", builder.getInt32Ty(), pointer, pointer);
  replace(call, builder.CreateCall(
                    print, {call.getArgOperand(0), builder.CreateAddrSpaceCast(block, pointer)}));
}

/// NVPTX numbers the generic address space 0, and allocates variables in it.
llvm::Type* renumbered(llvm::Type* type) {
  return type->isPointerTy() && type->getPointerAddressSpace() == space::generic
             ? llvm::PointerType::getUnqual(type->getContext())
             : type;
}

/// Makes a call go to a declaration that takes what its arguments have become.
void redeclare_callee(llvm::CallInst& call) {
  llvm::SmallVector<llvm::Type*> parameters;
  for (const llvm::Value* argument : call.args()) parameters.push_back(argument->getType());
  auto* type = llvm::FunctionType::get(call.getType(), parameters, false);
  auto& callee = *llvm::cast<llvm::Function>(call.getCalledOperand());
  call.setCallingConv(llvm::CallingConv::C);
  callee.setCallingConv(llvm::CallingConv::C);
  if (type == callee.getFunctionType()) return;

  llvm::Module& module = *call.getModule();
  llvm::SmallVector<llvm::Type*> overloads;
  const std::string name = callee.getName().rsplit(".old").first.str();
  if (callee.isIntrinsic() &&
      llvm::Intrinsic::getIntrinsicSignature(callee.getIntrinsicID(), type, overloads) &&
      !overloads.empty()) {
    call.setCalledFunction(
        llvm::Intrinsic::getOrInsertDeclaration(&module, callee.getIntrinsicID(), overloads));
  } else {
    callee.setName(name + ".old");
    llvm::StringRef space_name = name;
    const bool is_query = space_name.consume_front("__nvvm_generic_isspacep_");
    call.setAttributes({});
    call.setCalledFunction(module.getOrInsertFunction(
        is_query ? "llvm.nvvm.isspacep." + space_name.str() : name, type));
  }
}

void renumber_generic_pointers(llvm::Function& function) {
  for (llvm::Instruction& each : llvm::instructions(function)) {
    each.mutateType(renumbered(each.getType()));
    for (llvm::Use& operand : each.operands())
      if (llvm::Type* type = renumbered(operand->getType());
          type != operand->getType() && llvm::isa<llvm::Constant>(operand))
        operand.set(llvm::Constant::getNullValue(type)); // It was null or undefined.
  }
  for (llvm::AddrSpaceCastInst* cast : all<llvm::AddrSpaceCastInst>(function))
    if (cast->getSrcTy() == cast->getDestTy()) replace(*cast, cast->getOperand(0));
  for (llvm::CallInst* call : all<llvm::CallInst>(function)) redeclare_callee(*call);
}

void describe_parameters(llvm::Function& function) {
  // The driver places local memory after some of its own, as loosely aligned as it is allowed to.
  function.getArg(1)->addAttr(llvm::Attribute::getWithAlignment(
      function.getContext(), llvm::Align{sycl::detail::local_memory_alignment}));
  // The back end may copy a body that is passed by value, and an invariant load would then be free
  // to come before that copy.
  if (function.getArg(0)->hasByValAttr())
    for (llvm::LoadInst* load : all<llvm::LoadInst>(function))
      load->setMetadata(llvm::LLVMContext::MD_invariant_load, nullptr);
}

void link_mended_functions(llvm::Module& module) {
  auto library = open_bitcode(library_path("ptx_math"), module.getContext());
  for (llvm::Function& function : module)
    if (const std::string name = "mended." + function.getName().str(); library->getFunction(name))
      function.setName(name);
  link_library(module, library_path("ptx_math"));
  // A copy of a long way for rare arguments at each call would crowd the cache for instructions.
  for (llvm::Function& function : module)
    if (function.getName().starts_with("rare.")) keep(function);
}

bool needs_libclc(const llvm::Module& module) {
  return llvm::any_of(module, [](const llvm::Function& function) {
    return function.isDeclaration() && function.getName().starts_with("_Z");
  });
}

/// libclc writes its native_ functions with LLVM's intrinsics, which in turn are bound to libclc.
void link_libclc(llvm::Module& module, llvm::TargetMachine& machine) {
  for (int round = 0; round < 2 && needs_libclc(module); ++round) {
    link_library(module, REFSYCL_LIBCLC);
    inline_calls(module, machine);
    for (llvm::Function& function : module) {
      bind_mathematics(function);
      relax_divisions(function);
    }
  }
}

/// The back end makes a loop of a long memmove, but drops it if just one of its ends is generic.
void expand_long_moves(llvm::Function& function, llvm::TargetMachine& machine) {
  constexpr std::uint64_t shortest_loop = 128;
  for (llvm::MemMoveInst* move : all<llvm::MemMoveInst>(function)) {
    if (const auto size = move->getLengthInBytes(); size && size->ult(shortest_loop)) continue;
    llvm::IRBuilder<> builder{move};
    for (const unsigned end : {0, 1})
      move->setArgOperand(
          end, builder.CreateAddrSpaceCast(move->getArgOperand(end), builder.getPtrTy()));
    llvm::expandMemMoveAsLoop(move, machine.getTargetTransformInfo(function));
    move->eraseFromParent();
  }
}

/// Only the driver would find a function that is missing, when the kernel is first launched.
void check_libclc_calls(llvm::Function& function) {
  for (const llvm::CallInst* call : all<llvm::CallInst>(function))
    if (const llvm::Function* callee = call->getCalledFunction();
        callee && callee->isDeclaration() && !callee->isIntrinsic() &&
        callee->getName() != "vprintf" && !callee->getName().starts_with("__nvvm_reflect"))
      refuse(*call, "libclc has no function " + callee->getName().str());
}

bool has_halves(llvm::Function& function) {
  return llvm::any_of(llvm::instructions(function),
                      [](const llvm::Instruction& each) { return each.getType()->isHalfTy(); });
}

void optimise(llvm::Module& module, llvm::TargetMachine& machine) {
  run_passes(module, machine, "default<O3>,function(infer-address-spaces)");
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    if (is_kernel(function)) mark_read_only_loads(function);
    drop_subnormal_checks(function);
    if (mark_loops_to_unroll(function))
      run_passes(function, machine,
                 "loop-unroll<O3;no-partial;no-peeling;no-runtime>,instcombine<no-verify-fixpoint>,"
                 "simplifycfg");
    // One instruction works on a pair of them.
    if (has_halves(function))
      run_passes(function, machine, "slp-vectorizer,instcombine<no-verify-fixpoint>");
    keep_halves_apart(function);
    expand_long_moves(function, machine);
    keep_system_scope(function);
  }
}

} // namespace

std::vector<std::string> make_ptx(llvm::Module& module, const std::vector<kernel>& kernels,
                                  unsigned architecture) {
  // With no feature named, LLVM writes the oldest PTX version that has the architecture. Before
  // sm_75 that would lack activemask.
  const auto machine = make_machine("nvptx64-nvidia-nvcl", "sm_" + std::to_string(architecture),
                                    architecture < 75 ? "+ptx62" : "");
  for_each_function(module, kernels, [&](llvm::Function& function) {
    for (llvm::CallInst* call : calls_to(function, "__refsycl_printf")) bind_vprintf(*call);
    for (llvm::CallInst* call : calls_to(function, "__refsycl_has_warp_totals"))
      replace(*call, llvm::ConstantInt::getBool(call->getType(), architecture >= 80));
  });
  for (const kernel& each : kernels)
    if (each.facts.fuses_on_gpu)
      llvm::for_each(functions_of(*module.getFunction(each.symbol())),
                     [](auto* function) { allow_fusing(*function); });
  link_library(module, library_path("ptx"));
  link_mended_functions(module);
  inline_calls(module, *make_spirv_machine());
  flatten(module, true);
  align_constants_by_copies(module, driver_alignment);
  for_each_function(module, kernels, renumber_generic_pointers);

  for (const kernel& each : kernels) {
    llvm::Function& function = *module.getFunction(each.symbol());
    describe_parameters(function);
    function.setCallingConv(llvm::CallingConv::PTX_Kernel);
    // OpenCL does not tell how large a group a kernel's registers allow, so the largest group that
    // may be asked for bounds the registers instead. See cuda_form.hpp for CUDA.
    const auto& [x, y, z] = each.facts.traits.required_work_group_size;
    const bool is_fixed = x != 0 && std::max({x, y, z}) <= 1024 && x * y * z <= 1024;
    if (is_fixed) fix_work_group_size(function, each.facts.traits.required_work_group_size);
    if (is_fixed || each.facts.form == sycl::detail::kernel_form::nd_range)
      function.addFnAttr("nvvm.maxntid", std::to_string(is_fixed ? x * y * z : 1024));
  }
  module.setTargetTriple(machine->getTargetTriple());
  module.setDataLayout(machine->createDataLayout());
  run_passes(module, *machine, "globaldce");
  link_libclc(module, *machine);
  for_each_function(module, kernels, check_libclc_calls);
  llvm::StripDebugInfo(module);
  optimise(module, *machine);

  std::vector<std::string> images;
  images.reserve(kernels.size());
  for (const kernel& each : kernels)
    on_behalf_of(each, [&] { images.push_back(emit(*extract(module, each), each, *machine)); });
  return images;
}

} // namespace refsycl::compiler
