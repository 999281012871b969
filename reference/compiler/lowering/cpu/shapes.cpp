#include "lowering/cpu/shapes.hpp"

#include "lowering/cpu/positions.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/KnownBits.h>

#include <bit>

namespace refsycl::compiler::cpu {
namespace {

using llvm::Instruction;
using test = derivation::test;

constexpr shape uniform{.is_linear = true};

/// Keeps the arithmetic on strides from overflowing.
constexpr std::int64_t largest_stride = std::int64_t{1} << 48;

/// Zero for a type that has no linear values but uniform ones.
unsigned linear_bits(const llvm::Type* type) {
  const unsigned bits = type->isPointerTy()   ? 64
                        : type->isIntegerTy() ? type->getIntegerBitWidth()
                                              : 0;
  return bits >= 8 && bits <= 64 ? bits : 0;
}

/// What is true of both.
shape meet(const shape& a, const shape& b) {
  if (!a.is_linear || !b.is_linear || a.stride != b.stride) return {};
  return {true, a.is_sure && b.is_sure, a.stride, std::min(a.zeros, b.zeros)};
}

const llvm::APInt* constant_operand(const Instruction& operation) {
  const auto* number = llvm::dyn_cast<llvm::ConstantInt>(operation.getOperand(1));
  return number ? &number->getValue() : nullptr;
}

} // namespace

shapes::shapes(flow& paths, unsigned lanes)
    : paths_(paths), layout_(paths.order().front()->getDataLayout()), lanes_(lanes) {
  for (bool changed = true; changed;) {
    changed = false;
    for (llvm::BasicBlock* block : paths.order()) {
      for (const Instruction& each : *block) {
        if (each.getType()->isVoidTy()) continue;
        const auto before = known_.find(&each);
        const bool is_new = before == known_.end();
        if (!is_new && !before->second.is_linear) continue;
        shape now = derive(each).result;
        if (!is_new) now = meet(now, before->second);
        changed |= is_new || now != before->second;
        known_[&each] = now;
      }
      const auto* branch = llvm::dyn_cast<llvm::BranchInst>(block->getTerminator());
      if (branch && branch->isConditional() && !of(branch->getCondition()).is_uniform())
        changed |= paths.part_at(*block);
    }
  }
}

shape shapes::of(const llvm::Value* value) const {
  return llvm::isa<Instruction>(value) ? known_.at(value) : uniform;
}

unsigned shapes::zeros_of(const llvm::Value* value) const {
  if (const shape own = of(value); !own.is_uniform()) return own.zeros;
  return value->getType()->isIntegerTy()
             ? llvm::computeKnownBits(value, layout_).countMinTrailingZeros()
             : 0;
}

/// The distance from the first lane to the last.
std::uint64_t shapes::span_of(const shape& value) const {
  return std::abs(value.stride) * (lanes_ - 1);
}

derivation shapes::derive(const Instruction& instruction) const {
  derivation found;
  if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) {
    found = derive_phi(*phi);
  } else if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
    found = derive_call(*call);
  } else if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction)) {
    return {};
  } else if (llvm::all_of(instruction.operand_values(),
                          [&](auto* operand) { return of(operand).is_uniform(); })) {
    return {uniform};
  } else if (linear_bits(instruction.getType()) != 0) {
    found = derive_arithmetic(instruction);
  }
  shape& result = found.result;
  if (!result.is_linear || result.is_uniform())
    return {result.is_linear ? uniform : shape{}, found.needs, found.bits, found.first_opcode};
  const unsigned bits = linear_bits(instruction.getType());
  if (bits == 0) return {};
  result.stride = llvm::SignExtend64(result.stride, bits);
  result.zeros = std::min(result.zeros, bits);
  return result.stride > -largest_stride && result.stride < largest_stride ? found : derivation{};
}

/// A choice between a linear value and others, as at the border of an image, mostly falls on it.
derivation shapes::guess(llvm::ArrayRef<const llvm::Value*> choices) const {
  std::int64_t stride = 0;
  for (const llvm::Value* choice : choices) {
    const shape own = of(choice);
    if (!own.is_linear || (own.stride != 0 && stride != 0 && own.stride != stride)) return {};
    if (own.stride != 0) stride = own.stride;
  }
  return stride == 0 ? derivation{} : derivation{{true, false, stride}, test::comparison};
}

