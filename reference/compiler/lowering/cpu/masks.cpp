// AVX2 keeps a mask as registers of eight words. Left to itself, LLVM's code generator packs masks
// into shorts or bytes to combine them or to carry them between blocks, and unpacks them at each
// use.

#include "lowering/cpu/entry.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/PatternMatch.h>

namespace refsycl::compiler::cpu {
namespace {

using llvm::Value;
using registers = llvm::SmallVector<Value*, 2>;

/// Zero if it is no mask, or fills no whole registers.
unsigned register_count(const Value* value) {
  const auto* type = llvm::dyn_cast<llvm::FixedVectorType>(value->getType());
  return type && type->isIntOrIntVectorTy(1) && type->getNumElements() % words_in_register == 0
             ? type->getNumElements() / words_in_register
             : 0;
}

class mask_widener {
public:
  explicit mask_widener(llvm::Function& function)
      : function_(function), builder_(function.getContext()) {}

  void run() {
    std::vector<llvm::Instruction*> originals;
    for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>{&function_})
      llvm::append_range(originals, llvm::make_pointer_range(*block));
    for (llvm::Instruction* each : originals) {
      if (register_count(each) == 0) continue;
      builder_.SetInsertPoint(llvm::isa<llvm::PHINode>(each) ? each : each->getNextNode());
      builder_.SetCurrentDebugLocation(each->getDebugLoc());
      registers made = widen(*each);
      words_[each] = std::move(made);
    }
    for (llvm::Instruction* each : originals) {
      builder_.SetInsertPoint(each);
      if (auto* phi = llvm::dyn_cast<llvm::PHINode>(each))
        complete(*phi);
      else
        rewrite_use(*each);
    }
    for (const auto& [use, mask] : narrowed_) use->set(mask);
  }

private:
  llvm::Type* word_type() {
    return llvm::FixedVectorType::get(builder_.getInt32Ty(), words_in_register);
  }

  Value* part(Value* vector, unsigned index) {
    if (!vector->getType()->isVectorTy()) return vector;
    return builder_.CreateShuffleVector(
        vector, llvm::createSequentialMask(index * words_in_register, words_in_register, 0));
  }

  Value* join(const registers& parts) {
    return parts.size() == 1 ? parts.front() : llvm::concatenateVectors(builder_, parts);
  }

  Value* words(Value* mask, unsigned index) {
    const auto known = words_.find(mask);
    return known != words_.end() ? known->second[index]
                                 : builder_.CreateSExt(part(mask, index), word_type());
  }

  Value* widen_part(llvm::Instruction& mask, unsigned index) {
    const auto operand = [&](unsigned which) { return words(mask.getOperand(which), index); };
    if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(&mask))
      return builder_.CreatePHI(word_type(), phi->getNumIncomingValues());
    if (llvm::isa<llvm::FreezeInst>(mask)) return operand(0);
    if (mask.isBitwiseLogicOp())
      return builder_.CreateBinOp(llvm::cast<llvm::BinaryOperator>(mask).getOpcode(), operand(0),
                                  operand(1));
    if (llvm::isa<llvm::SelectInst>(mask)) {
      if (!mask.getOperand(0)->getType()->isVectorTy())
        return builder_.CreateSelect(mask.getOperand(0), operand(1), operand(2));
      Value* chosen = builder_.CreateAnd(operand(0), operand(1));
      return builder_.CreateOr(chosen,
                               builder_.CreateAnd(builder_.CreateNot(operand(0)), operand(2)));
    }
    if (const auto* comparison = llvm::dyn_cast<llvm::CmpInst>(&mask)) {
      Value* left = part(mask.getOperand(0), index);
      Value* right = part(mask.getOperand(1), index);
      return builder_.CreateSExt(builder_.CreateCmp(comparison->getPredicate(), left, right),
                                 word_type());
    }
    if (Value* same = llvm::getSplatValue(&mask))
      return builder_.CreateVectorSplat(words_in_register,
                                        builder_.CreateSExt(same, builder_.getInt32Ty()));
    return builder_.CreateSExt(part(&mask, index), word_type());
  }

  registers widen(llvm::Instruction& mask) {
    registers parts;
    for (unsigned index = 0; index < register_count(&mask); ++index)
      parts.push_back(widen_part(mask, index));
    return parts;
  }

  void complete(llvm::PHINode& phi) {
    for (const auto& [index, made] : llvm::enumerate(words_.lookup(&phi)))
      for (const auto [value, from] : llvm::zip_equal(phi.incoming_values(), phi.blocks()))
        llvm::cast<llvm::PHINode>(made)->addIncoming(words(value, index), from);
  }

