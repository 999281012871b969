// The addresses of an access whose lanes lie anywhere, in the form that the processor takes.

#include "lowering/cpu/lanes.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/PatternMatch.h>

namespace refsycl::compiler::cpu {
namespace {

using llvm::Value;

bool is_native_scale(std::uint64_t scale) { return llvm::isPowerOf2_64(scale) && scale <= 8; }

class address_splitter {
public:
  explicit address_splitter(lane_builder& builder) : builder_(builder) {}

  scattered_address run(Value* address, std::int64_t offset) {
    llvm::SmallMapVector<Value*, llvm::APInt, 4> terms;
    llvm::APInt constant{64, static_cast<std::uint64_t>(offset)};
    Value* pointer = address;
    while (!is_uniform(pointer)) {
      auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(pointer);
      if (!step || !step->collectOffset(builder_.layout, 64, terms, constant))
        return {.index = builder_.CreatePtrAdd(builder_.all(address), builder_.getInt64(offset))};
      pointer = step->getPointerOperand();
    }
    base_ = builder_.CreatePtrAdd(builder_.first(pointer), builder_.getInt(constant));
    for (const auto& [index, scale] : terms) add(index, scale.getZExtValue());
    if (varying_.size() == 1 &&
        (!is_small(address) || significant_bits(varying_.front().first) <= 32))
      return narrowed(varying_.front().first, varying_.front().second);
    if (!is_small(address)) return {base_, sum_of_terms(builder_.getInt64(0)), 1};

    const bool is_local = address->getType()->getPointerAddressSpace() == space::local;
    Value* block = is_local ? builder_.made.function->getArg(local_parameter)
                            : static_cast<Value*>(ask(builder_, position::frame));
    Value* start = builder_.CreatePtrDiff(builder_.getInt8Ty(), base_, block);
    return {block, sum_of_terms(builder_.CreateTrunc(start, builder_.getInt32Ty())), 1};
  }

private:
  /// Whether it lies in a block whose offsets have 31 bits.
  bool is_small(const Value* address) const {
    return is_own_memory(address) && builder_.made.description.frame_size <= INT32_MAX;
  }

  unsigned significant_bits(const Value* index) const {
    return llvm::ComputeMaxSignificantBits(index, builder_.layout);
  }

  Value* sum_of_terms(Value* start) {
    Value* sum = builder_.splat(start);
    for (const auto& [index, scale] : varying_) {
      Value* term = builder_.CreateSExtOrTrunc(builder_.all(index), sum->getType());
      Value* factor =
          builder_.splat(builder_.CreateTrunc(builder_.getInt64(scale), start->getType()));
      sum = builder_.CreateAdd(sum, builder_.CreateMul(term, factor));
    }
    return sum;
  }

  bool is_uniform(const Value* value) const { return builder_.shape_of.of(value).is_uniform(); }

  void add_to_base(Value* index, std::uint64_t scale) {
    base_ = builder_.CreatePtrAdd(
        base_, builder_.CreateMul(builder_.CreateSExtOrTrunc(index, builder_.getInt64Ty()),
                                  builder_.getInt64(scale)));
  }

  void add(Value* index, std::uint64_t scale) {
    using namespace llvm::PatternMatch;
    if (is_uniform(index)) return add_to_base(builder_.first(index), scale);
    Value *left = nullptr, *right = nullptr;
    std::uint64_t number = 0;
    if (index->getType()->isIntegerTy(64)) {
      if (match(index, m_Shl(m_Value(left), m_ConstantInt(number))))
        return add(left, scale << number % 64);
      if (match(index, m_Mul(m_Value(left), m_ConstantInt(number))))
        return add(left, scale * number);
      if (match(index, m_AddLike(m_Value(left), m_Value(right))) &&
          (is_uniform(left) || is_uniform(right))) {
        add(left, scale);
        return add(right, scale);
      }
    }
    varying_.emplace_back(index, scale);
  }