derivation shapes::derive_phi(const llvm::PHINode& phi) const {
  llvm::SmallVector<const llvm::Value*> choices;
  for (const llvm::Value* choice : phi.incoming_values())
    if (llvm::isa<Instruction>(choice) ? known_.contains(choice)
                                       : !llvm::isa<llvm::UndefValue>(choice))
      choices.push_back(choice);
  // Lanes leave a loop in different rounds, so what they bring from it is seldom linear.
  if (paths_.is_join(phi.getParent())) return choices.size() > 1 ? guess(choices) : derivation{};
  if (choices.empty()) return {uniform};
  shape result = of(choices.front());
  for (const llvm::Value* choice : choices) result = meet(result, of(choice));
  return {result};
}

derivation shapes::derive_call(const llvm::CallInst& call) const {
  if (is_position(call, position::lane)) return {{true, true, 1, 64}};
  const auto is_uniform = [&](const llvm::Value* argument) { return of(argument).is_uniform(); };
  if (is_ballot(call)) return {uniform};
  if (is_shuffle(call)) return {llvm::any_of(call.args(), is_uniform) ? uniform : shape{}};
  if (call.doesNotAccessMemory() && llvm::all_of(call.args(), is_uniform)) return {uniform};
  if (llvm::isa<llvm::MinMaxIntrinsic>(call))
    return guess({call.getArgOperand(0), call.getArgOperand(1)});
  if (call.getIntrinsicID() == llvm::Intrinsic::abs) return guess(call.getArgOperand(0));
  return {};
}

derivation shapes::derive_address(const llvm::GetElementPtrInst& address) const {
  llvm::SmallMapVector<llvm::Value*, llvm::APInt, 4> terms;
  llvm::APInt constant{64, 0};
  shape result = of(address.getPointerOperand());
  if (!address.collectOffset(layout_, 64, terms, constant)) return {};
  for (const auto& [index, scale] : terms) {
    const shape own = of(index);
    if (!own.is_linear || (own.stride != 0 && !index->getType()->isIntegerTy(64))) return {};
    result.is_sure &= own.is_sure;
    result.stride = static_cast<std::int64_t>(result.stride + own.stride * scale.getZExtValue());
  }
  result.zeros = 0;
  return {result};
}

derivation shapes::derive_arithmetic(const Instruction& operation) const {
  const unsigned opcode = operation.getOpcode();
  if (opcode == Instruction::Select) {
    const llvm::Value *yes = operation.getOperand(1), *no = operation.getOperand(2);
    shape same = meet(of(yes), of(no));
    same.zeros = std::min(zeros_of(yes), zeros_of(no));
    return same.is_linear && of(operation.getOperand(0)).is_uniform() ? derivation{same}
                                                                      : guess({yes, no});
  }
  if (!llvm::all_of(operation.operand_values(), [&](auto* each) { return of(each).is_linear; }))
    return {};
  const llvm::Value* left = operation.getOperand(0);
  shape result = of(left);
  result.zeros = zeros_of(left);

  switch (opcode) {
  case Instruction::GetElementPtr:
    return derive_address(llvm::cast<llvm::GetElementPtrInst>(operation));
  case Instruction::IntToPtr:
    return left->getType()->isIntegerTy(64) ? derivation{result} : derivation{};
  case Instruction::Trunc:
  case Instruction::PtrToInt:
  case Instruction::AddrSpaceCast:
  case Instruction::Freeze:
    return {result};
  case Instruction::ZExt:
  case Instruction::SExt:
    return derive_narrowed(operation, linear_bits(left->getType()), opcode == Instruction::SExt,
                           result);
  default:
    if (!operation.isBinaryOp()) return {};
  }

  const llvm::Value* right = operation.getOperand(1);
  const shape other = of(right);
  const llvm::APInt* number = constant_operand(operation);
  const auto* joining = llvm::dyn_cast<llvm::PossiblyDisjointInst>(&operation);
  const bool adds = opcode == Instruction::Add || (joining && joining->isDisjoint());
  result.is_sure &= other.is_sure;
  if (adds || opcode == Instruction::Sub) {
    result.stride += adds ? other.stride : -other.stride;
    result.zeros = std::min(result.zeros, zeros_of(right));
    return {result, test::none, 0, adds ? Instruction::Add : 0U};
  }
  if (opcode == Instruction::Mul || opcode == Instruction::Shl) {
    if (other.stride != 0 || (result.stride != 0 && !number)) return {};
    std::uint64_t factor = number ? number->getSExtValue() : 0;
    if (opcode == Instruction::Shl) factor = std::uint64_t{1} << factor % 64;
    result.stride = static_cast<std::int64_t>(result.stride * factor);
    result.zeros += opcode == Instruction::Mul ? zeros_of(right) : std::countr_zero(factor);
    return {result};
  }
  if (operation.isIntDivRem()) {
    const std::uint64_t span = span_of(result);
    if (!other.is_uniform() || result.stride < 0 || (number && number->sle(2 * span)) ||
        std::bit_width(span) >= linear_bits(operation.getType()))
      return {};
    const bool divides = opcode == Instruction::UDiv || opcode == Instruction::SDiv;
    return {{true, false, divides ? 0 : result.stride},
            test::one_factor,
            0,
            divides ? Instruction::UDiv : Instruction::URem};
  }
  if (result.stride == 0 && other.stride == 0) return {{true, result.is_sure}};
  if (number) return derive_bits(operation);
  return operation.isShift() || (result.stride != 0 && other.stride != 0) ? derivation{}
                                                                          : guess({left, right});
}

