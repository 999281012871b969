// The checks of alignment that take more than the size of an access.

#include "checking/kernel_checks.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

namespace refsycl::compiler {
namespace {

void call_alignment_hook(llvm::IRBuilder<>& builder, llvm::Value* pointer, llvm::Align needed) {
  call_hook(builder, "__refsycl_expect_aligned", {pointer, builder.getInt64(needed.value())});
}

bool is_in_variable(const llvm::Value* pointer) {
  return llvm::isa<llvm::AllocaInst, llvm::GlobalVariable>(llvm::getUnderlyingObject(pointer));
}

/// What is known of any other pointer rests on the program's promises, which are in doubt.
bool is_aligned_variable(llvm::Value* pointer, llvm::Align needed, const llvm::Function& user) {
  return is_in_variable(pointer) &&
         llvm::getKnownAlignment(pointer, user.getDataLayout()) >= needed;
}

// @clause{device-misaligned-access}
void expect_aligned(llvm::Instruction& access, llvm::Value* pointer, llvm::Align needed) {
  if (needed == 1 || is_aligned_variable(pointer, needed, *access.getFunction())) return;
  llvm::IRBuilder<> builder{&access};
  call_alignment_hook(builder, pointer, needed);
}

/// ThreadSanitizer has a hook for an access that is aligned to its size, or to 8 bytes.
bool hook_tells_alignment(llvm::Instruction& access) {
  const std::uint64_t bytes =
      access.getDataLayout().getTypeStoreSize(llvm::getLoadStoreType(&access));
  return bytes <= 16 && llvm::isPowerOf2_64(bytes) &&
         llvm::getLoadStoreAlignment(&access) == std::min<std::uint64_t>(bytes, 8) &&
         !is_in_variable(llvm::getLoadStorePointerOperand(&access));
}

} // namespace

// @clause{device-misaligned-access}
void check_vec_references(llvm::Function& function) {
  // The optimiser would take a result's alignment on trust, and drop the checks.
  function.removeRetAttr(llvm::Attribute::Alignment);
  for (llvm::CallBase* call : instructions_in<llvm::CallBase>(function)) {
    const llvm::Function* callee = call->getCalledFunction();
    if (!callee || !is_device_function(*callee)) continue;
    call->removeRetAttr(llvm::Attribute::Alignment);
    if (!handles_vec(*callee)) continue;
    for (unsigned at = 0; at < call->arg_size(); ++at) {
      llvm::Value* reference = call->getArgOperand(at);
      const llvm::Align needed = call->getParamAlign(at).valueOrOne();
      if (needed == 1 || is_aligned_variable(reference, needed, function)) continue;
      llvm::IRBuilder<> builder{call};
      llvm::Value* address = builder.CreatePtrToInt(reference, builder.getInt64Ty());
      if (enter_if(builder,
                   builder.CreateIsNotNull(builder.CreateAnd(address, needed.value() - 1))))
        call_alignment_hook(builder, reference, needed);
    }
  }
}

void check_access_alignment(llvm::Function& function) {
  for (llvm::Instruction* access : instructions_in<llvm::Instruction>(function)) {
    if (auto* copy = llvm::dyn_cast<llvm::MemCpyInst>(access)) {
      expect_aligned(*copy, copy->getRawSource(), copy->getSourceAlign().valueOrOne());
      expect_aligned(*copy, copy->getRawDest(), copy->getDestAlign().valueOrOne());
    } else if (llvm::Value* pointer = llvm::getLoadStorePointerOperand(access);
               pointer && !access->isAtomic() &&
               (is_copied_piece(*access) || !hook_tells_alignment(*access))) {
      expect_aligned(*access, pointer, llvm::getLoadStoreAlignment(access));
    }
  }
}

} // namespace refsycl::compiler
