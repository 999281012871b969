// Alignments that SPIR-V's back end or a driver would lose.

#include "lowering/passes.hpp"

#include <llvm/IR/NoFolder.h>

namespace refsycl::compiler {
namespace {

/// The back end holds the alignment of an access or a private variable in a signed byte.
constexpr llvm::Align largest_alignment = llvm::Align::Constant<64>();

/// Room for a variable and for whatever lies between its start and the next aligned address.
llvm::Type* with_slack(llvm::Type* words, llvm::Align alignment) {
  llvm::Type* word = words->getArrayElementType();
  return llvm::ArrayType::get(word, words->getArrayNumElements() +
                                        alignment.value() * 8 / word->getIntegerBitWidth());
}

/// Makes the uses of a variable in a function go to the first aligned address in it.
void round_up_uses(llvm::Function& function, llvm::Value& variable, llvm::Align alignment) {
  llvm::SmallVector<llvm::Use*> uses;
  for (llvm::Use& use : variable.uses())
    if (llvm::isa<llvm::Instruction>(use.getUser())) uses.push_back(&use);
  llvm::IRBuilder<llvm::NoFolder> builder{&*function.front().getFirstNonPHIOrDbgOrAlloca()};
  llvm::Value* start = builder.CreatePtrAdd(&variable, builder.getInt64(0));
  llvm::Value* gap =
      builder.CreateAnd(builder.CreateNeg(builder.CreatePtrToInt(start, builder.getInt64Ty())),
                        alignment.value() - 1);
  llvm::Value* aligned = builder.CreatePtrAdd(start, gap);
  for (llvm::Use* use : uses) use->set(aligned);
}

} // namespace

void limit_alignment(llvm::Instruction& access, llvm::Align most) {
  if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(access))
    llvm::setLoadStoreAlignment(&access, std::min(llvm::getLoadStoreAlignment(&access), most));
  if (auto* call = llvm::dyn_cast<llvm::MemIntrinsic>(&access))
    call->setDestAlignment(std::min(call->getDestAlign().valueOrOne(), most));
  if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&access))
    copy->setSourceAlignment(std::min(copy->getSourceAlign().valueOrOne(), most));
}

void align_by_hand(llvm::Function& function) {
  for (llvm::Instruction& each : llvm::instructions(function)) {
    limit_alignment(each, largest_alignment);
    // A copy has one alignment for both of its ends, and the back end writes the destination's.
    if (const auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&each))
      limit_alignment(each, copy->getSourceAlign().valueOrOne());
  }
  for (llvm::AllocaInst* variable : all<llvm::AllocaInst>(function)) {
    const llvm::Align alignment = variable->getAlign();
    if (alignment <= largest_alignment) continue;
    variable->setAllocatedType(with_slack(variable->getAllocatedType(), alignment));
    variable->setAlignment(largest_alignment);
    round_up_uses(function, *variable, alignment);
  }
  if (!is_kernel(function)) return;

  for (llvm::GlobalVariable& variable : function.getParent()->globals()) {
    const llvm::Align alignment = variable.getAlign().valueOrOne();
    if (variable.getAddressSpace() != space::local ||
        alignment <= sycl::detail::local_memory_alignment)
      continue;
    variable.replaceInitializer(
        llvm::UndefValue::get(with_slack(variable.getValueType(), alignment)));
    variable.setAlignment(largest_alignment);
    round_up_uses(function, variable, alignment);
  }
}

void align_local_argument(llvm::Function& function) {
  llvm::Argument* block = function.getArg(1);
  if (block->use_empty()) return;
  // Intel's driver for CPUs goes by this, and its compiler for GPUs by the type.
  block->addAttr(llvm::Attribute::getWithAlignment(
      function.getContext(), llvm::Align{sycl::detail::local_memory_alignment}));
  llvm::IRBuilder<> builder{&*function.front().getFirstNonPHIOrDbgOrAlloca()};
  // The back end gives an argument the type by which it is indexed.
  auto* widest =
      llvm::FixedVectorType::get(builder.getInt64Ty(), sycl::detail::local_memory_alignment / 8);
  llvm::Value* start = builder.CreateConstInBoundsGEP1_64(widest, block, 0);
  block->replaceUsesWithIf(start, [&](llvm::Use& use) { return use.getUser() != start; });
}

} // namespace refsycl::compiler
