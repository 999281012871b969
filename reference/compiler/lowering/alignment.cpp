// Alignments that SPIR-V's back end or a driver would lose.

#include "lowering/passes.hpp"

#include <llvm/IR/NoFolder.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/GlobalStatus.h>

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

/// Makes the uses of a variable in a function go further by `factor` times the distance to the
/// first aligned address.
void round_up_uses(llvm::Function& function, llvm::Value& variable, llvm::Align alignment,
                   std::uint64_t factor = 1) {
  llvm::SmallVector<llvm::Use*> uses;
  for (llvm::Use& use : variable.uses())
    if (const auto* user = llvm::dyn_cast<llvm::Instruction>(use.getUser());
        user && user->getFunction() == &function)
      uses.push_back(&use);
  if (uses.empty()) return;
  llvm::IRBuilder<llvm::NoFolder> builder{&*function.front().getFirstNonPHIOrDbgOrAlloca()};
  llvm::Value* start = builder.CreatePtrAdd(&variable, builder.getInt64(0));
  llvm::Value* gap =
      builder.CreateAnd(builder.CreateNeg(builder.CreatePtrToInt(start, builder.getInt64Ty())),
                        alignment.value() - 1);
  if (factor != 1) gap = builder.CreateMul(gap, builder.getInt64(factor));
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

// @clause{device-alignment}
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

// @clause{device-alignment}
void align_constants_by_copies(llvm::Module& module, llvm::Align given) {
  for (llvm::GlobalVariable& variable : module.globals()) {
    const llvm::Align alignment = variable.getAlign().valueOrOne();
    if (variable.getAddressSpace() != space::global || !variable.hasInitializer() ||
        alignment <= given)
      continue;
    variable.setAlignment(given);
    llvm::GlobalStatus status;
    const bool shows_address = llvm::GlobalStatus::analyzeGlobal(&variable, status);
    if (!shows_address) continue;

    // Each copy lies `given` bytes further past an aligned address than the one before.
    const std::uint64_t size = module.getDataLayout().getTypeAllocSize(variable.getValueType());
    const std::uint64_t stride = llvm::alignTo(size, alignment) + given.value();
    llvm::Constant* copy = llvm::ConstantStruct::getAnon(
        {variable.getInitializer(),
         llvm::Constant::getNullValue(
             llvm::ArrayType::get(llvm::Type::getInt8Ty(module.getContext()), stride - size))});
    const std::vector copies(alignment.value() / given.value(), copy);
    variable.replaceInitializer(
        llvm::ConstantArray::get(llvm::ArrayType::get(copy->getType(), copies.size()), copies));
    llvm::convertUsersOfConstantsToInstructions({&variable});
    for (llvm::Function& function : module)
      round_up_uses(function, variable, alignment, stride / given.value());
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
