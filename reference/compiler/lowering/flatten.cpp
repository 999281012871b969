// SPIR-V's pointers are typed, and LLVM's are not. Its back end guesses the types, and guesses
// right when there is little to choose from. For PTX the same form lets generic pointers change
// their address space with no type to rebuild.

#include "lowering/passes.hpp"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/ReplaceConstant.h>

namespace refsycl::compiler {
namespace {

llvm::ArrayType* words_for(llvm::LLVMContext& context, std::uint64_t bytes, llvm::Align alignment) {
  const std::uint64_t word = llvm::MinAlign(llvm::MinAlign(bytes, alignment.value()), 8);
  return llvm::ArrayType::get(llvm::Type::getIntNTy(context, word * 8),
                              std::max<std::uint64_t>(bytes / word, 1));
}

/// A word of a variable that holds an address, which no driver would fill in.
struct relocation {
  llvm::Value *place, *address;
};

std::vector<relocation> flatten_variable(llvm::GlobalVariable& variable) {
  const llvm::DataLayout& layout = variable.getDataLayout();
  const llvm::Align alignment = layout.getPreferredAlign(&variable);
  llvm::ArrayType* type =
      words_for(variable.getContext(), layout.getTypeAllocSize(variable.getValueType()), alignment);
  llvm::Type* word = type->getElementType();
  llvm::IRBuilder<> builder{variable.getContext()};

  std::vector<llvm::Constant*> words;
  std::vector<relocation> relocations;
  for (std::uint64_t i = 0; i < type->getNumElements(); ++i) {
    const std::uint64_t offset = i * layout.getTypeAllocSize(word);
    llvm::Constant* value =
        llvm::ConstantFoldLoadFromConst(variable.getInitializer(), word, {64, offset}, layout);
    if (!value) throw std::runtime_error{"a constant in device code holds a misaligned pointer"};
    if (llvm::isa<llvm::ConstantExpr>(value))
      relocations.push_back({builder.CreatePtrAdd(&variable, builder.getInt64(offset)), value});
    words.push_back(llvm::isa<llvm::ConstantInt>(value) ? value
                                                        : llvm::Constant::getNullValue(word));
  }
  variable.replaceInitializer(llvm::ConstantArray::get(type, words));
  variable.setAlignment(alignment);
  variable.setConstant(variable.isConstant() && relocations.empty());
  return relocations;
}

void expand_constant_expressions(llvm::Function& function) {
  llvm::SmallVector<llvm::Constant*> expressions;
  for (llvm::Instruction& each : llvm::instructions(function))
    for (llvm::Value* operand : each.operands())
      if (auto* expression = llvm::dyn_cast<llvm::ConstantExpr>(operand))
        expressions.push_back(expression);
  // Outer expressions become instructions first, and lay bare those inside them.
  if (llvm::convertUsersOfConstantsToInstructions(expressions, &function, false, true))
    expand_constant_expressions(function);
}

bool is_hint(const llvm::IntrinsicInst& call) {
  return call.getType()->isVoidTy() &&
         (call.isAssumeLikeIntrinsic() || call.getIntrinsicID() == llvm::Intrinsic::prefetch);
}

/// A step through an array of numbers in shared memory. Kept, since a driver for CPUs needs it to
/// see that neighbouring work-items reach neighbouring elements.
bool indexes_numbers(const llvm::GetElementPtrInst& address) {
  const llvm::Type* element = address.getSourceElementType();
  return address.getNumIndices() == 1 && !address.hasAllConstantIndices() &&
         (address.getAddressSpace() == space::global ||
          address.getAddressSpace() == space::local) &&
         (element->isFloatTy() || element->isDoubleTy() || element->isIntegerTy(32) ||
          element->isIntegerTy(64));
}

void flatten_function(llvm::Function& function) {
  const llvm::DataLayout& layout = function.getDataLayout();
  expand_constant_expressions(function);
  for (llvm::IntrinsicInst* call : all<llvm::IntrinsicInst>(function))
    if (is_hint(*call) || call->getIntrinsicID() == llvm::Intrinsic::trap) call->eraseFromParent();
  for (llvm::UnreachableInst* end : all<llvm::UnreachableInst>(function)) {
    llvm::IRBuilder<>{end}.CreateRetVoid();
    end->eraseFromParent();
  }
  for (llvm::AllocaInst* variable : all<llvm::AllocaInst>(function)) {
    variable->setAllocatedType(words_for(
        function.getContext(), *variable->getAllocationSize(layout), variable->getAlign()));
    variable->moveBefore(function.front().begin());
    variable->setOperand(0, llvm::IRBuilder<>{variable}.getInt32(1));
  }
  for (llvm::GetElementPtrInst* address : all<llvm::GetElementPtrInst>(function)) {
    if (indexes_numbers(*address)) continue;
    llvm::IRBuilder<llvm::ConstantFolder> builder{address};
    llvm::Value* offset = llvm::emitGEPOffset(&builder, layout, address);
    replace(*address, builder.Insert(llvm::GetElementPtrInst::Create(
                          builder.getInt8Ty(), address->getPointerOperand(), offset,
                          address->getNoWrapFlags())));
  }
}

} // namespace

void flatten(llvm::Module& module) {
  std::map<llvm::Function*, llvm::SetVector<const llvm::Constant*>> needs;
  for (llvm::Function& function : module)
    if (!function.isDeclaration()) needs[&function] = constants_of(function);

  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() != space::global || !variable.hasInitializer()) continue;
    // Each work-item stores the addresses before it starts, and all store the same.
    for (const relocation& each : flatten_variable(variable))
      for (const auto& [function, constants] : needs)
        if (constants.contains(&variable))
          llvm::IRBuilder<>{&*function->front().getFirstNonPHIOrDbgOrAlloca()}.CreateStore(
              each.address, each.place);
  }
  for (const auto& [function, constants] : needs) flatten_function(*function);
}

} // namespace refsycl::compiler
