// An integer of an odd width is held in words of 64 bits, lowest first, with zeros above its own.

#include "lowering/passes.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>

namespace refsycl::compiler {
namespace {

using llvm::Instruction;
using words = llvm::SmallVector<llvm::Value*, 2>;

unsigned width_of(const llvm::Value* value) { return value->getType()->getIntegerBitWidth(); }
unsigned words_in(const llvm::Value* value) { return (width_of(value) + 63) / 64; }
bool is_odd(const llvm::Value* value) { return is_odd_integer(value->getType()); }

/// SPIR-V's bool is no integer.
bool treats_bool_as_number(const Instruction& each) {
  const auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(&each);
  const bool counts = llvm::isa<llvm::SwitchInst>(each) ||
                      (comparison && comparison->isRelational()) ||
                      (each.isBinaryOp() && !each.isBitwiseLogicOp());
  return counts && each.getOperand(0)->getType()->isIntegerTy(1);
}

class widening {
public:
  explicit widening(llvm::Function& function) : builder_(function.getContext()) {
    for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>{&function})
      for (Instruction& each : *block)
        if (has_odd_integer(each) || treats_bool_as_number(each)) work_.push_back(&each);
  }

  void run() {
    for (Instruction* each : work_) {
      builder_.SetInsertPoint(each);
      words result = rewrite(*each);
      if (is_odd(each))
        wide_[each] = llvm::isa<llvm::PHINode>(each) ? result : cut(result, width_of(each));
      else if (!result.empty())
        each->replaceAllUsesWith(builder_.CreateTrunc(result[0], each->getType()));
    }
    for (Instruction* each : work_)
      if (auto* phi = llvm::dyn_cast<llvm::PHINode>(each))
        for (llvm::BasicBlock* from : phi->blocks())
          for (const auto& [word, value] :
               llvm::zip(wide_.at(phi), extend(phi->getIncomingValueForBlock(from), false)))
            llvm::cast<llvm::PHINode>(word)->addIncoming(value, from);
    for (Instruction* each : work_) each->dropAllReferences();
    for (Instruction* each : work_) each->eraseFromParent();
  }

private:
  /// The words of a value, and further ones up to `count`.
  words extend(llvm::Value* value, bool with_sign, unsigned count = 0) {
    words result;
    if (!is_odd(value)) {
      result = {builder_.CreateIntCast(value, builder_.getInt64Ty(), with_sign)};
    } else if (llvm::isa<Instruction>(value)) {
      result = wide_.at(value);
    } else {
      const auto* known = llvm::dyn_cast<llvm::ConstantInt>(value); // Otherwise it is undefined.
      for (unsigned i = 0; i < words_in(value); ++i)
        result.push_back(builder_.getInt64(known ? known->getValue().getRawData()[i] : 0));
    }
    if (const unsigned spare = -width_of(value) % 64; with_sign && is_odd(value))
      result.back() = builder_.CreateAShr(builder_.CreateShl(result.back(), spare), spare);
    while (result.size() < count)
      result.push_back(with_sign ? builder_.CreateAShr(result.back(), 63) : builder_.getInt64(0));
    return result;
  }

  /// Drops the bits above a width.
  words cut(words value, unsigned width) {
    value.resize((width + 63) / 64);
    value.back() = builder_.CreateAnd(value.back(), ~std::uint64_t{0} >> (-width % 64));
    return value;
  }

  /// Calls `access` with the address, offset and type of each aligned piece of an access.
  template <class Access>
  void for_each_piece(Instruction& old, Access access) {
    const unsigned bytes = (llvm::getLoadStoreType(&old)->getIntegerBitWidth() + 7) / 8;
    const unsigned widest = std::min<std::uint64_t>(llvm::getLoadStoreAlignment(&old).value(), 8);
    for (unsigned at = 0, size = 0; at < bytes; at += size) {
      size = std::min(widest, llvm::bit_floor(bytes - at));
      access(builder_.CreatePtrAdd(llvm::getLoadStorePointerOperand(&old), builder_.getInt64(at)),
             at, builder_.getIntNTy(8 * size));
    }
  }

