// Atomic updates that the host takes part in. LLVM's code generator drops the scope of an
// `atomicrmw`, which leaves it atomic within the GPU only.

#include "lowering/passes.hpp"

#include <llvm/IR/InlineAsm.h>

namespace refsycl::compiler {
namespace {

/// PTX's name for an update, up to the width of its operand.
const char* operation_of(const llvm::AtomicRMWInst& update) {
  using enum llvm::AtomicRMWInst::BinOp;
  switch (update.getOperation()) {
  case Xchg:
    return "exch.b";
  case Add:
    return "add.u";
  case FAdd:
    return "add.f";
  case And:
    return "and.b";
  case Or:
    return "or.b";
  case Xor:
    return "xor.b";
  case Min:
    return "min.s";
  case Max:
    return "max.s";
  case UMin:
    return "min.u";
  case UMax:
    return "max.u";
  default:
    refuse(update, "PTX has no such atomic update for the whole system");
  }
}

/// The letter by which assembly asks for a register of that type.
char register_for(const llvm::Type& type) {
  if (type.isFloatingPointTy()) return type.isFloatTy() ? 'f' : 'd';
  return type.isIntegerTy(32) ? 'r' : 'l';
}

} // namespace

// @clause{atomic-with-host} @clause{cuda-ordered-updates}
void keep_system_scope(llvm::Function& function) {
  for (llvm::AtomicRMWInst* update : all<llvm::AtomicRMWInst>(function)) {
    const unsigned place = update->getPointerAddressSpace();
    if (update->getSyncScopeID() != llvm::SyncScope::System || place > space::global) continue;
    llvm::Value *object = update->getPointerOperand(), *operand = update->getValOperand();
    llvm::Type* type = update->getType();
    const char kind = register_for(*type);
    auto* instruction = llvm::InlineAsm::get(
        llvm::FunctionType::get(type, {object->getType(), type}, false),
        std::string{place == space::global ? "atom.sys.global." : "atom.sys."} +
            operation_of(*update) + std::to_string(type->getScalarSizeInBits()) + " $0, [$1], $2;",
        std::string{'=', kind} + ",l," + kind + ",~{memory}", true);
    replace(*update, llvm::IRBuilder<>{update}.CreateCall(instruction, {object, operand}));
  }
}

} // namespace refsycl::compiler
