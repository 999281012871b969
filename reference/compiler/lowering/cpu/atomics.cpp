// Atomic updates. Those of all lanes to one object become one, with the effect of each in turn.

#include "lowering/cpu/lanes.hpp"

namespace refsycl::compiler::cpu {
namespace {

using llvm::AtomicRMWInst;

/// The operands of the lanes that run, and `identity` in the others.
llvm::Value* operands_of(lane_builder& builder, AtomicRMWInst& update, llvm::Constant* identity) {
  return builder.CreateSelect(builder.running(), builder.all(update.getValOperand()),
                              builder.splat(identity));
}

llvm::Value* add_integers(lane_builder& builder, AtomicRMWInst& update) {
  llvm::Value* own = operands_of(builder, update, llvm::Constant::getNullValue(update.getType()));
  llvm::Value* found = builder.copy(
      update, {builder.first(update.getPointerOperand()), builder.CreateAddReduce(own)});
  llvm::Value* through = own;
  for (unsigned step = 1; step < builder.lanes; step *= 2) {
    llvm::SmallVector<int> earlier;
    for (unsigned lane = 0; lane < builder.lanes; ++lane)
      earlier.push_back(static_cast<int>(lane >= step ? lane - step : builder.lanes));
    through = builder.CreateAdd(
        through, builder.CreateShuffleVector(through, llvm::Constant::getNullValue(own->getType()),
                                             earlier));
  }
  llvm::Value* before = builder.CreateSub(through, own);
  return builder.CreateAdd(builder.splat(found), before);
}

/// The sum is rounded after each lane, so it starts from the object's value.
void add_reals(lane_builder& builder, AtomicRMWInst& update) {
  llvm::Value* own =
      operands_of(builder, update, llvm::ConstantFP::getNegativeZero(update.getType()));
  llvm::Value* object = builder.first(update.getPointerOperand());
  llvm::Type* word = builder.getIntNTy(update.getType()->getPrimitiveSizeInBits());
  llvm::LoadInst* start = builder.CreateAlignedLoad(word, object, update.getAlign());
  start->setAtomic(llvm::AtomicOrdering::Monotonic);

  auto* attempt = llvm::BasicBlock::Create(builder.getContext(), "", builder.made.function);
  auto* after = llvm::BasicBlock::Create(builder.getContext(), "", builder.made.function);
  builder.CreateBr(attempt);
  builder.SetInsertPoint(attempt);
  llvm::PHINode* expected = builder.CreatePHI(word, 2);
  llvm::Value* sum =
      builder.CreateFAddReduce(builder.CreateBitCast(expected, update.getType()), own);
  llvm::Value* outcome = builder.CreateAtomicCmpXchg(
      object, expected, builder.CreateBitCast(sum, word), update.getAlign(), update.getOrdering(),
      llvm::AtomicOrdering::Monotonic);
  expected->addIncoming(start, start->getParent());
  expected->addIncoming(builder.CreateExtractValue(outcome, 0), attempt);
  builder.CreateCondBr(builder.CreateExtractValue(outcome, 1), after, attempt);
  builder.SetInsertPoint(after);
}

/// An update of local memory becomes a plain one, and a loop would take longer than that.
llvm::Value* update_unrolled(lane_builder& builder, AtomicRMWInst& update) {
  const scattered_address address = scatter_address(builder, update.getPointerOperand(), 0);
  llvm::Value* found = llvm::PoisonValue::get(builder.lanes_type(update.getType()));
  for (unsigned lane = 0; lane < builder.lanes; ++lane) {
    llvm::Value* object = address.at(builder, builder.CreateExtractElement(address.index, lane));
    llvm::Value* operand = builder.lane_of(update.getValOperand(), builder.getInt32(lane));
    found = builder.CreateInsertElement(found, builder.copy(update, {object, operand}), lane);
  }
  return found;
}

/// For an operation to which a repeated operand makes no difference. Zero for another.
llvm::Intrinsic::ID reduction_for(AtomicRMWInst::BinOp operation) {
  static const std::map<AtomicRMWInst::BinOp, llvm::Intrinsic::ID> reductions{
      {AtomicRMWInst::And, llvm::Intrinsic::vector_reduce_and},
      {AtomicRMWInst::Or, llvm::Intrinsic::vector_reduce_or},
      {AtomicRMWInst::Min, llvm::Intrinsic::vector_reduce_smin},
      {AtomicRMWInst::Max, llvm::Intrinsic::vector_reduce_smax},
      {AtomicRMWInst::UMin, llvm::Intrinsic::vector_reduce_umin},
      {AtomicRMWInst::UMax, llvm::Intrinsic::vector_reduce_umax}};
  const auto found = reductions.find(operation);
  return found == reductions.end() ? 0 : found->second;
}

} // namespace

// @clause{native-cpu-atomics}
llvm::Value* write_update(lane_builder& builder, AtomicRMWInst& update) {
  llvm::Value* object = update.getPointerOperand();
  const shape where = builder.shape_of.of(object);
  const llvm::Intrinsic::ID reduction = reduction_for(update.getOperation());
  const bool adds_integers = update.getOperation() == AtomicRMWInst::Add;
  const bool adds_reals = update.getOperation() == AtomicRMWInst::FAdd;
  const bool can_merge = where.is_linear && where.stride == 0 &&
                         (adds_integers || (update.use_empty() && (adds_reals || reduction != 0)));

  const auto together = [&]() -> values {
    if (adds_integers) return {add_integers(builder, update)};
    if (adds_reals) {
      add_reals(builder, update);
    } else {
      llvm::Value* operand = update.getValOperand();
      llvm::Value* filler = builder.splat(builder.lane_of(operand, builder.first_running_lane()));
      llvm::Value* own = builder.CreateSelect(builder.running(), builder.all(operand), filler);
      builder.copy(update, {builder.first(object), builder.CreateUnaryIntrinsic(reduction, own)});
    }
    return {llvm::PoisonValue::get(builder.lanes_type(update.getType()))};
  };
  const auto in_turn = [&]() -> values {
    const bool is_plain = !can_merge && object->getType()->getPointerAddressSpace() == space::local;
    return builder.either(
        is_plain ? builder.every(builder.running()) : builder.getFalse(),
        [&]() -> values { return {update_unrolled(builder, update)}; },
        [&]() -> values { return {builder.each_lane(&update)}; });
  };
  if (!can_merge) ++builder.made.slow.atomics;
  return builder.either(can_merge ? builder.holds(object) : builder.getFalse(), together, in_turn)
      .front();
}

} // namespace refsycl::compiler::cpu
