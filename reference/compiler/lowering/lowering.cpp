// The kernels of a source file or a program, and what waits for the link.

#include "lowering/passes.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/xxhash.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace refsycl::compiler {
namespace {

constexpr const char* kernel_mark = "refsycl.kernel";

std::optional<kernel> marked_kernel(const llvm::Function& function) {
  const llvm::MDNode* mark = function.getMetadata(kernel_mark);
  if (!mark) return std::nullopt;
  const auto text = [&](unsigned index) {
    return llvm::cast<llvm::MDString>(mark->getOperand(index))->getString();
  };
  return kernel{text(0).str(),
                text(1).str(),
                read_object<kernel_facts>(text(2)),
                {text(3).str(), text(4).str()}};
}

std::string waiting_symbol(std::string_view bitcode, const std::string& id) {
  return "__refsycl_kernel_" + llvm::utohexstr(llvm::xxh3_64bits(llvm::StringRef{bitcode})) + "_" +
         id;
}

/// No function is called through a pointer, so any distinct number serves as its address. Virtual
/// functions and the like thereby stay out of the image.
/// @clause{device-polymorphic-objects}
void forget_function_addresses(llvm::Module& module) {
  std::uint64_t address = 0;
  for (llvm::Function& function : module) {
    auto* number = llvm::ConstantInt::get(llvm::Type::getInt64Ty(module.getContext()), ++address);
    function.replaceUsesWithIf(llvm::ConstantExpr::getIntToPtr(number, function.getType()),
                               [](const llvm::Use& use) {
                                 const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
                                 return !call || !call->isCallee(&use);
                               });
  }
}

void compile(llvm::Module& module, const targets& formats, device_code& result) {
  std::vector<kernel> kernels;
  for (llvm::Function& function : module)
    if (const auto described = marked_kernel(function)) {
      function.setMetadata(kernel_mark, nullptr);
      function.setName(kernels.emplace_back(*described).symbol());
      kernels.back().place = first_source_line(function);
    }
  if (kernels.empty() || formats.empty()) return make_blocks(module, kernels, {}, result);
  prepare_kernels(module, kernels);
  make_blocks(module, kernels, formats, result);
}

std::string bitcode_for_link(const llvm::Module& source, const std::set<std::string>& waiting,
                             const std::set<std::string>& exported) {
  const auto module = llvm::CloneModule(source);
  for (llvm::GlobalObject& object : module->global_objects()) {
    if (object.isDeclaration()) continue;
    auto* function = llvm::dyn_cast<llvm::Function>(&object);
    const auto described = function ? marked_kernel(*function) : std::nullopt;
    const bool kept =
        described ? waiting.contains(described->id) : exported.contains(object.getName().str());
    object.setComdat(nullptr);
    object.setLinkage(kept ? llvm::GlobalValue::WeakODRLinkage
                           : llvm::GlobalValue::InternalLinkage);
  }
  run_passes(*module, *make_spirv_machine(), "globaldce");
  std::string bitcode;
  llvm::raw_string_ostream stream{bitcode};
  llvm::WriteBitcodeToFile(*module, stream);
  return bitcode;
}

} // namespace

std::string kernel::name() const {
  const std::string text = llvm::demangle(entry_point);
  llvm::StringRef type = text;
  type.consume_front("typeinfo name for ");
  return type.str();
}

void mark_kernel(llvm::Function& entry, const std::string& id, const std::string& entry_point,
                 const kernel_facts& facts, const processor& target) {
  llvm::LLVMContext& context = entry.getContext();
  const auto text = [&](const std::string& bytes) { return llvm::MDString::get(context, bytes); };
  entry.setMetadata(kernel_mark,
                    llvm::MDNode::get(context, {text(id), text(entry_point), text(bytes_of(facts)),
                                                text(target.name), text(target.features)}));
}

device_code lower_source(std::unique_ptr<llvm::Module> module, const targets& formats,
                         const std::set<std::string>& waiting,
                         const std::set<std::string>& exported) {
  drop_module_metadata(*module);
  for (llvm::GlobalVariable& list : llvm::make_early_inc_range(module->globals()))
    if (list.getName().starts_with("llvm.")) list.eraseFromParent();
  forget_function_addresses(*module);

  device_code result;
  if (!waiting.empty() || !exported.empty()) {
    const std::string bitcode = bitcode_for_link(*module, waiting, exported);
    result.unit = write_unit({waiting.size(), formats, bitcode});
    for (const std::string& id : waiting) result.waiting[id] = waiting_symbol(bitcode, id);
  }
  for (llvm::Function& function : *module)
    if (const auto described = marked_kernel(function);
        described && waiting.contains(described->id))
      function.setMetadata(kernel_mark, nullptr);
  compile(*module, formats, result);
  return result;
}

// @clause{external-call}
device_code lower_units(std::string_view section) {
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> program;
  targets formats;
  for (const unit& each : read_units(section)) {
    auto parsed = llvm::parseBitcodeFile({each.bitcode, "device code"}, context);
    if (!parsed) throw std::runtime_error{llvm::toString(parsed.takeError())};
    for (llvm::Function& function : **parsed) {
      const auto described = marked_kernel(function);
      if (!described) continue;
      const std::string symbol = waiting_symbol(each.bitcode, described->id);
      function.setName(symbol);
      mark_kernel(function, symbol, described->entry_point, described->facts, described->target);
      // A shared library lends its functions, and has its kernels already.
      if (each.waiting_kernels == 0) function.setMetadata(kernel_mark, nullptr);
    }
    if (each.waiting_kernels != 0)
      for (const code_target& target : each.formats) add_target(formats, target);
    if (program)
      link_modules(*program, std::move(*parsed), false);
    else
      program = std::move(*parsed);
  }
  device_code result;
  if (program) compile(*program, formats, result);
  return result;
}

std::set<std::string> library_functions() {
  llvm::LLVMContext context;
  const auto library = open_bitcode(library_path("common"), context);
  std::set<std::string> names;
  for (const llvm::Function& function : *library)
    if (!function.isDeclaration()) names.insert(function.getName().str());
  return names;
}

} // namespace refsycl::compiler