  Value* signs(Value* of) {
    llvm::Type* reals = llvm::FixedVectorType::get(builder_.getFloatTy(), words_in_register);
    return builder_.CreateIntrinsic(llvm::Intrinsic::x86_avx_movmsk_ps_256,
                                    builder_.CreateBitCast(of, reals));
  }

  /// Whether no lane is set, or all are. Null if the comparison asks neither.
  Value* test(llvm::ICmpInst& comparison) {
    auto* bits = llvm::dyn_cast<llvm::BitCastInst>(comparison.getOperand(0));
    const auto* wanted = llvm::dyn_cast<llvm::ConstantInt>(comparison.getOperand(1));
    if (!comparison.isEquality() || !bits || !words_.contains(bits->getOperand(0)) || !wanted ||
        !(wanted->isZero() || wanted->isMinusOne()))
      return nullptr;
    const registers& parts = words_[bits->getOperand(0)];
    Value* merged = wanted->isZero() ? builder_.CreateOr(parts) : builder_.CreateAnd(parts);
    return builder_.CreateICmp(comparison.getPredicate(), signs(merged),
                               builder_.getInt32(wanted->isZero() ? 0 : 0xff));
  }

  /// A choice between doubles on either of two comparisons, as in fmax, whose masks need then not
  /// be narrowed to words and widened again. Null if it is no such.
  Value* as_two_choices(llvm::Instruction& choice) {
    using namespace llvm::PatternMatch;
    Value *one = nullptr, *other = nullptr, *yes = choice.getOperand(1);
    if (choice.getType()->getScalarSizeInBits() != 64 ||
        !match(choice.getOperand(0), m_LogicalOr(m_Value(one), m_Value(other))) ||
        !is_compared_in(one, *choice.getParent()) || !is_compared_in(other, *choice.getParent()))
      return nullptr;
    Value* later = builder_.CreateSelect(other, yes, choice.getOperand(2));
    return builder_.CreateSelect(one, yes, builder_.CreateFreeze(later));
  }

  static bool is_compared_in(const Value* mask, const llvm::BasicBlock& block) {
    const auto* comparison = llvm::dyn_cast<llvm::CmpInst>(mask);
    return comparison && comparison->getParent() == &block;
  }

  /// What the instruction gives, made from the words of its first operand. Null if there is no
  /// gain.
  Value* rewritten(llvm::Instruction& user) {
    if (auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(&user)) return test(*comparison);
    if (user.getNumOperands() == 0 || register_count(&user) != 0) return nullptr;
    const registers parts = words_.lookup(user.getOperand(0));
    if (parts.empty()) return nullptr;
    if (llvm::isa<llvm::SExtInst>(user))
      return builder_.CreateSExtOrTrunc(join(parts), user.getType());
    if (llvm::isa<llvm::ZExtInst>(user))
      return builder_.CreateZExtOrTrunc(builder_.CreateLShr(join(parts), 31), user.getType());
    if (!llvm::isa<llvm::SelectInst>(user)) return nullptr;
    if (Value* chained = as_two_choices(user)) return chained;
    registers chosen;
    for (const auto& [index, each] : llvm::enumerate(parts)) {
      Value* yes = part(user.getOperand(1), index);
      Value* no = part(user.getOperand(2), index);
      chosen.push_back(builder_.CreateSelect(builder_.CreateIsNeg(each), yes, no));
    }
    return join(chosen);
  }

  void rewrite_use(llvm::Instruction& user) {
    // The code generator does well by a comparison and its use in one block.
    const auto is_plain = [&](const Value* operand) {
      return !words_.contains(operand) || is_compared_in(operand, *user.getParent());
    };
    if (llvm::isa<llvm::SelectInst>(user) && is_plain(user.getOperand(0))) return;
    if (Value* result = rewritten(user)) return user.replaceAllUsesWith(result);
    for (llvm::Use& operand : user.operands())
      if (!is_plain(operand))
        narrowed_.emplace_back(&operand, builder_.CreateIsNeg(join(words_[operand])));
  }

  llvm::Function& function_;
  llvm::IRBuilder<> builder_;
  llvm::DenseMap<const Value*, registers> words_;
  /// The other uses of masks. They change last, so that the steps before still know their operands.
  std::vector<std::pair<llvm::Use*, Value*>> narrowed_;
};

} // namespace

void widen_masks(llvm::Function& function) { mask_widener{function}.run(); }

} // namespace refsycl::compiler::cpu
