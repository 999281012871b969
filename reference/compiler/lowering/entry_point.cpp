// A kernel's two arguments: its body, and its local memory.

#include "lowering/passes.hpp"

#include <llvm/Analysis/CaptureTracking.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/MDBuilder.h>

namespace refsycl::compiler {
namespace {

/// The widest word of a body that is passed by value. Drivers need not align it any further.
constexpr std::uint64_t widest_word = 8;

std::uint64_t constant_argument(const llvm::CallInst& call, unsigned index) {
  if (const auto* value = llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(index)))
    return value->getZExtValue();
  refuse(call, "the size of a block of local memory is not a constant");
}

/// Gives each captured pointer a scope. An access that is derived from captured pointers alone is
/// in their scopes, and aliases no access in the others.
/// @clause{restrict-no-reload} @clause{restrict-same-results} @clause{restrict-shared-reads}
/// @clause{restrict-separate-parts}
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
    // @clause{restrict-same-results}
    if (!llvm::all_of(origins, [&](auto* origin) { return captured.contains(origin); })) continue;

    llvm::SmallVector<llvm::Metadata*> own, others;
    // @clause{restrict-derived-pointers}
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

/// The size of the first argument: the body, and the address of the failure flag if there is one.
std::uint64_t argument_size(const kernel_facts& facts) {
  return facts.traits.can_fail != 0 ? sycl::detail::failure_flag_offset(facts.body_size) + 8
                                    : facts.body_size;
}

// @clause{kernel-argument-any-size}
bool is_by_value(const kernel_facts& facts) {
  return argument_size(facts) <= sycl::detail::largest_body_by_value;
}

/// Gives the first argument its size and alignment, and lets no access to it claim more.
void declare_body(llvm::Function& function, const kernel_facts& facts) {
  llvm::LLVMContext& context = function.getContext();
  llvm::Argument* body = function.getArg(0);
  const std::uint64_t word =
      facts.traits.can_fail != 0 ? widest_word : std::min(facts.body_alignment, widest_word);
  body->addAttr(llvm::Attribute::getWithAlignment(context, llvm::Align{word}));
  if (is_by_value(facts)) {
    auto* words =
        llvm::ArrayType::get(llvm::Type::getIntNTy(context, word * 8), argument_size(facts) / word);
    body->addAttr(llvm::Attribute::getWithByValType(context, llvm::StructType::get(words)));
  } else {
    body->addAttr(llvm::Attribute::NoAlias);
  }

  for (llvm::Instruction& each : llvm::instructions(function)) {
    const auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&each);
    const llvm::Value* source =
        copy ? copy->getRawSource() : llvm::getLoadStorePointerOperand(&each);
    llvm::SmallVector<const llvm::Value*> origins;
    if (source) llvm::getUnderlyingObjects(source, origins, nullptr, 0);
    if (llvm::is_contained(origins, body)) limit_alignment(each, llvm::Align{word});
  }
}

/// A body whose address is seen, or is passed on, must really have the alignment of its type.
/// @clause{kernel-argument-any-size} @clause{device-alignment}
void copy_overaligned_body(llvm::Function& function, const kernel_facts& facts) {
  llvm::Argument* body = function.getArg(0);
  if (facts.body_alignment <= widest_word || !llvm::PointerMayBeCaptured(body, true)) return;
  llvm::IRBuilder<> builder{&*function.front().getFirstNonPHIOrDbgOrAlloca()};
  llvm::AllocaInst* copy = temporary(*builder.GetInsertPoint(),
                                     llvm::ArrayType::get(builder.getInt8Ty(), facts.body_size));
  copy->setAlignment(llvm::Align{facts.body_alignment});
  // Until address spaces are inferred, all uses go through a generic pointer.
  const auto casts = llvm::to_vector(body->users());
  builder.CreateMemCpy(copy, copy->getAlign(), body, llvm::Align{widest_word}, facts.body_size);
  llvm::Value* generic = builder.CreateAddrSpaceCast(copy, builder.getPtrTy(space::generic));
  for (llvm::User* cast : casts) replace(*llvm::cast<llvm::Instruction>(cast), generic);
}

} // namespace