/// A shift to the right or a bitwise operation, by a constant.
derivation shapes::derive_bits(const Instruction& operation) const {
  const unsigned opcode = operation.getOpcode(), width = linear_bits(operation.getType());
  const llvm::APInt& number = *constant_operand(operation);
  shape result = of(operation.getOperand(0));
  const unsigned still_bits = std::countr_zero(static_cast<std::uint64_t>(result.stride));

  if (operation.isShift()) {
    const unsigned count = number.getLimitedValue(width - 1);
    result.zeros -= std::min(result.zeros, count);
    result.stride = count <= still_bits ? result.stride >> count : 0;
    return count <= still_bits
               ? derive_narrowed(operation, width, opcode == Instruction::AShr, result)
               : derive_narrowed(operation, count, false, result);
  }
  if (opcode == Instruction::Xor && number.isAllOnes())
    return {{true, result.is_sure, -result.stride}};

  // The lowest bits in which the lanes differ are all kept, all inverted or all replaced.
  const llvm::APInt upper = number.ashr(still_bits);
  const bool ones = upper[0];
  const unsigned run =
      std::min(width, still_bits + (ones ? upper.countr_one() : upper.countr_zero()));
  if (opcode != Instruction::And) result.zeros = std::min(result.zeros, number.countr_zero());
  if (ones != (opcode == Instruction::And))
    result.stride = opcode == Instruction::Xor ? -result.stride : 0;
  return derive_narrowed(operation, run, false, result);
}

/// `result` is the operation's shape if its first operand stays within `bits` across the lanes.
derivation shapes::derive_narrowed(const Instruction& operation, unsigned bits, bool is_signed,
                                   shape result) const {
  const llvm::Value* operand = operation.getOperand(0);
  const shape source = of(operand);
  const auto fits = [&](unsigned room) { return std::bit_width(span_of(source)) <= room; };
  if (source.stride == 0) return {result};
  if (bits < 8 ? !fits(bits) : !fits(bits - 1)) return {};
  if (source.stride > 0 && fits(std::min(source.zeros, bits - 1))) return {result};
  if (source.stride > 0 && !is_signed && fits(std::min(source.zeros, bits))) return {result};

  // If the lanes that run are not negative, those before them are small as signed numbers.
  const bool extends = operation.isCast();
  if (source.stride > 0 && bits == linear_bits(operand->getType()) &&
      (extends || operation.isShift()) &&
      ((operation.getOpcode() == Instruction::ZExt && operation.hasNonNeg()) ||
       llvm::isKnownNonNegative(operand, layout_)))
    return {result, test::none, 0, extends ? unsigned{Instruction::SExt} : Instruction::AShr};
  result.is_sure = false;
  return {result, is_signed ? test::no_wrap : test::no_carry, bits};
}

} // namespace refsycl::compiler::cpu