  words load(Instruction& old) {
    words result(words_in(&old), builder_.getInt64(0));
    for_each_piece(old, [&](llvm::Value* address, unsigned at, llvm::Type* type) {
      llvm::Value* piece = extend(builder_.CreateLoad(type, address, old.isVolatile()), false)[0];
      result[at / 8] = builder_.CreateOr(builder_.CreateShl(piece, at % 8 * 8), result[at / 8]);
    });
    return result;
  }

  void store(Instruction& old) {
    const words value = extend(old.getOperand(0), false);
    for_each_piece(old, [&](llvm::Value* address, unsigned at, llvm::Type* type) {
      builder_.CreateStore(
          builder_.CreateTrunc(builder_.CreateLShr(value[at / 8], at % 8 * 8), type), address,
          old.isVolatile());
    });
  }

  words add(const words& left, const words& right, bool carries) {
    words sum;
    llvm::Value* carry = builder_.getInt1(carries);
    for (const auto& [a, b] : llvm::zip(left, right)) {
      llvm::Value* part = builder_.CreateAdd(a, b);
      sum.push_back(builder_.CreateAdd(part, builder_.CreateZExt(carry, part->getType())));
      llvm::Value* wrapped = builder_.CreateICmpULT(part, a);
      carry = builder_.CreateOr(wrapped, builder_.CreateICmpULT(sum.back(), part));
    }
    return sum;
  }

  words multiply(const words& left, const words& right) {
    const words zero(left.size(), builder_.getInt64(0));
    words product = zero;
    for (std::size_t i = 0; i < left.size(); ++i) {
      words low = zero, high = zero;
      for (std::size_t at = i; at < left.size(); ++at) {
        low[at] = builder_.CreateMul(left[i], right[at - i]);
        if (at + 1 < left.size())
          high[at + 1] = call_opencl(builder_, "mul_hi", "mm", builder_.getInt64Ty(),
                                     {left[i], right[at - i]});
      }
      product = add(add(product, low, false), high, false);
    }
    return product;
  }

  /// `value` has a further word above, which is what a shift to the right brings in.
  words shift(words value, llvm::Value* places, bool to_left) {
    const std::size_t count = value.size() - 1;
    if (to_left) std::reverse(value.begin(), value.end() - 1);
    llvm::Value* whole = builder_.CreateLShr(places, 6);
    llvm::Value* bits = builder_.CreateAnd(places, 63);
    llvm::Value* rest = builder_.CreateXor(bits, 63);
    const auto forward = to_left ? Instruction::Shl : Instruction::LShr;
    const auto backward = to_left ? Instruction::LShr : Instruction::Shl;

    words result(count, value.back());
    for (std::size_t from = 0; from < count; ++from) {
      llvm::Value* entering = builder_.CreateBinOp(
          backward, builder_.CreateBinOp(backward, value[from + 1], builder_.getInt64(1)), rest);
      llvm::Value* moved =
          builder_.CreateOr(builder_.CreateBinOp(forward, value[from], bits), entering);
      for (std::size_t to = 0; to <= from; ++to)
        result[to] = builder_.CreateSelect(
            builder_.CreateICmpEQ(whole, builder_.getInt64(from - to)), moved, result[to]);
    }
    if (to_left) std::reverse(result.begin(), result.end());
    return result;
  }

  words compute(llvm::BinaryOperator& old) {
    const auto opcode = old.getOpcode();
    const bool with_sign =
        llvm::is_contained({Instruction::AShr, Instruction::SDiv, Instruction::SRem}, opcode);
    words left = extend(old.getOperand(0), with_sign);
    words right = extend(old.getOperand(1), with_sign && !old.isShift());
    if (left.size() == 1 || old.isBitwiseLogicOp()) {
      for (auto [a, b] : llvm::zip(left, right)) a = builder_.CreateBinOp(opcode, a, b);
      return left;
    }
    if (old.isShift())
      return shift(extend(old.getOperand(0), with_sign, left.size() + 1), right[0],
                   opcode == Instruction::Shl);
    if (opcode == Instruction::Mul) return multiply(left, right);
    if (opcode == Instruction::Sub)
      for (llvm::Value*& word : right) word = builder_.CreateNot(word);
    return add(left, right, opcode == Instruction::Sub);
  }

