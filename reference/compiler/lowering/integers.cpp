// An integer of an odd width is held in 64 bits, with zeros above its own.

#include "lowering/passes.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>

namespace refsycl::compiler {
namespace {

bool is_odd(const llvm::Value* value) {
  const llvm::Type* type = value->getType();
  if (!type->isIntegerTy()) return false;
  const unsigned bits = type->getIntegerBitWidth();
  if (bits > 64) throw std::runtime_error{"device code has no integers wider than 64 bits"};
  return bits != 1 && (bits < 8 || !llvm::isPowerOf2_32(bits));
}

/// SPIR-V's bool is no integer.
bool switches_on_bool(const llvm::Instruction& each) {
  return llvm::isa<llvm::SwitchInst>(each) && each.getOperand(0)->getType()->isIntegerTy(1);
}

class widening {
public:
  explicit widening(llvm::Function& function) : builder_(function.getContext()) {
    for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>{&function})
      for (llvm::Instruction& each : *block)
        if (is_odd(&each) || llvm::any_of(each.operand_values(), is_odd) || switches_on_bool(each))
          work_.push_back(&each);
  }

  void run() {
    for (llvm::Instruction* each : work_) {
      builder_.SetInsertPoint(each);
      llvm::Value* result = rewrite(*each);
      if (is_odd(each))
        wide_[each] = result;
      else if (!each->getType()->isVoidTy())
        each->replaceAllUsesWith(result);
    }
    for (llvm::Instruction* each : work_)
      if (auto* phi = llvm::dyn_cast<llvm::PHINode>(each))
        for (llvm::BasicBlock* from : phi->blocks())
          llvm::cast<llvm::PHINode>(wide_.at(phi))
              ->addIncoming(extend(phi->getIncomingValueForBlock(from), false), from);
    for (llvm::Instruction* each : work_) each->dropAllReferences();
    for (llvm::Instruction* each : work_) each->eraseFromParent();
  }

private:
  llvm::Value* extend(llvm::Value* value, bool with_sign) {
    if (!is_odd(value) || llvm::isa<llvm::Constant>(value))
      return builder_.CreateIntCast(value, builder_.getInt64Ty(), with_sign);
    const unsigned spare = 64 - value->getType()->getIntegerBitWidth();
    llvm::Value* wide = wide_.at(value);
    return with_sign ? builder_.CreateAShr(builder_.CreateShl(wide, spare), spare) : wide;
  }

  /// The result of `old`, from a value whose low bits are right.
  llvm::Value* narrow(llvm::Value* wide, const llvm::Instruction& old) {
    if (!is_odd(&old)) return builder_.CreateTrunc(wide, old.getType());
    return builder_.CreateAnd(wide, llvm::cast<llvm::IntegerType>(old.getType())->getBitMask());
  }

  llvm::Value* byte_address(llvm::Value* base, unsigned index) {
    return builder_.CreatePtrAdd(base, builder_.getInt64(index));
  }

  static unsigned bytes_in(const llvm::Value* value) {
    return (value->getType()->getIntegerBitWidth() + 7) / 8;
  }

  llvm::Value* load_bytes(llvm::LoadInst& load) {
    llvm::Value* result = builder_.getInt64(0);
    for (unsigned i = 0; i < bytes_in(&load); ++i) {
      llvm::Value* byte =
          builder_.CreateLoad(builder_.getInt8Ty(), byte_address(load.getPointerOperand(), i));
      result = builder_.CreateOr(builder_.CreateShl(extend(byte, false), 8ULL * i), result);
    }
    return narrow(result, load);
  }

  void store_bytes(llvm::StoreInst& store) {
    llvm::Value* value = extend(store.getValueOperand(), false);
    for (unsigned i = 0; i < bytes_in(store.getValueOperand()); ++i)
      builder_.CreateStore(
          builder_.CreateTrunc(builder_.CreateLShr(value, 8ULL * i), builder_.getInt8Ty()),
          byte_address(store.getPointerOperand(), i));
  }

  void widen_switch(llvm::SwitchInst& choice) {
    llvm::SwitchInst* wide =
        builder_.CreateSwitch(extend(choice.getCondition(), false), choice.getDefaultDest());
    for (const auto& each : choice.cases())
      wide->addCase(builder_.getInt64(each.getCaseValue()->getZExtValue()),
                    each.getCaseSuccessor());
  }

  llvm::Value* rewrite(llvm::Instruction& old) {
    using llvm::Instruction;
    const unsigned opcode = old.getOpcode();
    const auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(&old);
    const auto* extremum = llvm::dyn_cast<llvm::MinMaxIntrinsic>(&old);
    const bool with_sign =
        (comparison && comparison->isSigned()) || (extremum && extremum->isSigned()) ||
        llvm::is_contained({Instruction::SExt, Instruction::SIToFP}, opcode) ||
        llvm::is_contained({Instruction::AShr, Instruction::SDiv, Instruction::SRem}, opcode);
    const auto operand = [&](unsigned index) { return extend(old.getOperand(index), with_sign); };

    if (const auto* binary = llvm::dyn_cast<llvm::BinaryOperator>(&old))
      return narrow(builder_.CreateBinOp(binary->getOpcode(), operand(0), operand(1)), old);
    if (comparison) return builder_.CreateICmp(comparison->getPredicate(), operand(0), operand(1));
    if (extremum)
      return narrow(
          builder_.CreateBinaryIntrinsic(extremum->getIntrinsicID(), operand(0), operand(1)), old);
    switch (opcode) {
    case Instruction::Trunc:
    case Instruction::ZExt:
    case Instruction::SExt:
    case Instruction::Freeze:
      return narrow(operand(0), old);
    case Instruction::SIToFP:
    case Instruction::UIToFP:
      return builder_.CreateSIToFP(operand(0), old.getType());
    case Instruction::Select:
      return builder_.CreateSelect(old.getOperand(0), operand(1), operand(2));
    case Instruction::PHI:
      return builder_.CreatePHI(builder_.getInt64Ty(), old.getNumOperands());
    case Instruction::Load:
      return load_bytes(llvm::cast<llvm::LoadInst>(old));
    case Instruction::Store:
      store_bytes(llvm::cast<llvm::StoreInst>(old));
      return nullptr;
    case Instruction::Switch:
      widen_switch(llvm::cast<llvm::SwitchInst>(old));
      return nullptr;
    default:
      return reverse(old);
    }
  }

  /// The optimiser finds reversals of bits or bytes in part of a word.
  llvm::Value* reverse(llvm::Instruction& old) {
    const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&old);
    if (!call || !llvm::is_contained({llvm::Intrinsic::bswap, llvm::Intrinsic::bitreverse},
                                     call->getIntrinsicID()))
      throw std::runtime_error{std::string{"device code cannot apply '"} + old.getOpcodeName() +
                               "' to an integer whose width is not 8, 16, 32 or 64 bits"};
    return builder_.CreateLShr(
        builder_.CreateUnaryIntrinsic(call->getIntrinsicID(), extend(old.getOperand(0), false)),
        64 - old.getType()->getIntegerBitWidth());
  }

  llvm::IRBuilder<> builder_;
  std::vector<llvm::Instruction*> work_;
  std::map<const llvm::Value*, llvm::Value*> wide_;
};

} // namespace

void widen_odd_integers(llvm::Function& function) { widening{function}.run(); }

} // namespace refsycl::compiler
