// Which variables of a hierarchical kernel go to local memory. Those of the work-group scope are
// pinned before anything is inlined. One that the work-items only read, such as the closure of a
// loop, then becomes values, and that may free the variables to which it pointed. The rest move.

#include "lowering/hierarchy/scopes.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/Local.h>

namespace refsycl::compiler {
namespace hierarchy {
namespace {

using llvm::AllocaInst, llvm::Instruction, llvm::Value;

bool is_private_pointer(const Value* value) {
  return value->getType()->isPointerTy() &&
         value->getType()->getPointerAddressSpace() == space::private_;
}

bool is_pin(const Value* value) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(value);
  return call && call->getCalledOperand()->getName() == pin;
}

/// An argument that is passed in memory has a private address, which no kept function could take
/// once its variable has moved.
void inline_takers_of_private_memory(llvm::Function& function) {
  for (llvm::CallInst* call : all<llvm::CallInst>(function))
    if (llvm::Function* callee = call->getCalledFunction();
        callee && !callee->isDeclaration() && !callee->hasFnAttribute(never_kept) &&
        llvm::any_of(call->args(), is_private_pointer)) {
      callee->addFnAttr(never_kept);
      inline_takers_of_private_memory(*callee);
    }
}

void pin_variables(llvm::Function& function) {
  function.addFnAttr(never_kept);
  inline_takers_of_private_memory(function);
  llvm::IRBuilder<> builder{&*function.front().getFirstNonPHIOrDbgOrAlloca()};
  const llvm::FunctionCallee callee =
      function.getParent()->getOrInsertFunction(pin, builder.getVoidTy(), builder.getPtrTy());
  for (AllocaInst* variable : all<AllocaInst>(function)) builder.CreateCall(callee, variable);
  for (llvm::Argument& argument : function.args())
    if (argument.hasByValAttr()) builder.CreateCall(callee, &argument);
}

/// The uses of an address and of those that are computed from it, but for those computations.
std::vector<llvm::Use*> final_uses(Value& address, bool follows_any_index) {
  std::vector<llvm::Use*> found;
  for (std::vector<Value*> pending{&address}; !pending.empty();) {
    Value* next = pending.back();
    pending.pop_back();
    for (llvm::Use& use : next->uses()) {
      const auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(use.getUser());
      if (llvm::isa<llvm::AddrSpaceCastInst>(use.getUser()) ||
          (step && (follows_any_index || step->hasAllConstantIndices())))
        pending.push_back(use.getUser());
      else if (!is_pin(use.getUser()))
        found.push_back(&use);
    }
  }
  return found;
}

bool only_reads(const llvm::Use& use) {
  const auto* load = llvm::dyn_cast<llvm::LoadInst>(use.getUser());
  const auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(use.getUser());
  return (load && load->isSimple()) || (copy && &use == &copy->getRawSourceUse());
}

bool only_writes(const llvm::Use& use) {
  const auto* store = llvm::dyn_cast<llvm::StoreInst>(use.getUser());
  const auto* bulk = llvm::dyn_cast<llvm::MemIntrinsic>(use.getUser());
  return (store && store->isSimple() && use.getOperandNo() == 1) ||
         (bulk && &use == &bulk->getRawDestUse());
}

class sharing {
public:
  sharing(llvm::Function& function, llvm::TargetMachine& machine)
      : function_(function), machine_(machine), scopes_(function) {}

  void run(const kernel_facts& facts) {
    for (llvm::CallInst* call : all<llvm::CallInst>(function_))
      if (call->isLifetimeStartOrEnd() || (is_pin(call) && !scopes_.is_work_group(*call)))
        call->eraseFromParent();
    do run_passes(function_, machine_, "sroa<preserve-cfg>,instsimplify");
    while (unpin());

    llvm::SetVector<Instruction*> moved;
    for (AllocaInst* variable : all<AllocaInst>(function_))
      if (llvm::any_of(variable->users(), is_pin) || is_used_in_both_scopes(*variable))
        moved.insert(variable);
    erase_calls(function_, pin);
    if (AllocaInst* copy = copy_exposed_body(facts)) moved.insert(copy);
    move_to_local_memory(moved);
  }

private:
  bool is_work_group(const llvm::Use* use) const {
    return scopes_.is_work_group(*llvm::cast<Instruction>(use->getUser()));
  }

  bool unpin() {
    bool any = false;
    for (llvm::CallInst* call : calls_to(function_, pin))
      if (llvm::all_of(final_uses(*call->getArgOperand(0), false), [&](const llvm::Use* use) {
            return only_reads(*use) || (only_writes(*use) && is_work_group(use));
          })) {
        call->eraseFromParent();
        any = true;
      }
    return any;
  }

  /// As a part of an unpinned variable is, if it was only ever copied whole.
  bool is_used_in_both_scopes(AllocaInst& variable) const {
    const auto uses = final_uses(variable, true);
    const auto outer = llvm::count_if(uses, [&](auto* use) { return is_work_group(use); });
    return outer != 0 && outer != std::ssize(uses);
  }

  /// Each work-item has its own copy of the body, so the leader must not hand out its address.
  AllocaInst* copy_exposed_body(const kernel_facts& facts) const {
    llvm::Argument& body = *function_.getArg(0);
    if (!is_private_pointer(&body) || llvm::all_of(final_uses(body, true), [&](auto* use) {
          return only_reads(*use) || !is_work_group(use);
        }))
      return nullptr;
    llvm::IRBuilder<> builder{&*function_.front().getFirstNonPHIOrDbgOrAlloca()};
    AllocaInst* copy = temporary(*builder.GetInsertPoint(),
                                 llvm::ArrayType::get(builder.getInt8Ty(), facts.body_size));
    copy->setAlignment(llvm::Align{facts.body_alignment});
    body.replaceAllUsesWith(copy);
    builder.CreateMemCpy(copy, copy->getAlign(), &body, body.getParamAlign(), facts.body_size);
    return copy;
  }

