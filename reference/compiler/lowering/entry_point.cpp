// A kernel's two arguments: its body, and its local memory.

#include "lowering/passes.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/MDBuilder.h>

namespace refsycl::compiler {
namespace {

/// The widest word of a body that is passed by value. Drivers need not align it any further.
constexpr std::uint64_t widest_word = 8;

std::uint64_t constant_argument(const llvm::CallInst& call, unsigned index) {
  if (const auto* value = llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(index)))
    return value->getZExtValue();
  throw std::runtime_error{"the size of a block of local memory is not a constant"};
}

llvm::Constant* local_block(llvm::Module& module, std::uint64_t bytes, std::uint64_t alignment) {
  llvm::LLVMContext& context = module.getContext();
  auto* type =
      llvm::ArrayType::get(llvm::Type::getInt8Ty(context), std::max<std::uint64_t>(bytes, 1));
  auto* block = new llvm::GlobalVariable{module,
                                         type,
                                         false,
                                         llvm::GlobalValue::InternalLinkage,
                                         llvm::UndefValue::get(type),
                                         "local",
                                         nullptr,
                                         llvm::GlobalValue::NotThreadLocal,
                                         space::local};
  block->setAlignment(llvm::Align{alignment});
  return llvm::ConstantExpr::getAddrSpaceCast(block,
                                              llvm::PointerType::get(context, space::generic));
}

/// Gives each captured pointer a scope. An access that is derived from captured pointers alone is
/// in their scopes, and aliases no access in the others.
void separate(llvm::Function& function,
              const std::map<const llvm::Value*, std::int64_t>& captured) {
  llvm::LLVMContext& context = function.getContext();
  llvm::MDBuilder builder{context};
  llvm::MDNode* domain = builder.createAnonymousAliasScopeDomain();
  std::map<std::int64_t, llvm::MDNode*> scopes;
  for (const auto& [pointer, offset] : captured) scopes[offset] = nullptr;
  for (auto& [offset, scope] : scopes) scope = builder.createAnonymousAliasScope(domain);

  for (llvm::Instruction& access : llvm::instructions(function)) {
    const llvm::Value* address = llvm::getLoadStorePointerOperand(&access);
    if (!address) continue;
    llvm::SmallVector<const llvm::Value*> origins;
    llvm::getUnderlyingObjects(address, origins, nullptr, 0);
    if (!llvm::all_of(origins, [&](auto* origin) { return captured.contains(origin); })) continue;

    llvm::SmallVector<llvm::Metadata*> own, others;
    for (const auto& scope : scopes) {
      const bool used =
          llvm::any_of(origins, [&](auto* origin) { return captured.at(origin) == scope.first; });
      (used ? own : others).push_back(scope.second);
    }
    for (const auto& [kind, list] : {std::pair{llvm::LLVMContext::MD_alias_scope, own},
                                     {llvm::LLVMContext::MD_noalias, others}})
      access.setMetadata(kind, llvm::MDNode::concatenate(access.getMetadata(kind),
                                                         llvm::MDNode::get(context, list)));
  }
}

} // namespace

void make_entry_point(llvm::Function& entry, const kernel& described) {
  llvm::LLVMContext& context = entry.getContext();
  llvm::IRBuilder<> builder{context};
  const kernel_facts& facts = described.facts;
  const bool by_value = facts.body_size <= sycl::detail::largest_body_by_value;

  auto* type =
      llvm::FunctionType::get(builder.getVoidTy(),
                              {builder.getPtrTy(by_value ? space::private_ : space::global),
                               builder.getPtrTy(space::local)},
                              false);
  auto* function = llvm::Function::Create(type, llvm::GlobalValue::ExternalLinkage,
                                          described.symbol(), entry.getParent());
  function->setCallingConv(llvm::CallingConv::SPIR_KERNEL);
  function->setConvergent();
  function->setDoesNotThrow();

  llvm::Argument* body = function->getArg(0);
  const std::uint64_t word = std::min(facts.body_alignment, widest_word);
  body->addAttr(llvm::Attribute::getWithAlignment(context, llvm::Align{word}));
  if (by_value) {
    auto* words = llvm::ArrayType::get(builder.getIntNTy(word * 8), facts.body_size / word);
    body->addAttr(llvm::Attribute::getWithByValType(context, llvm::StructType::get(words)));
  } else {
    body->addAttr(llvm::Attribute::NoAlias);
  }

  builder.SetInsertPoint(llvm::BasicBlock::Create(context, "", function));
  builder.CreateCall(&entry, builder.CreateAddrSpaceCast(body, builder.getPtrTy(space::generic)))
      ->setCallingConv(entry.getCallingConv());
  builder.CreateRetVoid();
}

void bind_local_memory(llvm::Function& function) {
  llvm::Module& module = *function.getParent();
  for (llvm::CallInst* call : calls_to(function, "__refsycl_local_memory"))
    replace(*call,
            llvm::IRBuilder<>{call}.CreateAddrSpaceCast(function.getArg(1), call->getType()));
  for (llvm::CallInst* call : calls_to(function, "__refsycl_static_local_memory"))
    replace(*call, local_block(module, constant_argument(*call, 0), constant_argument(*call, 1)));

  llvm::AllocaInst* state = nullptr;
  for (llvm::CallInst* call : calls_to(function, "__refsycl_work_item_state")) {
    llvm::IRBuilder<> builder{call};
    if (!state) state = temporary(*call, llvm::ArrayType::get(builder.getInt64Ty(), 3));
    replace(*call, builder.CreateAddrSpaceCast(state, call->getType()));
  }

  const auto requests = calls_to(function, "__refsycl_scratch_local_memory");
  if (requests.empty()) return;
  std::uint64_t largest = 0;
  for (const llvm::CallInst* call : requests)
    largest = std::max(largest, constant_argument(*call, 0));
  llvm::Constant* scratch = local_block(module, largest, 16);
  for (llvm::CallInst* call : requests) replace(*call, scratch);
}

void describe_arguments(llvm::Function& function, const kernel_facts& facts) {
  const llvm::DataLayout& layout = function.getDataLayout();
  const llvm::Argument* body = function.getArg(0);
  std::map<const llvm::Value*, std::int64_t> restricted;

  for (llvm::LoadInst* load : all<llvm::LoadInst>(function)) {
    if (llvm::getUnderlyingObject(load->getPointerOperand(), 0) != body) continue;
    load->setAlignment(std::min(load->getAlign(), llvm::Align{widest_word}));
    if (!load->getType()->isPointerTy()) continue;

    // A pointer that comes from the host points into global memory.
    llvm::IRBuilder<> builder{load};
    llvm::LoadInst* pointer = builder.CreateAlignedLoad(
        builder.getPtrTy(space::global), load->getPointerOperand(), load->getAlign());
    pointer->setMetadata(llvm::LLVMContext::MD_invariant_load,
                         llvm::MDNode::get(function.getContext(), {}));
    replace(*load, builder.CreateAddrSpaceCast(pointer, load->getType()));

    llvm::APInt offset{64, 0};
    if (pointer->getPointerOperand()->stripAndAccumulateConstantOffsets(layout, offset, true) ==
            body &&
        offset.ult(facts.restricted_bytes))
      restricted[pointer] = offset.getSExtValue();
  }
  if (restricted.size() > 1) separate(function, restricted);
}

} // namespace refsycl::compiler
