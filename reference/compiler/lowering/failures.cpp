// A failed assertion, a trap, and whatever else would end a program on the host. No device can stop
// a kernel, so the work-item says what happened, sets a flag for the host, and gives up its work.

#include "lowering/passes.hpp"

#include <llvm/Support/Path.h>
#include <llvm/Transforms/Utils/Local.h>

namespace refsycl::compiler {
namespace {

constexpr const char* set_flag = "__refsycl_set_failure_flag";

bool is_trap(const llvm::CallInst* call) {
  return llvm::is_contained(
      {llvm::Intrinsic::trap, llvm::Intrinsic::debugtrap, llvm::Intrinsic::ubsantrap},
      call->getIntrinsicID());
}

void print_before(llvm::Instruction& next, const std::string& text) {
  llvm::IRBuilder<> builder{&next};
  llvm::Type* pointer = builder.getPtrTy(space::generic);
  const auto literal = [&](llvm::StringRef letters) {
    return builder.CreateAddrSpaceCast(builder.CreateGlobalString(letters, "text", space::global),
                                       pointer);
  };
  builder.CreateCall(next.getModule()->getOrInsertFunction("__refsycl_printf.text",
                                                           builder.getInt32Ty(), pointer, pointer),
                     {literal("%s"), literal(text)});
}

} // namespace

bool may_fail(llvm::Function& entry) {
  return llvm::any_of(functions_of(entry), [](llvm::Function* function) {
    return !calls_to(*function, give_up).empty() ||
           llvm::any_of(all<llvm::CallInst>(*function), is_trap);
  });
}

void give_up_before(llvm::Instruction& end) {
  llvm::IRBuilder<> builder{&end};
  llvm::FunctionCallee callee = end.getModule()->getOrInsertFunction(give_up, builder.getVoidTy());
  llvm::CallInst* call = builder.CreateCall(callee);
  call->setCallingConv(llvm::cast<llvm::Function>(callee.getCallee())->getCallingConv());
  call->setDoesNotReturn();
}

// @clause{kernel-abort-fails}
void explain_traps(llvm::Function& function) {
  // Last first, since a trap takes the rest of its block with it.
  const auto calls = all<llvm::CallInst>(function);
  for (llvm::CallInst* call : llvm::reverse(calls)) {
    if (!is_trap(call)) continue;
    const std::string place = llvm::sys::path::filename(source_line(*call)).str();
    print_before(*call, (place.empty() ? place : place + ": ") + "A work-item aborted.\n");
    give_up_before(*call);
    llvm::changeToUnreachable(call);
  }
}

// @clause{kernel-failure-contained}
void lower_failures(llvm::Function& function) {
  const auto failures = calls_to(function, give_up);
  if (failures.empty()) return;
  llvm::IRBuilder<> builder{function.getContext()};
  llvm::FunctionCallee callee =
      function.getParent()->getOrInsertFunction(set_flag, builder.getVoidTy());
  llvm::cast<llvm::Function>(callee.getCallee())->setOnlyAccessesInaccessibleMemory();
  for (llvm::CallInst* call : failures) {
    llvm::BasicBlock* block = call->getParent();
    block->erase(call->getIterator(), block->end());
    builder.SetInsertPoint(block);
    builder.CreateCall(callee);
    builder.CreateUnreachable();
  }
  attend_meetings_after_failure(function);
  for (llvm::CallInst* call : calls_to(function, set_flag))
    if (auto* end = llvm::dyn_cast<llvm::UnreachableInst>(call->getParent()->getTerminator()))
      return_from(*end);
}

bool bind_failure_flag(llvm::Function& function, const kernel_facts& facts) {
  for (llvm::CallInst* vote : calls_to(function, work_group_any))
    if (llvm::isa<llvm::Constant>(vote->getArgOperand(0))) replace(*vote, vote->getArgOperand(0));

  const auto calls = calls_to(function, set_flag);
  for (llvm::CallInst* call : calls) {
    llvm::IRBuilder<> builder{call};
    llvm::Value* place =
        builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), function.getArg(0),
                                           sycl::detail::failure_flag_offset(facts.body_size));
    llvm::Value* flag = builder.CreateLoad(builder.getPtrTy(space::global), place);
    replace(*call, builder.CreateStore(builder.getInt32(1), flag));
  }
  return !calls.empty();
}

} // namespace refsycl::compiler
