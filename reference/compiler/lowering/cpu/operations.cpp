// The vector code of arithmetic, and the choice of how each other instruction is written.

#include "lowering/cpu/lanes.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Support/KnownBits.h>

namespace refsycl::compiler::cpu {
namespace {

using llvm::Instruction;
using llvm::Value;

/// Whether the lanes of a linear value agree above their low `bits`.
Value* stays_within(lane_builder& builder, Value* operand, unsigned bits, bool is_signed) {
  const std::int64_t span = builder.shape_of.of(operand).stride * (builder.lanes - 1);
  const unsigned width = operand->getType()->getIntegerBitWidth();
  const llvm::APInt low = llvm::APInt::getLowBitsSet(width, bits);
  Value* start = builder.first(operand);
  if (is_signed) start = builder.CreateXor(start, llvm::APInt::getOneBitSet(width, bits - 1));
  start = builder.CreateAnd(start, low);
  return span > 0 ? builder.CreateICmpULE(start, builder.getInt(low - span))
                  : builder.CreateICmpUGE(start, builder.getIntN(width, -span));
}

Value* has_one_quotient(lane_builder& builder, Instruction& division) {
  Value *dividend = division.getOperand(0), *divisor = builder.first(division.getOperand(1));
  Value* start = builder.first(dividend);
  Value* span = llvm::ConstantInt::get(start->getType(),
                                       builder.shape_of.of(dividend).stride * (builder.lanes - 1));
  Value* signs = builder.CreateOr({start, builder.CreateAdd(start, span), divisor});
  Value* last_rest = builder.CreateAdd(builder.CreateURem(start, divisor), span);
  Value* is_natural = builder.CreateIsNotNeg(signs);
  return builder.CreateAnd(is_natural, builder.CreateICmpULT(last_rest, divisor));
}

/// The quotient of two integers of 32 bits is exact in double precision.
Value* divide_as_reals(lane_builder& builder, const Instruction& division, Value* dividend,
                       Value* divisor, bool is_signed) {
  llvm::Type *reals = builder.lanes_type(builder.getDoubleTy()), *type = dividend->getType();
  const auto real = [&](Value* number) {
    return is_signed ? builder.CreateSIToFP(number, reals) : builder.CreateUIToFP(number, reals);
  };
  Value* top = real(dividend);
  Value* ratio = builder.CreateFDiv(top, real(divisor));
  Value* quotient =
      is_signed ? builder.CreateFPToSI(ratio, type) : builder.CreateFPToUI(ratio, type);
  if (division.getOpcode() == Instruction::UDiv || division.getOpcode() == Instruction::SDiv)
    return quotient;
  return builder.CreateSub(dividend, builder.CreateMul(quotient, divisor));
}

/// The processor has no vector division of integers, and an idle lane must not trap.
Value* divide(lane_builder& builder, Instruction& division) {
  Value* dividend = builder.all(division.getOperand(0));
  Value* divisor = builder.all(division.getOperand(1));
  const unsigned bits = division.getType()->getIntegerBitWidth();
  const bool is_signed =
      division.getOpcode() == Instruction::SDiv || division.getOpcode() == Instruction::SRem;
  const bool by_constant = llvm::isa<llvm::Constant>(division.getOperand(1)) &&
                           llvm::isSafeToSpeculativelyExecute(&division);
  const auto directly = [&]() -> values {
    Value* one = llvm::ConstantInt::get(divisor->getType(), 1);
    Value* safe = by_constant ? divisor : builder.CreateSelect(builder.running(), divisor, one);
    return {builder.copy(division, {builder.CreateFreeze(dividend), safe}, dividend->getType())};
  };
  if (bits <= 32 && !by_constant)
    return divide_as_reals(builder, division, dividend, divisor, is_signed);
  if (bits != 64) return directly().front();

  // Indices have 64 bits, and seldom need more than 31.
  Value* is_large = builder.CreateIsNotNull(
      builder.CreateLShr(builder.CreateFreeze(builder.CreateOr(dividend, divisor)), 31));
  const auto narrowly = [&]() -> values {
    llvm::Type* words = builder.lanes_type(builder.getInt32Ty());
    Value *top = builder.CreateTrunc(dividend, words),
          *bottom = builder.CreateTrunc(divisor, words);
    Value* result = by_constant ? builder.copy(division, {top, bottom}, words)
                                : divide_as_reals(builder, division, top, bottom, true);
    return {builder.CreateZExt(result, dividend->getType())};
  };
  Value* needs_all_bits = builder.any(builder.both(builder.running(), is_large));
  return builder.either(builder.CreateNot(needs_all_bits), narrowly, directly).front();
}

/// Before AVX-512, only integers of 32 bits are converted as vectors.
Value* convert_long(lane_builder& builder, Instruction& conversion) {
  Value* source = builder.CreateFreeze(builder.all(conversion.getOperand(0)));
  llvm::Type* result = builder.lanes_type(conversion.getType());
  llvm::Type* words = builder.lanes_type(builder.getInt32Ty());
  const bool from_integer = source->getType()->isIntOrIntVectorTy();
  Value* is_large =
      from_integer
          ? builder.CreateIsNotNull(builder.CreateLShr(source, 31))
          : builder.CreateFCmpUGE(builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, source),
                                  llvm::ConstantFP::get(source->getType(), 0x1p31));
  const auto narrowly = [&]() -> values {
    return {from_integer ? builder.CreateSIToFP(builder.CreateTrunc(source, words), result)
                         : builder.CreateSExt(builder.CreateFPToSI(source, words), result)};
  };
  const auto directly = [&]() -> values { return {builder.copy(conversion, source, result)}; };
  Value* needs_all_bits = builder.any(builder.both(builder.running(), is_large));
  return builder.either(builder.CreateNot(needs_all_bits), narrowly, directly).front();
}

bool converts_long(const Instruction& operation) {
  return (llvm::isa<llvm::UIToFPInst, llvm::SIToFPInst>(operation) &&
          operation.getOperand(0)->getType()->isIntegerTy(64)) ||
         (llvm::isa<llvm::FPToUIInst, llvm::FPToSIInst>(operation) &&
          operation.getType()->isIntegerTy(64));
}

/// Compares a rising index of 64 bits with a bound, by counting the lanes below that. Null if the
/// comparison is no such.
Value* compare_with_bound(lane_builder& builder, llvm::ICmpInst& comparison) {
  Value *index = comparison.getOperand(0), *bound = comparison.getOperand(1);
  auto relation = comparison.getPredicate();
  if (builder.shape_of.of(index).is_uniform()) {
    std::swap(index, bound);
    relation = llvm::CmpInst::getSwappedPredicate(relation);
  }
  const shape own = builder.shape_of.of(index);
  const std::int64_t span = own.stride * (builder.lanes - 1);
  if (!index->getType()->isIntegerTy(64) || !own.is_linear || own.stride <= 0 ||
      span >= INT32_MAX || !builder.shape_of.of(bound).is_uniform())
    return nullptr;

  const bool is_signed = llvm::CmpInst::isSigned(relation);
  const auto by_distance = [&]() -> values {
    Value *start = builder.first(index), *end = builder.first(bound);
    Value* distance = builder.CreateBinaryIntrinsic(
        llvm::Intrinsic::umin, builder.CreateSub(end, start), builder.getInt64(INT32_MAX));
    Value* is_past =
        is_signed ? builder.CreateICmpSGT(start, end) : builder.CreateICmpUGT(start, end);
    distance = builder.CreateSelect(is_past, builder.getInt32(-1),
                                    builder.CreateTrunc(distance, builder.getInt32Ty()));
    return {builder.CreateICmp(llvm::ICmpInst::getSignedPredicate(relation),
                               builder.spread(builder.getInt32(0), own.stride),
                               builder.splat(distance))};
  };
  const auto directly = [&]() -> values {
    Value* indices = builder.all(index);
    return {builder.CreateICmp(relation, indices, builder.all(bound))};
  };
  const bool never_wraps =
      std::bit_width(static_cast<std::uint64_t>(span)) <= std::min(own.zeros, 63U);
  Value* in_order = never_wraps ? builder.getTrue() : stays_within(builder, index, 64, is_signed);
  return builder.either(builder.both(builder.holds(index), in_order), by_distance, directly)
      .front();
}

/// A member of a structure or of a compiler vector. Null if the instruction is about none.
Value* widen_member(lane_builder& builder, Instruction& original) {
  llvm::SmallVector<unsigned> path;
  if (const auto* reading = llvm::dyn_cast<llvm::ExtractValueInst>(&original))
    path.assign(reading->idx_begin(), reading->idx_end());
  if (const auto* writing = llvm::dyn_cast<llvm::InsertValueInst>(&original))
    path.assign(writing->idx_begin(), writing->idx_end());
  if (llvm::isa<llvm::ExtractElementInst, llvm::InsertElementInst>(original))
    if (const auto* index = llvm::dyn_cast<llvm::ConstantInt>(original.op_end()[-1]))
      path.push_back(index->getZExtValue());
  if (path.empty()) return nullptr;
  Value* whole = builder.all(original.getOperand(0));
  if (llvm::isa<llvm::ExtractValueInst, llvm::ExtractElementInst>(original))
    return builder.CreateExtractValue(whole, path);
  return builder.CreateInsertValue(whole, builder.all(original.getOperand(1)), path);
}

bool is_plain_value(const Value* value) {
  return value->getType()->isIntOrPtrTy() || value->getType()->isFloatingPointTy();
}

void write_linear(lane_builder& builder, Instruction& original) {
  using test = derivation::test;
  const derivation why = builder.shape_of.derive(original);
  if (why.needs == test::comparison) return builder.define_all(&original, builder.widen(original));

  values operands;
  lane_value parts{.holds = builder.getTrue()};
  bool is_uniform = true;
  for (Value* operand : original.operand_values()) {
    operands.push_back(builder.first(operand));
    parts.holds = builder.both(parts.holds, builder.holds(operand));
    is_uniform &= builder.shape_of.of(operand).is_uniform();
  }
  if (why.first_opcode == 0)
    parts.first = builder.copy(original, operands);
  else if (original.isCast())
    parts.first = builder.CreateSExt(operands[0], original.getType());
  else
    parts.first = builder.CreateBinOp(static_cast<Instruction::BinaryOps>(why.first_opcode),
                                      operands[0], operands[1]);
  if (auto* made = llvm::dyn_cast<Instruction>(parts.first);
      made && !is_uniform && why.first_opcode == 0)
    made->dropPoisonGeneratingAnnotations();

  if (why.needs == test::no_carry || why.needs == test::no_wrap)
    parts.holds = builder.both(parts.holds, stays_within(builder, original.getOperand(0), why.bits,
                                                         why.needs == test::no_wrap));
  if (why.needs == test::one_factor) {
    parts.holds = builder.both(parts.holds, has_one_quotient(builder, original));
    parts.all =
        builder
            .either(
                parts.holds,
                [&]() -> values { return {builder.spread(parts.first, why.result.stride)}; },
                [&]() -> values { return {divide(builder, original)}; })
            .front();
  }
  builder.define(&original, parts);
}

} // namespace

