// The variables that the optimiser left in memory go to the vector's frame, with a copy for each
// lane. Where it can be done, the copies are interleaved element by element, so that lanes which
// use the same index reach neighbouring addresses.

#include "lowering/cpu/entry.hpp"

#include <llvm/Analysis/Utils/Local.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace refsycl::compiler::cpu {
namespace {

/// The pointers into a variable, and what is done with them.
class variable_uses {
public:
  explicit variable_uses(llvm::AllocaInst& variable)
      : layout_(variable.getDataLayout()),
        element_(std::min<std::uint64_t>(variable.getAlign().value(), 8)) {
    pointers_.insert(&variable);
    for (std::size_t i = 0; i < pointers_.size(); ++i)
      for (llvm::Use& use : pointers_[i]->uses()) follow(use);
    const auto is_foreign = [&](llvm::Value* operand) {
      return operand->getType()->isPointerTy() && !pointers_.contains(operand);
    };
    for (llvm::Instruction* each : meetings_)
      escapes_ |= llvm::any_of(each->operand_values(), is_foreign);
  }

  /// The size of the elements by which the variable can be interleaved, or zero.
  std::uint64_t element() const { return escapes_ || largest_ > 2 * element_ ? 0 : element_; }

  /// Leaves no access of more than one element, and spreads every step over the lanes.
  void interleave(unsigned lanes) {
    for (llvm::Instruction* access : accesses_) {
      if (auto* block = llvm::dyn_cast<llvm::MemIntrinsic>(access))
        expand(*block);
      else if (layout_.getTypeStoreSize(llvm::getLoadStoreType(access)) > element_)
        halve(*access);
      else
        limit_alignment(*access, llvm::Align{element_});
    }
    for (llvm::Value* pointer : pointers_) {
      auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(pointer);
      if (!step) continue;
      llvm::IRBuilder<> builder{step};
      llvm::Value* offset =
          builder.CreateMul(llvm::emitGEPOffset(&builder, layout_, step), builder.getInt64(lanes));
      replace(*step, builder.CreatePtrAdd(step->getPointerOperand(), offset));
    }
  }

private:
  void follow(llvm::Use& use) {
    auto* user = llvm::cast<llvm::Instruction>(use.getUser());
    if (llvm::isa<llvm::PHINode, llvm::SelectInst, llvm::ICmpInst>(user)) meetings_.push_back(user);
    if (llvm::isa<llvm::GetElementPtrInst, llvm::AddrSpaceCastInst, llvm::PHINode,
                  llvm::SelectInst>(user)) {
      pointers_.insert(user);
    } else if (llvm::isa<llvm::MemCpyInst, llvm::MemSetInst>(user)) {
      auto& block = *llvm::cast<llvm::MemIntrinsic>(user);
      const unsigned zeros =
          llvm::computeKnownBits(block.getLength(), layout_).countMinTrailingZeros();
      element_ = std::min({element_, block.getParamAlign(use.getOperandNo()).valueOrOne().value(),
                           std::uint64_t{1} << std::min(zeros, 3U)});
      accesses_.insert(user);
    } else if (llvm::isa<llvm::LoadInst>(user) ||
               (llvm::isa<llvm::StoreInst>(user) && use.getOperandNo() == 1)) {
      llvm::Type* type = llvm::getLoadStoreType(user);
      const std::uint64_t bits = layout_.getTypeSizeInBits(type);
      escapes_ |= !type->isSingleValueType() || type->isVectorTy() || bits < 8 ||
                  !llvm::isPowerOf2_64(bits);
      element_ = std::min({element_, std::max<std::uint64_t>(bits / 8, 1),
                           llvm::getLoadStoreAlignment(user).value()});
      largest_ = std::max(largest_, bits / 8);
      accesses_.insert(user);
    } else if (!llvm::isa<llvm::ICmpInst>(user)) {
      escapes_ = true;
    }
  }

  llvm::Value* step(llvm::IRBuilder<>& builder, llvm::Value* pointer, llvm::Value* index) {
    llvm::Value* next = builder.CreateGEP(builder.getIntNTy(8 * element_), pointer, index);
    if (pointers_.contains(pointer)) pointers_.insert(next);
    return next;
  }

