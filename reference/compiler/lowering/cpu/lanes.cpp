#include "lowering/cpu/lanes.hpp"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/MDBuilder.h>

namespace refsycl::compiler::cpu {
namespace {

/// Zero for a number or a pointer.
unsigned member_count(const llvm::Type* type) {
  if (const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type))
    return vector->getNumElements();
  return type->isArrayTy()    ? type->getArrayNumElements()
         : type->isStructTy() ? type->getStructNumElements()
                              : 0;
}

bool has_members(const llvm::Type* type) { return type->isVectorTy() || type->isAggregateType(); }

llvm::Value* member_of(llvm::IRBuilder<>& builder, llvm::Value* whole, unsigned index) {
  return whole->getType()->isVectorTy() ? builder.CreateExtractElement(whole, index)
                                        : builder.CreateExtractValue(whole, index);
}

llvm::Value* from_members(llvm::IRBuilder<>& builder, llvm::Type* type,
                          llvm::function_ref<llvm::Value*(unsigned)> member) {
  llvm::Value* whole = llvm::PoisonValue::get(type);
  for (unsigned i = 0; i < member_count(type); ++i)
    whole = type->isVectorTy() ? builder.CreateInsertElement(whole, member(i), i)
                               : builder.CreateInsertValue(whole, member(i), i);
  return whole;
}

} // namespace

void lane_builder::define_all(const llvm::Value* original, llvm::Value* all) {
  const shape own = shape_of.of(original);
  if (!own.is_linear) return define(original, {.all = all});
  llvm::Value* settled = CreateFreeze(all);
  llvm::Value* start = CreateExtractElement(settled, std::uint64_t{0});
  define(original, {start, every(CreateICmpEQ(settled, spread(start, own.stride))), all});
}

llvm::Value* lane_builder::first(llvm::Value* original) {
  return llvm::isa<llvm::Instruction>(original) ? defined_.at(original).first : original;
}

llvm::Value* lane_builder::holds(llvm::Value* original) {
  llvm::Value* condition = defined_.lookup(original).holds;
  return condition ? condition : getTrue();
}

// What is likely to be linear is computed where it is wanted, which is mostly a rare path.
llvm::Value* lane_builder::all(llvm::Value* original) {
  if (llvm::Value* known = defined_.lookup(original).all) return known;
  if (computed_in_ != GetInsertBlock()) computed_.clear();
  computed_in_ = GetInsertBlock();
  if (llvm::Value* known = computed_.lookup(original)) return known;
  const shape own = shape_of.of(original);
  llvm::Value* result = own.is_sure ? spread(first(original), own.stride)
                                    : widen(*llvm::cast<llvm::Instruction>(original));
  return computed_[original] = result;
}

llvm::Type* lane_builder::lanes_type(llvm::Type* type) const {
  if (!has_members(type)) return llvm::FixedVectorType::get(type, lanes);
  if (!type->isStructTy())
    return llvm::ArrayType::get(lanes_type(type->getContainedType(0)), member_count(type));
  llvm::SmallVector<llvm::Type*> members;
  for (llvm::Type* member : type->subtypes()) members.push_back(lanes_type(member));
  return llvm::StructType::get(getContext(), members);
}

llvm::Value* lane_builder::splat(llvm::Value* value) {
  if (!has_members(value->getType())) return CreateVectorSplat(lanes, value);
  return from_members(*this, lanes_type(value->getType()),
                      [&](unsigned i) { return splat(member_of(*this, value, i)); });
}

llvm::Value* lane_builder::spread(llvm::Value* first, std::int64_t stride) {
  if (stride == 0) return splat(first);
  const bool is_pointer = first->getType()->isPointerTy();
  llvm::Type* type = is_pointer ? getInt64Ty() : first->getType();
  llvm::SmallVector<llvm::Constant*> steps;
  for (unsigned lane = 0; lane < lanes; ++lane)
    steps.push_back(llvm::ConstantInt::getSigned(type, stride * lane, true));
  llvm::Constant* offsets = llvm::ConstantVector::get(steps);
  return is_pointer ? CreatePtrAdd(first, offsets) : CreateAdd(splat(first), offsets);
}

