// Rewrites the rarer operations on integers of odd widths with the common ones, in any width.

#include "lowering/passes.hpp"

#include <llvm/Transforms/Utils/IntegerDivision.h>

namespace refsycl::compiler {
namespace {

using llvm::Intrinsic::ID;
namespace intrinsic = llvm::Intrinsic;

unsigned bits_of(const llvm::Value* value) { return value->getType()->getScalarSizeInBits(); }

/// The results of an intrinsic on each 64 bits of a value, lowest first.
llvm::SmallVector<llvm::Value*> on_words(llvm::IRBuilder<>& builder, ID operation,
                                         llvm::Value* value) {
  llvm::SmallVector<llvm::Value*> results;
  for (unsigned at = 0; at < bits_of(value); at += 64)
    results.push_back(builder.CreateUnaryIntrinsic(
        operation, builder.CreateZExtOrTrunc(builder.CreateLShr(value, at), builder.getInt64Ty())));
  return results;
}

llvm::Value* count_ones(llvm::IRBuilder<>& builder, llvm::Value* value) {
  llvm::Value* sum = builder.getInt64(0);
  for (llvm::Value* count : on_words(builder, intrinsic::ctpop, value))
    sum = builder.CreateAdd(count, sum);
  return builder.CreateZExtOrTrunc(sum, value->getType());
}

/// One integer of the parts, lowest first.
llvm::Value* join(llvm::IRBuilder<>& builder, llvm::ArrayRef<llvm::Value*> parts) {
  const unsigned width = bits_of(parts.front());
  llvm::Type* type = builder.getIntNTy(width * parts.size());
  llvm::Value* whole = llvm::Constant::getNullValue(type);
  for (const auto& [index, part] : llvm::enumerate(parts))
    whole =
        builder.CreateOr(builder.CreateShl(builder.CreateZExt(part, type), index * width), whole);
  return whole;
}

llvm::Value* reverse(llvm::IRBuilder<>& builder, ID operation, llvm::Value* value) {
  llvm::Value* whole =
      join(builder, llvm::to_vector(llvm::reverse(on_words(builder, operation, value))));
  return builder.CreateTrunc(builder.CreateLShr(whole, bits_of(whole) - bits_of(value)),
                             value->getType());
}

llvm::Value* funnel_shift(llvm::IRBuilder<>& builder, llvm::IntrinsicInst& call) {
  const unsigned width = bits_of(&call);
  llvm::Value* both = join(builder, {call.getArgOperand(1), call.getArgOperand(0)});
  llvm::Value* places = builder.CreateZExt(
      builder.CreateURem(call.getArgOperand(2), builder.getIntN(width, width)), both->getType());
  return builder.CreateTrunc(call.getIntrinsicID() == intrinsic::fshl
                                 ? builder.CreateLShr(builder.CreateShl(both, places), width)
                                 : builder.CreateLShr(both, places),
                             call.getType());
}

/// Arithmetic that saturates or reports an overflow is done in twice the width.
void expand_bounded(llvm::IRBuilder<>& builder, llvm::BinaryOpIntrinsic& call) {
  llvm::Type* type = call.getLHS()->getType();
  const unsigned width = type->getIntegerBitWidth();
  const auto widen = [&](llvm::Value* value) {
    return builder.CreateIntCast(value, builder.getIntNTy(2 * width), call.isSigned());
  };
  llvm::Value* exact =
      builder.CreateBinOp(call.getBinaryOp(), widen(call.getLHS()), widen(call.getRHS()));
  llvm::Value* wrapped = builder.CreateTrunc(exact, type);
  llvm::Value* overflows = builder.CreateICmpNE(widen(wrapped), exact);
  if (llvm::isa<llvm::WithOverflowInst>(call)) return replace_with_pair(call, wrapped, overflows);

  const llvm::APInt most =
      call.isSigned() ? llvm::APInt::getSignedMaxValue(width) : llvm::APInt::getMaxValue(width);
  llvm::Value* bound =
      builder.CreateSelect(builder.CreateIsNeg(exact), builder.getInt(~most), builder.getInt(most));
  replace(call, builder.CreateSelect(overflows, bound, wrapped));
}

/// Null if there is no rule for it.
/// @clause{device-language-extensions}
llvm::Value* expand_intrinsic(llvm::IRBuilder<>& builder, llvm::IntrinsicInst& call) {
  llvm::Value* x = call.getArgOperand(0);
  if (const auto* extremum = llvm::dyn_cast<llvm::MinMaxIntrinsic>(&call))
    return builder.CreateSelect(builder.CreateICmp(extremum->getPredicate(), x, extremum->getRHS()),
                                x, extremum->getRHS());
  if (const auto* order = llvm::dyn_cast<llvm::CmpIntrinsic>(&call)) {
    const auto holds = [&](llvm::CmpInst::Predicate relation) {
      return builder.CreateZExt(builder.CreateICmp(relation, x, order->getRHS()), call.getType());
    };
    llvm::Value* greater = holds(order->getGTPredicate());
    return builder.CreateSub(greater, holds(order->getLTPredicate()));
  }
  switch (call.getIntrinsicID()) {
  case intrinsic::abs:
    return builder.CreateSelect(builder.CreateIsNeg(x), builder.CreateNeg(x), x);
  case intrinsic::ctpop:
    return count_ones(builder, x);
  case intrinsic::cttz:
    return count_ones(builder, builder.CreateNot(builder.CreateOr(x, builder.CreateNeg(x))));
  case intrinsic::ctlz:
    for (unsigned step = 1; step < bits_of(x); step *= 2)
      x = builder.CreateOr(x, builder.CreateLShr(x, step));
    return count_ones(builder, builder.CreateNot(x));
  case intrinsic::bswap:
  case intrinsic::bitreverse:
    return reverse(builder, call.getIntrinsicID(), x);
  case intrinsic::fshl:
  case intrinsic::fshr:
    return funnel_shift(builder, call);
  default:
    return nullptr;
  }
}

/// A cast between a vector and an integer, of which the integer or the elements are odd.
llvm::Value* expand_cast(llvm::IRBuilder<>& builder, llvm::BitCastInst& cast) {
  llvm::Value* source = cast.getOperand(0);
  if (const auto* from = llvm::dyn_cast<llvm::FixedVectorType>(cast.getSrcTy())) {
    llvm::SmallVector<llvm::Value*> parts;
    for (unsigned i = 0; i < from->getNumElements(); ++i)
      parts.push_back(builder.CreateBitCast(builder.CreateExtractElement(source, i),
                                            builder.getIntNTy(bits_of(source))));
    return join(builder, parts);
  }
  auto* to = llvm::cast<llvm::FixedVectorType>(cast.getDestTy());
  const std::uint64_t width = bits_of(&cast);
  llvm::Value* result = llvm::PoisonValue::get(to);
  for (unsigned i = 0; i < to->getNumElements(); ++i) {
    llvm::Value* bits =
        builder.CreateTrunc(builder.CreateLShr(source, i * width), builder.getIntNTy(width));
    result =
        builder.CreateInsertElement(result, builder.CreateBitCast(bits, to->getElementType()), i);
  }
  return result;
}

/// Tells whether it changed anything.
/// @clause{device-core-language} @clause{device-language-extensions}
bool expand(llvm::Instruction& old) {
  llvm::IRBuilder<> builder{&old};
  auto* cast = llvm::dyn_cast<llvm::BitCastInst>(&old);
  const bool packs_bools = cast && old.getType()->isIntegerTy() && bits_of(old.getOperand(0)) == 1;
  if (!packs_bools && !has_odd_integer(old)) return false;

  if (old.isIntDivRem() && bits_of(&old) > 64) {
    const bool divides =
        llvm::is_contained({llvm::Instruction::UDiv, llvm::Instruction::SDiv}, old.getOpcode());
    return (divides ? llvm::expandDivision
                    : llvm::expandRemainder)(llvm::cast<llvm::BinaryOperator>(&old));
  }
  if (auto* bounded = llvm::dyn_cast<llvm::BinaryOpIntrinsic>(&old)) {
    expand_bounded(builder, *bounded);
    return true;
  }
  auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&old);
  llvm::Value* result = cast   ? expand_cast(builder, *cast)
                        : call ? expand_intrinsic(builder, *call)
                               : nullptr;
  if (result) replace(old, result);
  return result != nullptr;
}

} // namespace

void expand_odd_operations(llvm::Function& function) {
  for (bool changed = true; changed;) {
    changed = false;
    for (llvm::Instruction* each : all<llvm::Instruction>(function)) changed |= expand(*each);
  }
}

} // namespace refsycl::compiler
