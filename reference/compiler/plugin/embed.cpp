#include "plugin/embed.hpp"

#include "plugin/cpu_functions.hpp"

#include <sycl/detail/abi/compiler_names.hpp>

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace refsycl::compiler {
namespace {

llvm::GlobalVariable* add_block(llvm::Module& module, const std::string& bytes,
                                const char* section) {
  llvm::Constant* data = llvm::ConstantDataArray::getString(module.getContext(), bytes, false);
  auto* block = new llvm::GlobalVariable{
      module, data->getType(), true, llvm::GlobalValue::PrivateLinkage, data, section};
  block->setSection(section);
  block->setAlignment(llvm::Align{block_alignment});
  llvm::GlobalValue::SanitizerMetadata no_padding;
  no_padding.NoAddress = no_padding.NoHWAddress = true;
  block->setSanitizerMetadata(no_padding);
  return block;
}

std::map<std::string, llvm::GlobalVariable*> find_records(llvm::Module& module) {
  std::map<std::string, llvm::GlobalVariable*> records;
  const llvm::GlobalVariable* annotations = module.getNamedGlobal("llvm.global.annotations");
  if (!annotations) return records;
  for (const llvm::Value* each : annotations->getInitializer()->operand_values()) {
    const auto& entry = *llvm::cast<llvm::ConstantStruct>(each);
    llvm::StringRef text;
    if (llvm::getConstantStringInfo(entry.getOperand(1), text) &&
        text.consume_front(record_annotation))
      records[text.str()] = llvm::cast<llvm::GlobalVariable>(entry.getOperand(0));
  }
  return records;
}

void tie(llvm::GlobalVariable& record, llvm::Constant* block) {
  auto& members = *llvm::cast<llvm::ConstantStruct>(record.getInitializer());
  llvm::SmallVector<llvm::Constant*> values;
  for (llvm::Value* member : members.operand_values())
    values.push_back(llvm::cast<llvm::Constant>(member));
  values[sycl::detail::compiler_names::compiled_position] = block;
  record.setInitializer(llvm::ConstantStruct::get(members.getType(), values));
}

/// Has the runtime told of the variables for as long as the module is loaded.
void add_variable_table(llvm::Module& module, const std::vector<used_variable>& variables) {
  llvm::IRBuilder<> builder{module.getContext()};
  auto* row = llvm::StructType::get(builder.getPtrTy(), builder.getPtrTy(), builder.getInt64Ty(),
                                    builder.getInt64Ty());
  llvm::SmallVector<llvm::Constant*> rows;
  for (const used_variable& each : variables) {
    if (each.name != each.symbol && !module.getNamedGlobal(each.symbol))
      return module.getContext().emitError("the host pass does not see the device_global '" +
                                           llvm::demangle(each.symbol) + "'");
    rows.push_back(
        llvm::ConstantStruct::get(row, builder.CreateGlobalString(each.name, "", 0, &module),
                                  module.getOrInsertGlobal(each.symbol, builder.getInt8Ty()),
                                  builder.getInt64(each.size), builder.getInt64(each.alignment)));
  }
  rows.push_back(llvm::Constant::getNullValue(row));
  auto* type = llvm::ArrayType::get(row, rows.size());
  auto* table = new llvm::GlobalVariable{module,
                                         type,
                                         true,
                                         llvm::GlobalValue::PrivateLinkage,
                                         llvm::ConstantArray::get(type, rows),
                                         "refsycl.variables"};
  const auto caller_of = [&](const char* symbol) {
    auto* caller =
        llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), false),
                               llvm::GlobalValue::InternalLinkage, table->getName(), module);
    builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", caller));
    builder.CreateCall(module.getOrInsertFunction(symbol, builder.getVoidTy(), builder.getPtrTy()),
                       table);
    builder.CreateRetVoid();
    return caller;
  };
  namespace names = sycl::detail::compiler_names;
  llvm::appendToGlobalCtors(module, caller_of(names::register_variables),
                            sycl::detail::registration_priority);
  llvm::appendToGlobalDtors(module, caller_of(names::forget_variables),
                            sycl::detail::registration_priority);
}

struct embedding : llvm::PassInfoMixin<embedding> {
  std::shared_ptr<const device_code> code;

  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) const {
    const auto records = find_records(module);
    for (const auto& [id, bytes] : code->kernels) {
      llvm::GlobalVariable* block = add_block(module, bytes, kernels_section);
      if (const auto record = records.find(id); record != records.end()) {
        block->setComdat(record->second->getComdat()); // The linker keeps one copy of both.
        tie(*record->second, block);
      } else if (!llvm::isDigit(id.front())) {
        block->setName(id);
        block->setLinkage(llvm::GlobalValue::ExternalLinkage);
        block->setVisibility(llvm::GlobalValue::HiddenVisibility);
      }
      lead_to_functions(*block, bytes, code->cpu);
    }
    // Weak, since the first link only shows the driver which units the program has.
    for (const auto& [id, symbol] : code->waiting) {
      auto* block = new llvm::GlobalVariable{module,  llvm::Type::getInt8Ty(module.getContext()),
                                             true,    llvm::GlobalValue::ExternalWeakLinkage,
                                             nullptr, symbol};
      block->setVisibility(llvm::GlobalValue::HiddenVisibility);
      if (const auto record = records.find(id); record != records.end())
        tie(*record->second, block);
    }
    if (!code->variables.empty()) add_variable_table(module, code->variables);
    if (!code->unit.empty())
      llvm::appendToUsed(module, add_block(module, code->unit, units_section));
    return llvm::PreservedAnalyses::none();
  }
};

struct function_embedding : llvm::PassInfoMixin<function_embedding> {
  std::shared_ptr<const device_code> code;

  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) const {
    if (code->cpu.names.empty()) return llvm::PreservedAnalyses::all();
    define_functions(module, code->cpu);
    return llvm::PreservedAnalyses::none();
  }
};

struct name_embedding : llvm::PassInfoMixin<name_embedding> {
  std::string entries;

  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) const {
    llvm::appendToUsed(module, add_block(module, entries, names_section));
    return llvm::PreservedAnalyses::none();
  }
};

template <class Pass>
std::function<void(llvm::PassBuilder&)> at_pipeline_start(const Pass& pass) {
  return [pass](llvm::PassBuilder& builder) {
    builder.registerPipelineStartEPCallback(
        [pass](llvm::ModulePassManager& passes, llvm::OptimizationLevel) {
          passes.addPass(Pass{pass});
        });
  };
}

} // namespace

std::function<void(llvm::PassBuilder&)> embed(device_code code) {
  const auto shared = std::make_shared<const device_code>(std::move(code));
  return [shared](llvm::PassBuilder& builder) {
    at_pipeline_start(embedding{{}, shared})(builder);
    // They have been optimised in their own way.
    builder.registerOptimizerLastEPCallback(
        [shared](llvm::ModulePassManager& passes, llvm::OptimizationLevel,
                 llvm::ThinOrFullLTOPhase) { passes.addPass(function_embedding{{}, shared}); });
  };
}

std::function<void(llvm::PassBuilder&)> embed_names(std::string entries) {
  return at_pipeline_start(name_embedding{{}, std::move(entries)});
}

} // namespace refsycl::compiler