llvm::Value* lane_builder::blend(llvm::Value* condition, llvm::Value* yes, llvm::Value* no) {
  if (yes->getType()->isVectorTy()) return CreateSelect(condition, yes, no);
  return from_members(*this, yes->getType(), [&](unsigned i) {
    llvm::Value* chosen = CreateExtractValue(yes, i);
    return blend(condition, chosen, CreateExtractValue(no, i));
  });
}

llvm::Value* lane_builder::extract(llvm::Value* all, llvm::Type* type, llvm::Value* lane) {
  if (!has_members(type)) return CreateExtractElement(all, lane);
  return from_members(*this, type, [&](unsigned i) {
    return extract(CreateExtractValue(all, i), type->getContainedType(type->isStructTy() ? i : 0),
                   lane);
  });
}

llvm::Value* lane_builder::lane_of(llvm::Value* original, llvm::Value* lane) {
  const shape own = shape_of.of(original);
  llvm::Type* type = original->getType();
  if (own.is_uniform()) return first(original);
  if (!own.is_linear || !own.is_sure) return extract(all(original), type, lane);
  llvm::Value* offset = CreateMul(CreateZExt(lane, getInt64Ty()), getInt64(own.stride));
  return type->isPointerTy() ? CreatePtrAdd(first(original), offset)
                             : CreateAdd(first(original), CreateTrunc(offset, type));
}

llvm::Value* lane_builder::with_lane(llvm::Value* all, llvm::Value* value, llvm::Value* lane) {
  if (!has_members(value->getType())) return CreateInsertElement(all, value, lane);
  return from_members(*this, all->getType(), [&](unsigned i) {
    llvm::Value* before = CreateExtractValue(all, i);
    return with_lane(before, member_of(*this, value, i), lane);
  });
}

llvm::Value* lane_builder::slice(llvm::Value* vector, unsigned start, unsigned count) {
  const unsigned present = std::min(count, member_count(vector->getType()) - start);
  return CreateShuffleVector(vector, llvm::createSequentialMask(start, present, count - present));
}

llvm::Value* lane_builder::concatenate(llvm::ArrayRef<llvm::Value*> parts) {
  return parts.size() == 1 ? parts.front() : llvm::concatenateVectors(*this, parts);
}

llvm::Value* lane_builder::running() { return mask ? mask : splat(getTrue()); }

llvm::Value* lane_builder::as_bits(llvm::Value* conditions) {
  if (auto* known = llvm::dyn_cast<llvm::Constant>(conditions))
    return llvm::ConstantFoldCastOperand(llvm::Instruction::BitCast, known, getIntNTy(lanes),
                                         layout);
  return CreateBitCast(conditions, getIntNTy(lanes));
}

llvm::Value* lane_builder::every(llvm::Value* conditions) {
  return CreateICmpEQ(as_bits(conditions), llvm::Constant::getAllOnesValue(getIntNTy(lanes)));
}

llvm::Value* lane_builder::both(llvm::Value* left, llvm::Value* right) {
  const auto is_true = [](llvm::Value* condition) {
    const auto* known = llvm::dyn_cast<llvm::Constant>(condition);
    return known && known->isAllOnesValue();
  };
  if (is_true(left) || is_true(right)) return is_true(left) ? right : left;
  // A test on a value that is not linear after all may be poison.
  return left->getType()->isVectorTy() ? CreateAnd(left, right) : CreateLogicalAnd(left, right);
}

