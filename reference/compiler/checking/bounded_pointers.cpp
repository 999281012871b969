#include "checking/bounded_pointers.hpp"

#include "checking/kernel_checks.hpp"

#include <llvm/IR/IntrinsicInst.h>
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

/// The library checks its own indices. But the iterators of an `marray` are plain pointers.
bool hands_out_arrays(const llvm::Function& function) {
  const llvm::StringRef name = function.getName();
  return !is_library_function(function) ||
         (name.contains("4sycl6marrayI") && name.contains("E5beginEv"));
}

bool only_lends(const llvm::Value& reference, int depth);

/// Whether a use of a variable's address leaves its value alone, and keeps no copy of the address.
bool only_reads(const llvm::Use& use, int depth) {
  const llvm::User* user = use.getUser();
  if (llvm::isa<llvm::LoadInst, llvm::LifetimeIntrinsic>(user)) return true;
  if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(user)) { // To a parameter's own room.
    const auto* room = llvm::dyn_cast<llvm::AllocaInst>(store->getPointerOperand());
    return room && room != use && llvm::isAllocaPromotable(room) &&
           llvm::all_of(room->users(), [&](const llvm::User* each) {
             return !llvm::isa<llvm::LoadInst>(each) || only_lends(*each, depth - 1);
           });
  }
  const auto* call = llvm::dyn_cast<llvm::CallBase>(user);
  return call && call->isArgOperand(&use) && is_private_copy(call->getCalledFunction()) &&
         only_lends(*call->getCalledFunction()->getArg(use.getOperandNo()), depth - 1);
}

bool only_lends(const llvm::Value& reference, int depth) {
  return depth > 0 && llvm::all_of(reference.uses(),
                                   [&](const llvm::Use& use) { return only_reads(use, depth); });
}

/// Whether a variable holds a pointer that only its own function sets. The standard library's
/// algorithms pass their iterators by reference, to ask for their category.
bool is_plain_pointer(const llvm::AllocaInst& variable) {
  constexpr int deepest = 4;
  return variable.getAllocatedType()->isPointerTy() &&
         llvm::all_of(variable.uses(), [&](const llvm::Use& use) {
           const auto* store = llvm::dyn_cast<llvm::StoreInst>(use.getUser());
           return store ? store->getValueOperand() != &variable : only_reads(use, deepest);
         });
}

} // namespace

llvm::ArrayType* array_entered_by(const llvm::GetElementPtrInst& step) {
  auto* array = llvm::dyn_cast<llvm::ArrayType>(step.getSourceElementType());
  const auto* first = llvm::dyn_cast<llvm::ConstantInt>(step.idx_begin()->get());
  if (!array || step.getNumIndices() < 2 || !first || !first->isZero() ||
      !hands_out_arrays(*step.getFunction()))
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
    if (!is_device_function(function) || !hands_out_arrays(function)) continue;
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
    if (!variable || variables_.contains(variable) || !is_plain_pointer(*variable)) return;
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