  /// The variables become generic pointers to local memory, as does all that is computed from them.
  /// @clause{model-hierarchical-local} @clause{deduction-work-group-local}
  void move_to_local_memory(llvm::SetVector<Instruction*> pointers) const {
    llvm::Type* generic = llvm::PointerType::get(function_.getContext(), space::generic);
    llvm::SetVector<Instruction*> users;
    for (std::size_t i = 0; i < pointers.size(); ++i)
      for (llvm::User* each : pointers[i]->users()) {
        auto* user = llvm::cast<Instruction>(each);
        users.insert(user);
        if (is_private_pointer(user) && !llvm::isa<llvm::LoadInst>(user)) pointers.insert(user);
      }
    for (Instruction* each : pointers) each->mutateType(generic);
    for (Instruction* user : users) suit_generic_operands(*user, generic);

    for (Instruction* each : pointers)
      if (const auto* variable = llvm::dyn_cast<AllocaInst>(each))
        replace(*each, local_block(*function_.getParent(),
                                   *variable->getAllocationSize(function_.getDataLayout()),
                                   variable->getAlign().value()));
  }

  static void suit_generic_operands(Instruction& user, llvm::Type* generic) {
    if (llvm::isa<llvm::AddrSpaceCastInst>(user)) return replace(user, user.getOperand(0));
    if (auto* bulk = llvm::dyn_cast<llvm::MemIntrinsic>(&user)) {
      llvm::SmallVector<llvm::Type*> types;
      for (const Value* argument : llvm::drop_end(bulk->args()))
        if (!llvm::isa<llvm::MemSetInst>(bulk) || argument != bulk->getArgOperand(1))
          types.push_back(argument->getType());
      return bulk->setCalledFunction(
          llvm::Intrinsic::getOrInsertDeclaration(user.getModule(), bulk->getIntrinsicID(), types));
    }
    if (!llvm::isa<llvm::PHINode, llvm::SelectInst, llvm::ICmpInst>(user)) return;
    for (llvm::Use& operand : user.operands()) {
      if (!is_private_pointer(operand)) continue;
      auto* phi = llvm::dyn_cast<llvm::PHINode>(&user);
      llvm::IRBuilder<> builder{phi ? phi->getIncomingBlock(operand)->getTerminator() : &user};
      operand.set(builder.CreateAddrSpaceCast(operand, generic));
    }
  }

  llvm::Function& function_;
  llvm::TargetMachine& machine_;
  const scopes scopes_;
};

/// Gives the size and the alignment of the block.
std::pair<std::uint64_t, llvm::Align> bind_private_offsets(llvm::Function& function) {
  std::uint64_t size = 0;
  llvm::Align alignment;
  for (llvm::CallInst* call : calls_to(function, "__refsycl_reserve_private")) {
    const auto number = [&](unsigned index) {
      return llvm::cast<llvm::ConstantInt>(call->getArgOperand(index))->getZExtValue();
    };
    const std::uint64_t offset = llvm::alignTo(size, number(1));
    size = offset + number(0);
    alignment = std::max(alignment, llvm::Align{number(1)});
    replace(*call, llvm::ConstantInt::get(call->getType(), offset));
  }
  return {size, alignment};
}

// @clause{private-memory}
void bind_private_block(llvm::Function& function, std::uint64_t size, llvm::Align alignment) {
  AllocaInst* block = nullptr;
  for (llvm::CallInst* call : calls_to(function, "__refsycl_private_block")) {
    llvm::IRBuilder<> builder{call};
    if (!block) block = temporary(*call, llvm::ArrayType::get(builder.getInt8Ty(), size));
    block->setAlignment(alignment);
    replace(*call, builder.CreateAddrSpaceCast(block, call->getType()));
  }
}

} // namespace
} // namespace hierarchy

void pin_work_group_variables(llvm::Module& module) {
  llvm::SetVector<llvm::Function*> outer;
  for (llvm::Function& function : module)
    if (function.hasFnAttribute(work_group_function) ||
        function.getName() == hierarchy::begin_work_items)
      outer.insert(&function);
  for (std::size_t i = 0; i < outer.size(); ++i)
    for (llvm::User* user : outer[i]->users())
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(user)) outer.insert(call->getFunction());
  for (llvm::Function* function : outer)
    if (!function->isDeclaration()) hierarchy::pin_variables(*function);
  // Nor may the optimiser make one call of two, which would join their scopes.
  for (const char* name : {hierarchy::begin_work_items, hierarchy::end_work_items})
    if (llvm::Function* mark = module.getFunction(name)) mark->addFnAttr(llvm::Attribute::NoMerge);
}

void share_variables(llvm::Function& function, const kernel_facts& facts,
                     llvm::TargetMachine& machine) {
  const auto [size, alignment] = hierarchy::bind_private_offsets(function);
  if (facts.is_hierarchical()) {
    hierarchy::sharing{function, machine}.run(facts);
  } else {
    for (const char* name :
         {hierarchy::pin, hierarchy::begin_work_items, hierarchy::end_work_items})
      hierarchy::erase_calls(function, name);
  }
  hierarchy::bind_private_block(function, size, alignment);
}

} // namespace refsycl::compiler