// @clause{opencl-no-qualifiers}
void make_entry_point(llvm::Function& entry, const kernel_facts& facts) {
  llvm::IRBuilder<> builder{entry.getContext()};
  // @clause{opencl-memory-regions}
  auto* type = llvm::FunctionType::get(
      builder.getVoidTy(),
      {builder.getPtrTy(is_by_value(facts) ? space::private_ : space::global),
       builder.getPtrTy(space::local)},
      false);
  auto* function =
      llvm::Function::Create(type, llvm::GlobalValue::ExternalLinkage, "", entry.getParent());
  function->takeName(&entry);
  function->setCallingConv(llvm::CallingConv::SPIR_KERNEL);
  function->setConvergent();
  function->setDoesNotThrow();
  declare_body(*function, facts);

  builder.SetInsertPoint(llvm::BasicBlock::Create(entry.getContext(), "", function));
  if (const llvm::DISubprogram* source = entry.getSubprogram()) { // For debuggers.
    function->setSubprogram(llvm::MDNode::replaceWithDistinct(source->clone()));
    builder.SetCurrentDebugLocation(
        llvm::DILocation::get(entry.getContext(), source->getLine(), 0, function->getSubprogram()));
  }
  // @clause{address-space-not-in-type}
  llvm::Value* body = builder.CreateAddrSpaceCast(function->getArg(0), entry.getArg(0)->getType());
  builder.CreateCall(&entry, body)->setCallingConv(entry.getCallingConv());
  builder.CreateRetVoid();
}

void drop_failure_flag(llvm::Function& function, kernel_facts& facts) {
  kernel_facts without = facts;
  without.traits.can_fail = 0;
  if (facts.traits.can_fail == 0 || is_by_value(without) != is_by_value(facts)) return;
  facts.traits.can_fail = 0;
  declare_body(function, facts);
}

// @clause{model-generic-space}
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

void bind_local_memory(llvm::Function& function) {
  llvm::Module& module = *function.getParent();
  // @clause{address-space-any-pointer} @clause{address-space-chosen-at-run-time}
  // @clause{model-local-memory} @clause{model-accessor-pointers} @clause{deduction-sources}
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
  copy_overaligned_body(function, facts);
  declare_body(function, facts);

  for (llvm::LoadInst* load : all<llvm::LoadInst>(function)) {
    if (!load->getType()->isPointerTy() ||
        llvm::getUnderlyingObject(load->getPointerOperand(), 0) != body)
      continue;

    // A pointer that comes from the host points into global memory.
    llvm::IRBuilder<> builder{load};
    // @clause{model-usm-arguments} @clause{model-accessor-pointers} @clause{model-global-memory}
    // @clause{deduction-sources} @clause{device-shared-pointers}
    llvm::LoadInst* pointer = builder.CreateAlignedLoad(
        builder.getPtrTy(space::global), load->getPointerOperand(), load->getAlign());
    pointer->setMetadata(llvm::LLVMContext::MD_invariant_load,
                         llvm::MDNode::get(function.getContext(), {}));
    // @clause{address-space-any-pointer} @clause{address-space-chosen-at-run-time}
    // @clause{deduction-generic} @clause{deduction-always-generic} @clause{restrict-no-reload}
    replace(*load, builder.CreateAddrSpaceCast(pointer, load->getType()));

    llvm::APInt offset{64, 0};
    // @clause{consistency-sequenced-before} @clause{restrict-no-reload}
    if (pointer->getPointerOperand()->stripAndAccumulateConstantOffsets(layout, offset, true) ==
            body &&
        offset.ult(facts.restricted_bytes))
      restricted[pointer] = offset.getSExtValue();
  }
  // @clause{restrict-no-reload}
  if (restricted.size() > 1) separate(function, restricted);
}

} // namespace refsycl::compiler