  /// The highest word that differs decides.
  llvm::Value* compare(llvm::ICmpInst& old) {
    const words left = extend(old.getOperand(0), old.isSigned());
    const words right = extend(old.getOperand(1), old.isSigned());
    llvm::Value* result = nullptr;
    for (std::size_t i = 0; i < left.size(); ++i) {
      llvm::Value* here = builder_.CreateICmp(i + 1 == left.size() ? old.getPredicate()
                                                                   : old.getUnsignedPredicate(),
                                              left[i], right[i]);
      result = result
                   ? builder_.CreateSelect(builder_.CreateICmpEQ(left[i], right[i]), result, here)
                   : here;
    }
    return result;
  }

  void widen_switch(llvm::SwitchInst& choice) {
    llvm::SwitchInst* wide =
        builder_.CreateSwitch(extend(choice.getCondition(), false)[0], choice.getDefaultDest());
    for (const auto& each : choice.cases())
      wide->addCase(builder_.getInt64(each.getCaseValue()->getZExtValue()),
                    each.getCaseSuccessor());
  }

  /// Words whose low bits are the result, or the result itself if it is no integer.
  words rewrite(Instruction& old) {
    if (auto* binary = llvm::dyn_cast<llvm::BinaryOperator>(&old)) return compute(*binary);
    words result;
    switch (old.getOpcode()) {
    case Instruction::ICmp:
      return {compare(llvm::cast<llvm::ICmpInst>(old))};
    case Instruction::Trunc:
    case Instruction::ZExt:
    case Instruction::SExt:
    case Instruction::Freeze:
      return extend(old.getOperand(0), llvm::isa<llvm::SExtInst>(old), words_in(&old));
    case Instruction::Select:
      for (const auto& [a, b] :
           llvm::zip(extend(old.getOperand(1), false), extend(old.getOperand(2), false)))
        result.push_back(builder_.CreateSelect(old.getOperand(0), a, b));
      return result;
    case Instruction::PHI:
      while (result.size() < words_in(&old))
        result.push_back(builder_.CreatePHI(builder_.getInt64Ty(), old.getNumOperands()));
      return result;
    case Instruction::Load:
      return load(old);
    case Instruction::Store:
      store(old);
      return {};
    default:
      return rewrite_one_word(old);
    }
  }

  /// The operations that no source can apply to more than 64 bits.
  words rewrite_one_word(Instruction& old) {
    const llvm::Value* integer = is_odd(&old) ? &old : old.getOperand(0);
    auto* cast = llvm::dyn_cast<llvm::CastInst>(&old);
    if (!(cast || llvm::isa<llvm::SwitchInst>(old)) || words_in(integer) > 1)
      refuse(old, std::string{"device code cannot apply '"} + old.getOpcodeName() +
                      "' to an integer whose width is not 8, 16, 32 or 64 bits");
    if (!cast) {
      widen_switch(llvm::cast<llvm::SwitchInst>(old));
      return {};
    }
    if (is_odd(cast))
      return {builder_.CreateCast(cast->getOpcode(), cast->getOperand(0), builder_.getInt64Ty())};
    return {builder_.CreateCast(cast->getOpcode(),
                                extend(cast->getOperand(0), llvm::isa<llvm::SIToFPInst>(cast))[0],
                                cast->getType())};
  }

  llvm::IRBuilder<> builder_;
  std::vector<Instruction*> work_;
  std::map<const llvm::Value*, words> wide_;
};

} // namespace

bool is_odd_integer(const llvm::Type* type) {
  return type->isIntegerTy() &&
         !llvm::is_contained({1U, 8U, 16U, 32U, 64U}, type->getIntegerBitWidth());
}

bool has_odd_integer(const Instruction& instruction) {
  return is_odd(&instruction) || llvm::any_of(instruction.operand_values(), is_odd);
}

void widen_odd_integers(llvm::Function& function) { widening{function}.run(); }

} // namespace refsycl::compiler
