#include "checking/bounded_pointers.hpp"

#include "checking/kernel_checks.hpp"

#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace refsycl::compiler {
namespace {

/// The class whose member an address computation starts from.
const llvm::StructType* enclosing_class(const llvm::GetElementPtrInst& step) {
  const auto* member = llvm::dyn_cast<llvm::GetElementPtrInst>(step.getPointerOperand());
  return member ? llvm::dyn_cast<llvm::StructType>(member->getSourceElementType()) : nullptr;
}

/// Only such a function's parameters can be changed.
bool is_private_copy(const llvm::Function* function) {
  return function && function->hasLocalLinkage() && is_device_function(*function);
}

} // namespace

llvm::ArrayType* array_entered_by(const llvm::GetElementPtrInst& step) {
  auto* array = llvm::dyn_cast<llvm::ArrayType>(step.getSourceElementType());
  const auto* first = llvm::dyn_cast<llvm::ConstantInt>(step.idx_begin()->get());
  if (!array || step.getNumIndices() < 2 || !first || !first->isZero() ||
      is_library_function(*step.getFunction()))
    return nullptr;
  return array->getNumElements() > (enclosing_class(step) ? 1U : 0U) ? array : nullptr;
}

bool enters_member(const llvm::GetElementPtrInst& step) {
  const llvm::StructType* whole = enclosing_class(step);
  return whole && whole->getNumElements() > 1 &&
         llvm::cast<llvm::GetElementPtrInst>(step.getPointerOperand())->getResultElementType() ==
             step.getSourceElementType();
}

const llvm::GlobalVariable* table_under(const llvm::Value& pointer) {
  if (!llvm::isa<llvm::Constant>(pointer) || !pointer.getType()->isPointerTy()) return nullptr;
  const auto* table = llvm::dyn_cast<llvm::GlobalVariable>(pointer.stripInBoundsConstantOffsets());
  return table && table->hasDefinitiveInitializer() && table->getValueType()->isAggregateType()
             ? table
             : nullptr;
}

bounded_pointers::bounded_pointers(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (!is_device_function(function) || is_library_function(function)) continue;
    for (const llvm::Instruction* each : instructions_in<llvm::Instruction>(function)) {
      if (const auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(each);
          step && array_entered_by(*step))
        add(*step);
      for (const llvm::Use& operand : each->operands())
        if (table_under(*operand)) follow(operand);
    }
  }
  while (!open_.empty()) {
    const llvm::Value* next = open_.back();
    open_.pop_back();
    for (const llvm::Use& use : next->uses()) follow(use);
  }
}

void bounded_pointers::add(const llvm::Value& pointer) {
  if (pointer.getType()->isPointerTy() && pointers_.insert(&pointer).second)
    open_.push_back(&pointer);
}

void bounded_pointers::follow(const llvm::Use& use) {
  const auto* user = llvm::cast<llvm::Instruction>(use.getUser());
  if (llvm::isa<llvm::GetElementPtrInst, llvm::PHINode, llvm::SelectInst>(user)) {
    add(*user);
  } else if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(user)) {
    const auto* variable = llvm::dyn_cast<llvm::AllocaInst>(store->getPointerOperand());
    if (!variable || !variable->getAllocatedType()->isPointerTy() ||
        variables_.contains(variable) || !llvm::isAllocaPromotable(variable))
      return;
    variables_.insert(variable);
    for (const llvm::User* reader : variable->users())
      if (llvm::isa<llvm::LoadInst>(reader)) add(*reader);
  } else if (const auto* call = llvm::dyn_cast<llvm::CallBase>(user)) {
    const llvm::Function* callee = call->getCalledFunction();
    if (call->isArgOperand(&use) && !call->isByValArgument(use.getOperandNo()) &&
        is_private_copy(callee))
      add(*callee->getArg(use.getOperandNo()));
  } else if (llvm::isa<llvm::ReturnInst>(user)) {
    const llvm::Function* function = user->getFunction();
    if (!functions_.contains(function) && is_private_copy(function)) {
      functions_.insert(function);
      for (const llvm::User* caller : function->users()) add(*caller);
    }
  }
}

} // namespace refsycl::compiler
