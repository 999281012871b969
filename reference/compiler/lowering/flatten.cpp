// SPIR-V's pointers are typed, and LLVM's are not. Its back end guesses the types, and guesses
// right when there is little to choose from. For PTX the same form lets generic pointers change
// their address space with no type to rebuild.

#include "lowering/passes.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/ReplaceConstant.h>

namespace refsycl::compiler {
namespace {

llvm::ArrayType* words_for(llvm::LLVMContext& context, std::uint64_t bytes, llvm::Align alignment) {
  const std::uint64_t word = llvm::MinAlign(llvm::MinAlign(bytes, alignment.value()), 8);
  return llvm::ArrayType::get(llvm::Type::getIntNTy(context, word * 8),
                              std::max<std::uint64_t>(bytes / word, 1));
}

/// Bytes of a variable that hold an address, which no driver would fill in.
struct relocation {
  std::uint64_t offset;
  llvm::Constant* address;
};

/// A variable's initial value, as it lies in memory.
struct initial_bytes {
  const llvm::DataLayout& layout;
  std::string bytes;
  std::vector<relocation> relocations{};

  void write(llvm::Constant& value, std::uint64_t offset) {
    if (value.isNullValue() || llvm::isa<llvm::UndefValue>(value)) return;
    if (const auto* numbers = llvm::dyn_cast<llvm::ConstantDataSequential>(&value)) {
      llvm::copy(numbers->getRawDataValues(), &bytes[offset]);
    } else if (llvm::isa<llvm::ConstantAggregate>(value)) {
      auto* record = llvm::dyn_cast<llvm::StructType>(value.getType());
      for (unsigned i = 0; i < value.getNumOperands(); ++i) {
        llvm::Constant& part = *value.getAggregateElement(i);
        write(part, offset + (record ? layout.getStructLayout(record)->getElementOffset(i)
                                     : layout.getTypeAllocSize(part.getType()) * i));
      }
    } else if (llvm::isa<llvm::ConstantInt, llvm::ConstantFP>(value)) {
      const auto* real = llvm::dyn_cast<llvm::ConstantFP>(&value);
      const llvm::APInt bits = real ? real->getValue().bitcastToAPInt() : value.getUniqueInteger();
      std::memcpy(&bytes[offset], bits.getRawData(), (bits.getBitWidth() + 7) / 8);
    } else {
      relocations.push_back({offset, &value});
    }
  }
};

// @clause{device-constant-tables}
std::vector<relocation> flatten_variable(llvm::GlobalVariable& variable) {
  const llvm::DataLayout& layout = variable.getDataLayout();
  const llvm::Align alignment = layout.getPreferredAlign(&variable);
  llvm::ArrayType* type =
      words_for(variable.getContext(), layout.getTypeAllocSize(variable.getValueType()), alignment);
  initial_bytes value{layout, std::string(layout.getTypeAllocSize(type), '\0')};
  // @clause{deduction-static-storage}
  value.write(*variable.getInitializer(), 0);
  variable.replaceInitializer(
      llvm::ConstantDataArray::getRaw(value.bytes, type->getNumElements(), type->getElementType()));
  variable.setAlignment(alignment);
  variable.setConstant(variable.isConstant() && value.relocations.empty());
  return value.relocations;
}

/// Each work-item stores the addresses before it starts, and all store the same.
/// @clause{device-constant-tables}
void relocate(llvm::Function& function, llvm::GlobalVariable& variable, const relocation& wanted) {
  llvm::IRBuilder<> builder{&*function.front().getFirstNonPHIOrDbgOrAlloca()};
  builder.CreateAlignedStore(wanted.address,
                             builder.CreatePtrAdd(&variable, builder.getInt64(wanted.offset)),
                             llvm::commonAlignment(*variable.getAlign(), wanted.offset));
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

// @clause{device-core-language}
void flatten_function(llvm::Function& function, bool keeps_hints) {
  const llvm::DataLayout& layout = function.getDataLayout();
  expand_constant_expressions(function);
  for (llvm::IntrinsicInst* call : all<llvm::IntrinsicInst>(function))
    if (!keeps_hints && is_hint(*call)) call->eraseFromParent();
  for (llvm::UnreachableInst* end : all<llvm::UnreachableInst>(function)) return_from(*end);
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

void flatten(llvm::Module& module, bool keeps_hints) {
  llvm::MapVector<llvm::Function*, llvm::SetVector<const llvm::Constant*>> needs;
  for (llvm::Function& function : module)
    if (is_kernel(function)) needs[&function] = constants_of(function);

  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() != space::global || !variable.hasInitializer()) continue;
    for (const relocation& each : flatten_variable(variable))
      for (const auto& [function, constants] : needs)
        if (constants.contains(&variable)) relocate(*function, variable, each);
  }
  for (llvm::Function& function : module)
    if (!function.isDeclaration()) flatten_function(function, keeps_hints);
}

} // namespace refsycl::compiler