  void halve(llvm::Instruction& access) {
    llvm::IRBuilder<> builder{&access};
    const unsigned bits = 8 * element_;
    const llvm::Align alignment{element_};
    llvm::Type *half = builder.getIntNTy(bits), *whole = builder.getIntNTy(2 * bits);
    llvm::Value* low = llvm::getLoadStorePointerOperand(&access);
    llvm::Value* high = step(builder, low, builder.getInt64(1));
    if (llvm::isa<llvm::StoreInst>(access)) {
      llvm::Value* value = builder.CreateBitOrPointerCast(access.getOperand(0), whole);
      builder.CreateAlignedStore(builder.CreateTrunc(value, half), low, alignment);
      builder.CreateAlignedStore(builder.CreateTrunc(builder.CreateLShr(value, bits), half), high,
                                 alignment);
      access.eraseFromParent();
      return;
    }
    const auto load = [&](llvm::Value* from) {
      return builder.CreateZExt(
          builder.CreateFreeze(builder.CreateAlignedLoad(half, from, alignment)), whole);
    };
    llvm::Value* value = load(low);
    value = builder.CreateOr(value, builder.CreateShl(load(high), bits));
    replace(access, builder.CreateBitOrPointerCast(value, access.getType()));
  }

  void expand(llvm::MemIntrinsic& block) {
    llvm::IRBuilder<> builder{&block};
    llvm::IntegerType* word = builder.getIntNTy(8 * element_);
    const auto move = [&](llvm::Value* index) {
      llvm::Value* value = nullptr;
      if (auto* copy = llvm::dyn_cast<llvm::MemCpyInst>(&block))
        value = builder.CreateAlignedLoad(
            word, step(builder, copy->getRawSource(), index),
            llvm::commonAlignment(copy->getSourceAlign().valueOrOne(), element_));
      else
        value = builder.CreateMul(builder.CreateZExt(block.getArgOperand(1), word),
                                  builder.getInt(llvm::APInt::getSplat(8 * element_, {8, 1})));
      builder.CreateAlignedStore(
          value, step(builder, block.getRawDest(), index),
          llvm::commonAlignment(block.getDestAlign().valueOrOne(), element_));
    };
    constexpr std::uint64_t most_unrolled = 16;
    llvm::Value* count = builder.CreateLShr(
        builder.CreateZExt(block.getLength(), builder.getInt64Ty()), llvm::Log2_64(element_));
    if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(count);
        known && known->getValue().ule(most_unrolled)) {
      for (std::uint64_t i = 0; i < known->getZExtValue(); ++i) move(builder.getInt64(i));
    } else {
      llvm::Instruction* if_any = llvm::SplitBlockAndInsertIfThen(builder.CreateIsNotNull(count),
                                                                  block.getIterator(), false);
      const auto [body, index] =
          llvm::SplitBlockAndInsertSimpleForLoop(count, if_any->getIterator());
      builder.SetInsertPoint(body);
      move(index);
    }
    block.eraseFromParent();
  }

  const llvm::DataLayout& layout_;
  llvm::SetVector<llvm::Value*> pointers_;
  llvm::SetVector<llvm::Instruction*> accesses_;
  std::vector<llvm::Instruction*> meetings_; ///< Those that take two pointers.
  std::uint64_t element_, largest_ = 0;
  bool escapes_ = false;
};

} // namespace

// @clause{native-cpu-private-memory} @clause{device-alignment}
void place_variables(entry& made) {
  llvm::Function& function = *made.function;
  for (llvm::CallInst* mark : calls_to(function, "llvm.lifetime.")) mark->eraseFromParent();
  for (llvm::AllocaInst* variable : all<llvm::AllocaInst>(function)) {
    const std::uint64_t size =
        llvm::alignTo(*variable->getAllocationSize(function.getDataLayout()), variable->getAlign());
    std::uint64_t stride = size;
    if (made.lanes() > 1)
      if (variable_uses uses{*variable}; uses.element() != 0) {
        stride = uses.element();
        uses.interleave(made.lanes());
      }
    const llvm::Align whole_vector{made.lanes() > 1 ? 64U : 1U};
    const std::uint64_t offset =
        made.reserve(size * made.lanes(), std::max(variable->getAlign(), whole_vector));

    llvm::IRBuilder<> builder{variable};
    llvm::Value* place =
        builder.CreatePtrAdd(ask(builder, position::frame), builder.getInt64(offset));
    if (made.lanes() > 1) {
      llvm::Value* lane =
          builder.CreateZExt(ask(builder, position::lane, made.lanes()), builder.getInt64Ty());
      place = builder.CreatePtrAdd(place, builder.CreateMul(lane, builder.getInt64(stride)));
    }
    replace(*variable, place);
  }
}

} // namespace refsycl::compiler::cpu