  /// Twice as many indices of 32 bits fit in a register.
  scattered_address narrowed(Value* index, std::uint64_t scale) {
    llvm::Type* words = builder_.lanes_type(builder_.getInt32Ty());
    if (const unsigned bits = significant_bits(index); bits <= 32) {
      Value* indices = builder_.CreateSExtOrTrunc(builder_.all(index), words);
      if (is_native_scale(scale) || bits + std::bit_width(scale) > 32)
        return {base_, indices, scale};
      return {base_, builder_.CreateMul(indices, llvm::ConstantInt::get(words, scale)), 1};
    }
    if (!llvm::MaskedValueIsZero(
            index, llvm::APInt::getBitsSetFrom(index->getType()->getIntegerBitWidth(), 32),
            builder_.layout))
      return {base_, builder_.all(index), scale};
    constexpr std::uint64_t half = std::uint64_t{1} << 31; // The processor's indices are signed.
    add_to_base(builder_.getInt64(half), scale);
    return {base_, builder_.CreateXor(builder_.CreateTrunc(builder_.all(index), words), half),
            scale};
  }

  lane_builder& builder_;
  Value* base_ = nullptr;
  llvm::SmallVector<std::pair<Value*, std::uint64_t>> varying_;
};

} // namespace

scattered_address scatter_address(lane_builder& builder, Value* address, std::int64_t offset) {
  return address_splitter{builder}.run(address, offset);
}

Value* scattered_address::at(lane_builder& builder, Value* indices) const {
  if (!base) return indices;
  llvm::Type* wide = indices->getType()->getWithNewBitWidth(64);
  if (is_native_scale(scale)) return builder.CreateGEP(builder.getIntNTy(8 * scale), base, indices);
  return builder.CreatePtrAdd(base, builder.CreateMul(builder.CreateSExtOrTrunc(indices, wide),
                                                      llvm::ConstantInt::get(wide, scale)));
}

// The optimiser would widen the indices of a portable gather, and so need twice the instructions.
Value* scattered_address::gather(lane_builder& builder, llvm::Type* type,
                                 llvm::Align alignment) const {
  const unsigned bits = builder.layout.getTypeSizeInBits(type), count = 256 / bits;
  llvm::Type* result = builder.lanes_type(type);
  if (!index->getType()->isIntOrIntVectorTy(32) || !is_native_scale(scale) ||
      builder.lanes < count || builder.made.set.has_avx512)
    return builder.CreateMaskedGather(result, at(builder, index), alignment, builder.running(),
                                      llvm::Constant::getNullValue(result));

  Value* start = builder.CreateAddrSpaceCast(base, builder.getPtrTy());
  Value* mask = builder.CreateSExt(builder.running(), builder.lanes_type(builder.getIntNTy(bits)));
  Value* indices = builder.CreateFreeze(index);
  values parts;
  for (unsigned lane = 0; lane < builder.lanes; lane += count) {
    Value* running = builder.slice(mask, lane, count);
    parts.push_back(builder.CreateIntrinsic(bits == 32 ? llvm::Intrinsic::x86_avx2_gather_d_d_256
                                                       : llvm::Intrinsic::x86_avx2_gather_d_q_256,
                                            {llvm::Constant::getNullValue(running->getType()),
                                             start, builder.slice(indices, lane, count), running,
                                             builder.getInt8(scale)}));
  }
  return builder.CreateBitOrPointerCast(builder.concatenate(parts), result);
}

bool spans_rows(const shapes& shape_of, const Value* address) {
  constexpr std::int64_t shortest_row = 1024;
  if (const shape own = shape_of.of(address); own.is_linear)
    return std::abs(own.stride) >= shortest_row;
  llvm::SmallSetVector<const Value*, 16> parts;
  parts.insert(address);
  for (std::size_t i = 0; i < parts.size() && i < 16; ++i) {
    if (!llvm::isa<llvm::GetElementPtrInst, llvm::CastInst, llvm::BinaryOperator, llvm::PHINode>(
            parts[i]) ||
        shape_of.of(parts[i]).is_linear)
      continue;
    const auto& step = *llvm::cast<llvm::Instruction>(parts[i]);
    const auto is_linear = [&](const Value* operand) { return shape_of.of(operand).is_linear; };
    if (step.getOpcode() == llvm::Instruction::Mul &&
        llvm::all_of(step.operand_values(), is_linear))
      return true;
    parts.insert_range(step.operand_values());
  }
  return false;
}

bool is_own_memory(const Value* address) {
  if (address->getType()->getPointerAddressSpace() != space::private_)
    return address->getType()->getPointerAddressSpace() == space::local;
  llvm::SmallVector<const Value*> origins;
  llvm::getUnderlyingObjects(address, origins, nullptr, 0);
  return llvm::all_of(origins, [](auto* origin) { return is_position(*origin, position::frame); });
}

} // namespace refsycl::compiler::cpu