Value* lane_builder::widen(Instruction& original) {
  if (auto* call = llvm::dyn_cast<llvm::CallInst>(&original)) return write_call(*this, *call);
  if (Value* member = widen_member(*this, original)) return member;
  if (auto* choice = llvm::dyn_cast<llvm::SelectInst>(&original);
      choice && is_plain_value(choice->getCondition())) {
    Value* condition = choice->getCondition();
    condition = shape_of.of(condition).is_uniform() ? first(condition) : all(condition);
    Value* yes = all(choice->getTrueValue());
    Value* no = all(choice->getFalseValue());
    return is_plain_value(choice) ? copy(original, {condition, yes, no}, yes->getType())
                                  : blend(condition, yes, no);
  }
  if (!is_plain_value(&original) || !llvm::all_of(original.operand_values(), is_plain_value))
    return each_lane(&original);
  if (original.isIntDivRem()) return divide(*this, original);
  if (!made.set.has_avx512) {
    if (converts_long(original)) return convert_long(*this, original);
    if (auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(&original))
      if (Value* result = compare_with_bound(*this, *comparison)) return result;
  }

  const bool takes_numbers = llvm::isa<llvm::GetElementPtrInst>(original);
  values operands;
  for (Value* operand : original.operand_values())
    operands.push_back(takes_numbers && shape_of.of(operand).is_uniform() ? first(operand)
                                                                          : all(operand));
  return copy(original, operands, lanes_type(original.getType()));
}

