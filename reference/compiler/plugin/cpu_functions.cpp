#include "plugin/cpu_functions.hpp"

#include <sycl/detail/abi/cpu_kernel.hpp>

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

namespace refsycl::compiler {
namespace {

/// The offsets in a block of the members `cpu_entry::function`.
std::vector<std::size_t> function_members(std::string_view block) {
  using namespace sycl::detail;
  std::vector<std::size_t> offsets;
  for (std::uint64_t i = 0; i < read_object<compiled_kernel>(block).row_count; ++i) {
    const auto row = read_object<code_row>(block, sizeof(compiled_kernel) + i * sizeof(code_row));
    if (row.target.format != code_format::native_cpu) continue;
    for (std::size_t entry = 0; entry < read_object<cpu_kernel>(block, row.code.offset).entry_count;
         ++entry)
      offsets.push_back(row.code.offset + offsetof(cpu_kernel, entries) +
                        entry * sizeof(cpu_entry) + offsetof(cpu_entry, function));
  }
  return offsets;
}

/// The block that leads to a function.
llvm::GlobalVariable* block_of(llvm::User& user) {
  if (auto* block = llvm::dyn_cast<llvm::GlobalVariable>(&user)) return block;
  for (llvm::User* outer : user.users())
    if (llvm::GlobalVariable* block = block_of(*outer)) return block;
  return nullptr;
}

} // namespace

// A distance needs no relocation when the program is loaded, so the block stays read-only.
void lead_to_functions(llvm::GlobalVariable& block, std::string_view bytes,
                       const cpu_functions& functions) {
  llvm::LLVMContext& context = block.getContext();
  llvm::Type* word = llvm::Type::getInt64Ty(context);
  llvm::SmallVector<llvm::Constant*> parts;
  std::size_t done = 0;
  for (const std::size_t offset : function_members(bytes)) {
    auto* function = llvm::Function::Create(
        llvm::FunctionType::get(llvm::Type::getVoidTy(context), false),
        llvm::GlobalValue::ExternalLinkage,
        functions.names.at(read_object<std::uint64_t>(bytes, offset)), block.getParent());
    function->setVisibility(llvm::GlobalValue::HiddenVisibility);
    llvm::Constant* member = llvm::ConstantExpr::getGetElementPtr(
        llvm::Type::getInt8Ty(context), &block, llvm::ConstantInt::get(word, offset));
    parts.push_back(
        llvm::ConstantDataArray::getString(context, bytes.substr(done, offset - done), false));
    parts.push_back(llvm::ConstantExpr::getSub(llvm::ConstantExpr::getPtrToInt(function, word),
                                               llvm::ConstantExpr::getPtrToInt(member, word)));
    done = offset + sizeof(std::int64_t);
  }
  if (parts.empty()) return;
  parts.push_back(llvm::ConstantDataArray::getString(context, bytes.substr(done), false));
  block.replaceInitializer(llvm::ConstantStruct::getAnon(context, parts, true));
}

void define_functions(llvm::Module& module, const cpu_functions& functions) {
  auto definitions = llvm::cantFail(
      llvm::parseBitcodeFile({functions.bitcode, "native CPU code"}, module.getContext()));
  definitions->setTargetTriple(module.getTargetTriple());
  definitions->setDataLayout(module.getDataLayout());
  if (llvm::Linker::linkModules(module, std::move(definitions), llvm::Linker::LinkOnlyNeeded))
    return;
  for (const std::string& name : functions.names)
    if (llvm::Function* function = module.getFunction(name)) {
      function->setLinkage(llvm::GlobalValue::InternalLinkage);
      if (llvm::GlobalVariable* block = block_of(*function))
        function->setComdat(block->getComdat());
    }
}

} // namespace refsycl::compiler
