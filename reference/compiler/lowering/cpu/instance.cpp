// A kernel's copy for one entry, with the arguments of a `cpu_function`.

#include "lowering/cpu/entry.hpp"

#include <llvm/Transforms/Utils/Cloning.h>

namespace refsycl::compiler::cpu {
namespace {

using llvm::Value;
using sycl::detail::cpu_work;

/// The kernel's own blocks come first in local memory, and then those of the launch.
void place_local_blocks(entry& made, llvm::Instruction& start) {
  llvm::Function& function = *made.function;
  llvm::Argument* memory = function.getArg(local_parameter);
  const auto launch_uses = llvm::to_vector(llvm::make_pointer_range(memory->uses()));
  llvm::IRBuilder<> builder{&start};
  std::uint64_t& size = made.description.local_size;
  std::map<const llvm::GlobalVariable*, Value*> places;
  for (llvm::Instruction* each : all<llvm::Instruction>(function))
    for (llvm::Use& operand : each->operands()) {
      const auto* block = llvm::dyn_cast<llvm::GlobalVariable>(operand);
      if (!block || block->getAddressSpace() != space::local) continue;
      if (!places.contains(block)) {
        const llvm::Align alignment = std::max(block->getAlign().valueOrOne(), llvm::Align{64});
        made.description.alignment = std::max(made.description.alignment, alignment.value());
        size = llvm::alignTo(size, alignment);
        places[block] = builder.CreatePtrAdd(memory, builder.getInt64(size));
        size += function.getDataLayout().getTypeAllocSize(block->getValueType());
      }
      operand.set(places[block]);
    }
  size = llvm::alignTo(size, sycl::detail::local_memory_alignment);
  Value* of_launch = builder.CreatePtrAdd(memory, builder.getInt64(size));
  for (llvm::Use* use : launch_uses) use->set(of_launch);
}

// @clause{address-space-chosen-at-run-time}
void bind_space_queries(const entry& made) {
  llvm::Function& function = *made.function;
  for (llvm::CallInst* call : calls_to(function, "__refsycl_is_")) {
    llvm::IRBuilder<> builder{call};
    Value* address = builder.CreatePtrToInt(call->getArgOperand(0), builder.getInt64Ty());
    // One past the end of a block still points into it.
    const auto lies_in = [&](parameter block, Value* size) {
      Value* start = builder.CreatePtrToInt(function.getArg(block), builder.getInt64Ty());
      return builder.CreateICmpULE(builder.CreateSub(address, start), size);
    };
    Value* is_local = lies_in(local_parameter, load_work(builder, offsetof(cpu_work, local_bytes)));
    Value* is_private =
        lies_in(frames_parameter, load_work(builder, offsetof(cpu_work, frame_bytes)));
    is_private = builder.CreateOr(
        is_private, lies_in(body_parameter, builder.getInt64(made.source->facts.body_size - 1)));
    const llvm::StringRef name = call->getCalledOperand()->getName();
    replace(*call, name.ends_with("local") ? is_local
                   : name.ends_with("private")
                       ? is_private
                       : builder.CreateNot(builder.CreateOr(is_local, is_private)));
  }
}

llvm::Function* copy_kernel(const entry& made, llvm::Function& original) {
  llvm::LLVMContext& context = original.getContext();
  llvm::Type* pointer = llvm::PointerType::getUnqual(context);
  auto* type = llvm::FunctionType::get(
      original.getReturnType(),
      {original.getArg(0)->getType(), pointer, original.getArg(1)->getType(), pointer}, false);
  // This is how an operator that converts to the kernel's name is mangled, so tools show that name.
  const llvm::StringRef name = llvm::StringRef{made.source->entry_point}.drop_front(4);
  auto* function = llvm::Function::Create(type, llvm::GlobalValue::ExternalLinkage,
                                          "_Zcv" + name + "v.native_cpu", original.getParent());
  llvm::ValueToValueMapTy copies;
  copies[original.getArg(0)] = function->getArg(body_parameter);
  copies[original.getArg(1)] = function->getArg(local_parameter);
  llvm::SmallVector<llvm::ReturnInst*> returns;
  llvm::CloneFunctionInto(function, &original, copies,
                          llvm::CloneFunctionChangeType::LocalChangesOnly, returns);

  function->setAttributes(
      llvm::AttributeList::get(context, original.getAttributes().getFnAttrs(), {}, {}));
  for (const auto& [index, size] : {std::pair{body_parameter, made.source->facts.body_size},
                                    {work_parameter, sizeof(cpu_work)}}) {
    function->addParamAttr(index, llvm::Attribute::NoAlias);
    function->addParamAttr(index, llvm::Attribute::ReadOnly);
    function->addDereferenceableParamAttr(index, size);
  }
  function->getArg(body_parameter)
      ->addAttr(llvm::Attribute::getWithAlignment(context, original.getParamAlign(0).valueOrOne()));
  function->getArg(work_parameter)
      ->addAttr(llvm::Attribute::getWithAlignment(context, llvm::Align::Of<cpu_work>()));
  return function;
}

} // namespace

void instantiate(entry& made, llvm::Function& original) {
  llvm::Function& function = *(made.function = copy_kernel(made, original));
  function.front().splitBasicBlock(function.front().getFirstNonPHIOrDbgOrAlloca());
  auto& start = *llvm::cast<llvm::BranchInst>(function.front().getTerminator());
  made.description.has_barriers = has_barriers(function) ? 1 : 0;
  place_local_blocks(made, start);
  bind_space_queries(made);
  answer_queries(made, start);
}

} // namespace refsycl::compiler::cpu