void lane_builder::write(Instruction& original) {
  if (llvm::isa<llvm::FenceInst>(original)) {
    copy(original, {});
  } else if (original.getType()->isVoidTy()) {
    write_call(*this, llvm::cast<llvm::CallInst>(original));
  } else if (is_position(original, position::lane)) {
    define(&original, {.first = getInt32(0)});
  } else if (is_ballot(original)) { // @clause{group-ballot}
    Value* votes = both(running(), CreateIsNotNull(CreateFreeze(all(original.getOperand(0)))));
    define(&original, {.first = CreateZExt(as_bits(votes), original.getType())});
  } else if (const shape own = shape_of.of(&original); own.is_uniform() && is_shuffle(original)) {
    define(&original, {.first = lane_of(original.getOperand(0),
                                        shape_of.of(original.getOperand(1)).is_uniform()
                                            ? CreateAnd(first(original.getOperand(1)), lanes - 1)
                                            : getInt32(0))});
  } else if (own.is_linear) {
    write_linear(*this, original);
  } else if (auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&original)) {
    define(&original, {.all = write_update(*this, *update)});
  } else if (llvm::isa<llvm::AtomicCmpXchgInst>(original)) {
    ++made.slow.atomics;
    define(&original, {.all = each_lane(&original)});
  } else {
    define(&original, {.all = widen(original)});
  }
}

} // namespace refsycl::compiler::cpu
