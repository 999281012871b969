// Reads that the compiler makes of bytes whose values the source does not use. The checker would
// take them for reads of unwritten memory.

#include "checking/kernel_checks.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

namespace refsycl::compiler {
namespace {

/// The optimiser gives the pieces of a copy its source location and nothing else, so the location
/// carries the mark, as a discriminator.
constexpr unsigned copy_mark = 0x5c00, checked_copy_mark = 0x5c02;

constexpr const char* whole_read_hook = "__refsycl_read_object";

unsigned mark_of(const llvm::Instruction& access) {
  return access.getDebugLoc() ? access.getDebugLoc()->getDiscriminator() : 0;
}

bool is_in_own_variable(const llvm::Value* pointer) {
  const llvm::Value* object = llvm::getUnderlyingObject(pointer);
  const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(object);
  return llvm::isa<llvm::AllocaInst>(object) || (global && global->isConstant());
}

/// The load whose value this is, with some bits or elements replaced, if it has no other use.
llvm::LoadInst* load_under_replaced_part(llvm::Value* value) {
  namespace pattern = llvm::PatternMatch;
  llvm::Value* old = nullptr;
  const auto kept_bits = pattern::m_And(pattern::m_Value(old), pattern::m_ConstantInt());
  if (llvm::isa<llvm::InsertElementInst, llvm::ShuffleVectorInst>(value))
    old = llvm::cast<llvm::Instruction>(value)->getOperand(0);
  else if (!pattern::match(value, pattern::m_Or(kept_bits, pattern::m_Value())))
    return nullptr;
  return old->hasOneUse() ? llvm::dyn_cast<llvm::LoadInst>(old) : nullptr;
}

} // namespace

// An expression of the source that reads and writes one place computes its address twice. A
// compound assignment does not, but has a single operation.
void hide_partial_stores(llvm::Function& function) {
  for (llvm::StoreInst* store : instructions_in<llvm::StoreInst>(function)) {
    llvm::LoadInst* load = load_under_replaced_part(store->getValueOperand());
    if (!load || load->getPointerOperand() != store->getPointerOperand() ||
        is_in_own_variable(load->getPointerOperand()))
      continue;
    load->setNoSanitizeMetadata();
    load->setVolatile(true); // Or the optimiser might merge it with a real read.
  }
}

// A kernel that copies an object into a variable of its own uses it, so the whole is checked once.
void mark_copies(llvm::Function& function) {
  const bool may_use =
      is_device_function(function) && (!is_library_function(function) || handles_vec(function));
  for (llvm::MemTransferInst* copy : instructions_in<llvm::MemTransferInst>(function)) {
    if (!copy->getDebugLoc()) continue;
    const bool uses = may_use && is_in_own_variable(copy->getRawDest()) &&
                      !is_in_own_variable(copy->getRawSource());
    llvm::IRBuilder<> builder{copy};
    if (uses)
      call_hook(builder, whole_read_hook,
                {copy->getRawSource(), builder.CreateZExt(copy->getLength(), builder.getInt64Ty())},
                llvm::ModRefInfo::Ref);
    copy->setDebugLoc(
        copy->getDebugLoc()->cloneWithDiscriminator(uses ? checked_copy_mark : copy_mark));
  }
}

bool is_copied_piece(const llvm::Instruction& access) {
  return llvm::isa<llvm::LoadInst, llvm::MemTransferInst>(access) &&
         (mark_of(access) == copy_mark || mark_of(access) == checked_copy_mark);
}

bool drop_private_copy_checks(llvm::Function& function) {
  const llvm::Function* hook = function.getParent()->getFunction(whole_read_hook);
  if (!hook) return false;
  bool has_dropped = false;
  for (llvm::CallInst* call : instructions_in<llvm::CallInst>(function))
    if (call->getCalledOperand() == hook && is_in_own_variable(call->getArgOperand(0))) {
      call->eraseFromParent();
      has_dropped = true;
    }
  return has_dropped;
}

void excuse_copied_pieces(llvm::Function& function) {
  for (llvm::Instruction* piece : instructions_in<llvm::Instruction>(function)) {
    if (!is_copied_piece(*piece)) continue;
    llvm::IRBuilder<> builder{piece};
    if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(piece)) {
      call_hook(builder, "__refsycl_copy_piece",
                {copy->getRawDest(), copy->getRawSource(),
                 builder.CreateZExt(copy->getLength(), builder.getInt64Ty())},
                llvm::ModRefInfo::ModRef);
      copy->eraseFromParent();
    } else if (llvm::Value* source = piece->getOperand(0); !is_in_own_variable(source)) {
      piece->setNoSanitizeMetadata();
      const std::uint64_t bytes = function.getDataLayout().getTypeStoreSize(piece->getType());
      if (mark_of(*piece) == copy_mark)
        call_hook(builder, "__refsycl_read_piece", {source, builder.getInt64(bytes)},
                  llvm::ModRefInfo::Ref);
    }
  }
}

} // namespace refsycl::compiler