llvm::Value* lane_builder::copy(const llvm::Instruction& original,
                                llvm::ArrayRef<llvm::Value*> operands, llvm::Type* type) {
  llvm::Instruction* twin = original.clone();
  for (const auto& [index, operand] : llvm::enumerate(operands)) twin->setOperand(index, operand);
  if (type) twin->mutateType(type);
  // What is known of aliasing is about one work-item, and one call of a function.
  twin->dropUnknownNonDebugMetadata(
      {llvm::LLVMContext::MD_invariant_load, llvm::LLVMContext::MD_range});
  Insert(twin);
  llvm::Constant* folded = llvm::ConstantFoldInstruction(twin, layout);
  if (!folded) return twin;
  twin->eraseFromParent();
  return folded;
}

values lane_builder::either(llvm::Value* condition, llvm::function_ref<values()> usual,
                            llvm::function_ref<values()> rare) {
  if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(condition))
    return known->isOne() ? usual() : rare();
  const auto block = [&] { return llvm::BasicBlock::Create(getContext(), "", made.function); };
  std::array<llvm::BasicBlock*, 2> ways{block(), block()};
  llvm::BasicBlock* after = block();
  CreateCondBr(CreateFreeze(condition), ways[0], ways[1],
               llvm::MDBuilder{getContext()}.createBranchWeights(127, 1));
  std::array<values, 2> results;
  for (const unsigned way : {0, 1}) {
    SetInsertPoint(ways[way]);
    results[way] = way == 0 ? usual() : rare();
    ways[way] = GetInsertBlock();
    CreateBr(after);
  }
  SetInsertPoint(after);
  values merged;
  for (const auto [one, other] : llvm::zip_equal(results[0], results[1])) {
    llvm::PHINode* phi = CreatePHI(one->getType(), 2);
    phi->addIncoming(one, ways[0]);
    phi->addIncoming(other, ways[1]);
    merged.push_back(phi);
  }
  return merged;
}

llvm::Value* lane_builder::each_lane(llvm::ArrayRef<llvm::Instruction*> originals) {
  llvm::DenseMap<llvm::Value*, llvm::Value*> vectors;
  for (llvm::Instruction* original : originals)
    for (llvm::Value* operand : original->operand_values())
      if (const shape own = shape_of.of(operand); !own.is_linear || !own.is_sure)
        vectors[operand] = all(operand);
  llvm::Value* start = CreateZExt(as_bits(running()), getIntNTy(std::max(lanes, 32U)));

  llvm::BasicBlock* before = GetInsertBlock();
  auto* round = llvm::BasicBlock::Create(getContext(), "", made.function);
  auto* after = llvm::BasicBlock::Create(getContext(), "", made.function);
  CreateBr(round);
  SetInsertPoint(round);
  llvm::PHINode* left = CreatePHI(start->getType(), 2);
  llvm::Type* type = originals.back()->getType();
  llvm::PHINode* so_far = type->isVoidTy() ? nullptr : CreatePHI(lanes_type(type), 2);
  llvm::Value* lane = CreateBinaryIntrinsic(llvm::Intrinsic::cttz, left, getTrue());

  llvm::Value* result = nullptr;
  for (llvm::Instruction* original : originals) {
    values operands;
    for (llvm::Value* operand : original->operand_values())
      operands.push_back(vectors.contains(operand)
                             ? extract(vectors[operand], operand->getType(), lane)
                             : lane_of(operand, lane));
    result = copy(*original, operands);
  }
  if (so_far) {
    result = with_lane(so_far, result, lane);
    so_far->addIncoming(llvm::Constant::getNullValue(so_far->getType()), before);
    so_far->addIncoming(result, round);
  }
  llvm::Value* rest = CreateAnd(left, CreateSub(left, llvm::ConstantInt::get(left->getType(), 1)));
  left->addIncoming(start, before);
  left->addIncoming(rest, round);
  CreateCondBr(CreateIsNotNull(rest), round, after);
  SetInsertPoint(after);
  return so_far ? result : nullptr;
}

} // namespace refsycl::compiler::cpu
