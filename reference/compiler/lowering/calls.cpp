// Calls of the functions that are not inlined. Such a function takes and gives only numbers, so
// that no back end has a pointer's type to guess or its address space to renumber. What it needs
// from the kernel comes in further arguments.

#include "lowering/passes.hpp"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace refsycl::compiler {
namespace {

llvm::Type* as_number(llvm::Type* type) {
  return type->isPointerTy() ? llvm::Type::getInt64Ty(type->getContext()) : type;
}

llvm::Value* to_number(llvm::IRBuilder<>& builder, llvm::Value* value) {
  return builder.CreateBitOrPointerCast(value, as_number(value->getType()));
}

/// An intrinsic that gives an address, which the caller asks for on the function's behalf.
struct inherited_address {
  llvm::Function* intrinsic;
  unsigned address_space;
};

class number_signature {
public:
  explicit number_signature(llvm::Function& old)
      : old_(old), builder_(old.getContext()), fails_(!calls_to(old, give_up).empty()) {
    for (const auto& [name, address_space] : {std::pair{"__refsycl_local_memory", space::local},
                                              {"__refsycl_work_item_state", space::generic}})
      if (!calls_to(old, name).empty())
        inherited_.push_back({old.getParent()->getFunction(name), address_space});
  }

  void run() {
    llvm::SmallVector<llvm::Type*> parameters;
    for (const llvm::Argument& each : old_.args()) parameters.push_back(as_number(each.getType()));
    parameters.append(inherited_.size() + (fails_ ? 1 : 0), builder_.getInt64Ty());
    fresh_ = llvm::Function::Create(
        llvm::FunctionType::get(as_number(old_.getReturnType()), parameters, false),
        llvm::GlobalValue::InternalLinkage, "called" + old_.getName(), old_.getParent());
    fresh_->setCallingConv(llvm::CallingConv::SPIR_FUNC);
    fresh_->addFnAttrs({old_.getContext(), old_.getAttributes().getFnAttrs()});
    // It now reads and writes through numbers, and returns when it fails.
    for (const auto kind : {llvm::Attribute::Memory, llvm::Attribute::NoReturn,
                            llvm::Attribute::AllocSize, llvm::Attribute::Speculatable})
      fresh_->removeFnAttr(kind);
    fresh_->setSubprogram(old_.getSubprogram());
    fresh_->splice(fresh_->begin(), &old_);

    bind_arguments();
    rewrite_exits();
    for (llvm::User* call : llvm::to_vector(old_.users()))
      rewrite_call(*llvm::cast<llvm::CallInst>(call));
    old_.eraseFromParent();
  }

private:
  // @clause{device-calls}
  void bind_arguments() {
    llvm::Argument* next = fresh_->arg_begin();
    builder_.SetInsertPoint(fresh_->front().getFirstNonPHIOrDbgOrAlloca());
    for (llvm::Argument& each : old_.args()) {
      llvm::Value* value = builder_.CreateBitOrPointerCast(next++, each.getType());
      if (llvm::Type* type = each.getParamByValType()) {
        llvm::AllocaInst* copy = temporary(*builder_.GetInsertPoint(), type);
        copy->setAlignment(std::max(copy->getAlign(), each.getParamAlign().valueOrOne()));
        builder_.CreateMemCpy(copy, copy->getAlign(), value, each.getParamAlign(),
                              old_.getDataLayout().getTypeAllocSize(type));
        value = builder_.CreateAddrSpaceCast(copy, each.getType());
      }
      each.replaceAllUsesWith(value);
    }
    for (const auto& [intrinsic, address_space] : inherited_) {
      for (llvm::CallInst* call : calls_to(*fresh_, intrinsic->getName())) {
        builder_.SetInsertPoint(call);
        replace(*call, builder_.CreateAddrSpaceCast(
                           builder_.CreateIntToPtr(next, builder_.getPtrTy(address_space)),
                           call->getType()));
      }
      ++next;
    }
  }

  /// A function that fails sets the byte that its last argument points to, and returns.
  void rewrite_exits() {
    for (llvm::ReturnInst* exit : all<llvm::ReturnInst>(*fresh_)) {
      builder_.SetInsertPoint(exit);
      if (llvm::Value* result = exit->getReturnValue())
        exit->setOperand(0, to_number(builder_, result));
    }
    for (llvm::CallInst* call : calls_to(*fresh_, give_up)) {
      builder_.SetInsertPoint(call);
      builder_.CreateStore(builder_.getInt8(1),
                           builder_.CreateIntToPtr(fresh_->arg_end() - 1, builder_.getPtrTy()));
      return_from(*call);
    }
  }

  // @clause{device-calls}
  void rewrite_call(llvm::CallInst& old) {
    builder_.SetInsertPoint(&old);
    llvm::SmallVector<llvm::Value*> arguments;
    for (llvm::Value* each : old.args()) arguments.push_back(to_number(builder_, each));
    for (const auto& [intrinsic, address_space] : inherited_) {
      llvm::CallInst* address = builder_.CreateCall(intrinsic);
      address->setCallingConv(intrinsic->getCallingConv());
      arguments.push_back(to_number(
          builder_, builder_.CreateAddrSpaceCast(address, builder_.getPtrTy(address_space))));
    }
    llvm::AllocaInst* failed = fails_ ? temporary(old, builder_.getInt8Ty()) : nullptr;
    if (failed) {
      // @clause{kernel-failure-contained}
      builder_.CreateStore(builder_.getInt8(0), failed);
      // @clause{kernel-failure-contained}
      arguments.push_back(to_number(builder_, failed));
    }
    llvm::CallInst* call = builder_.CreateCall(fresh_, arguments);
    call->setCallingConv(fresh_->getCallingConv());
    llvm::Value* result = builder_.CreateBitOrPointerCast(call, old.getType());
    if (failed) {
      llvm::Value* has_failed =
          builder_.CreateIsNotNull(builder_.CreateLoad(builder_.getInt8Ty(), failed));
      // @clause{kernel-failure-contained}
      give_up_before(*llvm::SplitBlockAndInsertIfThen(has_failed, old.getIterator(), true));
    }
    replace(old, result);
  }

  llvm::Function& old_;
  llvm::Function* fresh_ = nullptr;
  llvm::IRBuilder<> builder_;
  std::vector<inherited_address> inherited_;
  bool fails_;
};

} // namespace

void pass_only_numbers(llvm::Function& function) { number_signature{function}.run(); }

} // namespace refsycl::compiler
