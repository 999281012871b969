// What device code may not do. The check reads unoptimised IR, which has every implicit call and
// has no discarded statement or constant evaluation, both of which are exempt.

#include "plugin/front_end.hpp"

#include <sycl/aspect.hpp>
#include <sycl/detail/runtime/clause.hpp>

#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace refsycl::compiler {
namespace {

using clang::DiagnosticsEngine;

constexpr std::uint64_t bit(sycl::aspect feature) { return 1ULL << static_cast<int>(feature); }

// @clause{optional-feature-list}
constexpr std::pair<sycl::aspect, const char*> optional_features[] = {
    {sycl::aspect::fp16, "fp16"},
    {sycl::aspect::fp64, "fp64"},
    {sycl::aspect::atomic64, "atomic64"}};

/// How the C++ library gives up, as in `std::array::at`. On a device the work-item does.
bool is_library_failure(llvm::StringRef name) {
  return (name.starts_with("_ZSt") &&
          (name.contains("__throw_") || name.contains("__glibcxx_assert_fail"))) ||
         name == "_ZSt9terminatev" || name == "abort" || name == "__cxa_pure_virtual";
}

/// Clang reaches a run of packed bit-fields as one integer, of any width.
bool may_access_bit_field(const llvm::Instruction& instruction) {
  return instruction.isShift() || instruction.isBitwiseLogicOp() ||
         llvm::isa<llvm::LoadInst, llvm::StoreInst, llvm::TruncInst, llvm::ZExtInst>(instruction);
}

/// What a call of an undefined function shows that the source does.
/// @clause{device-restrictions-reported}
std::string undefined_call(llvm::StringRef name) {
  // @clause{device-no-exceptions}
  if (name == "__cxa_allocate_exception" || name == "__cxa_rethrow") return "throw an exception";
  // @clause{device-no-rtti}
  if (name == "__dynamic_cast") return "use dynamic_cast";
  // @clause{device-no-allocation} @clause{device-placement-new}
  if (name.starts_with("_Znw") || name.starts_with("_Zna") || name == "malloc")
    return "allocate memory";
  if (name.starts_with("_Zdl") || name.starts_with("_Zda") || name == "free") return "free memory";
  return "call '" + llvm::demangle(name) +
         "', which is neither defined in this file nor declared with SYCL_EXTERNAL";
}

class checker final : public restriction_check {
public:
  checker(clang::ASTContext& context, clang::CodeGenerator& generator, bool warns_of_library)
      : context_(context), generator_(generator), library_(library_functions()),
        warns_of_library_(warns_of_library) {}

  function_needs check(llvm::Function& function) override {
    const usage found = visit(function);
    return {found.used | found.declared, found.other_files};
  }

private:
  struct usage {
    std::uint64_t used = 0, declared = 0;
    bool other_files = false, finished = false;
  };

  const clang::FunctionDecl* source_of(const llvm::Function& function) const {
    const auto* found = llvm::dyn_cast_or_null<clang::FunctionDecl>(
        generator_.GetDeclForMangledName(function.getName()));
    return found && found->getDefinition() ? found->getDefinition() : found;
  }

  clang::SourceLocation locate(const llvm::Instruction& instruction) const {
    const clang::FunctionDecl* function = source_of(*instruction.getFunction());
    if (!function) return {};
    const clang::SourceManager& sources = context_.getSourceManager();
    const clang::SourceLocation start = sources.getExpansionLoc(function->getEndLoc());
    const llvm::DebugLoc& place = instruction.getDebugLoc();
    if (!place || place.getLine() == 0 || start.isInvalid()) return function->getLocation();
    const clang::SourceLocation found = sources.translateLineCol(
        sources.getFileID(start), place.getLine(), std::max(place.getCol(), 1U));
    return sources.getPresumedLineNumber(found) == place.getLine() ? found
                                                                   : function->getLocation();
  }

  bool is_users(const llvm::Instruction* instruction) const {
    const clang::FunctionDecl* function = source_of(*instruction->getFunction());
    return function && !context_.getSourceManager().isInSystemHeader(function->getLocation()) &&
           !function->getQualifiedNameAsString().starts_with("sycl::");
  }

  /// Reports a fault at the last place on the way to it that the user wrote.
  /// @clause{device-restrictions-reach} @clause{device-restrictions-reported}
  void forbid(const std::string& deed, clang::SourceLocation exact = {}) {
    auto frame =
        std::find_if(stack_.rbegin(), stack_.rend(), [&](auto* at) { return is_users(at); });
    if (frame == stack_.rend()) frame = stack_.rbegin();
    const clang::SourceLocation where = exact.isValid() ? exact : locate(**frame);
    // One line of a source file often breaks several rules, and the first says enough.
    if (!reported_
             .emplace((*frame)->getFunction(),
                      context_.getSourceManager().getExpansionLineNumber(where))
             .second)
      return;

    report(context_, DiagnosticsEngine::Error, where, "device code cannot " + deed);
    if (frame != stack_.rbegin())
      report(context_, DiagnosticsEngine::Note, locate(*stack_.back()), "it does so here");
    while (++frame != stack_.rend())
      if (is_users(*frame))
        report(context_, DiagnosticsEngine::Note, locate(**frame), "called here");
  }

  usage visit(llvm::Function& function) {
    if (const auto known = functions_.find(&function); known != functions_.end()) {
      // @clause{device-no-recursion}
      if (!known->second.finished)
        forbid("be recursive, as this call of '" + llvm::demangle(function.getName()) + "' is");
      return known->second;
    }
    usage& result = functions_[&function];
    const clang::FunctionDecl* source = source_of(function);
    stack_.push_back(nullptr);
    for (llvm::Instruction& each : llvm::instructions(function)) {
      const bool first = std::exchange(stack_.back(), &each) == nullptr;
      if (first && source && is_users(&each)) inspect_source(source->getBody());
      inspect(each, result);
    }
    stack_.pop_back();
    if (source) apply_attributes(*source, result);
    result.finished = true;
    return result;
  }

  /// @clause{attribute-device-has-warning}
  void apply_attributes(const clang::FunctionDecl& function, usage& result) {
    check_attributes(function);
    const auto listed = find_attribute(function, "device_has");
    if (!listed) return;
    const std::uint64_t promised = (*listed)[1];
    // @clause{attribute-device-has} @clause{attribute-device-has-external}
    result.declared |= promised;
    // @clause{attribute-device-has-unlisted}
    for (const auto& [feature, name] : optional_features)
      if (((result.used | result.declared) & ~promised & bit(feature)) != 0)
        report(context_, DiagnosticsEngine::Warning, function.getLocation(),
               std::string{"this function uses aspect::"} + name +
                   ", which its 'device_has' attribute does not list");
  }

  void inspect(llvm::Instruction& instruction, usage& result) {
    inspect_type(*instruction.getType(), result);
    for (const llvm::Value* operand : instruction.operand_values()) {
      inspect_type(*operand->getType(), result);
      if (const auto* constant = llvm::dyn_cast<llvm::Constant>(operand))
        inspect_constant(*constant);
    }
    if (const auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
      if (!llvm::isa<llvm::Constant>(variable->getArraySize()))
        forbid("have an array of variable length");
    } else if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
      inspect_call(*call, result);
    }
  }

  void inspect_type(const llvm::Type& type, usage& result) {
    const llvm::Type* scalar = type.getScalarType();
    // @clause{optional-feature-use} @clause{device-fundamental-types}
    if (scalar->isDoubleTy()) result.used |= bit(sycl::aspect::fp64);
    if (scalar->isHalfTy()) result.used |= bit(sycl::aspect::fp16);
    if (scalar->getPrimitiveSizeInBits() > 64 &&
        !(scalar->isIntegerTy() && may_access_bit_field(*stack_.back())))
      forbid("use a number that is wider than 64 bits");
  }

  void inspect_constant(const llvm::Constant& constant) {
    if (llvm::isa<llvm::Function, llvm::ConstantData>(constant) || legal_.contains(&constant))
      return;
    if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&constant)) {
      const std::string name = "'" + llvm::demangle(variable->getName()) + "'";
      // @clause{device-static-variables}
      if (variable->isThreadLocal()) return forbid("use the thread-local variable " + name);
      // @clause{address-space-constants} @clause{device-static-variables}
      // @clause{feature-set-full}
      if (!variable->isConstant())
        return forbid("use the static variable " + name +
                      ", which is not both const and initialised with a constant");
      // @clause{device-definitions-in-file}
      if (variable->isDeclaration())
        return forbid("use the variable " + name + ", which this file does not define");
    }
    // @clause{device-polymorphic-objects}
    legal_.insert(&constant);
    for (const llvm::Value* part : constant.operand_values())
      inspect_constant(*llvm::cast<llvm::Constant>(part));
  }

  void inspect_call(llvm::CallBase& call, usage& result) {
    if (call.isInlineAsm()) return forbid("contain assembly");
    auto* callee =
        llvm::dyn_cast<llvm::Function>(call.getCalledOperand()->stripPointerCastsAndAliases());
    // @clause{device-no-indirect-calls}
    if (!callee) return forbid("call a virtual function, or call a function through a pointer");
    const llvm::StringRef name = callee->getName();
    if (warns_of_library_) warn_of_library(*callee);
    if (callee->isIntrinsic() || library_.contains(name.str())) return;
    // @clause{kernel-abort-fails} @clause{device-language-extensions}
    if (is_library_failure(name)) return make_trap(*callee);
    // std::visit has a variadic helper, which never reads its further arguments.
    // @clause{device-no-variadic-calls}
    if (callee->isVarArg() && (callee->isDeclaration() || is_users(&call)))
      return forbid("call the variadic function '" + llvm::demangle(name) + "'");

    if (callee->isDeclaration() && name.contains("__refsycl_")) {
      if (name == "__refsycl_uses_aspect")
        if (const auto* feature = llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(0)))
          result.used |= 1ULL << feature->getZExtValue();
      const llvm::Type* value = call.getType()->isVoidTy() && call.arg_size() > 1
                                    ? call.getArgOperand(1)->getType()
                                    : call.getType();
      // @clause{atomic-ref-eight-bytes} @clause{optional-feature-use}
      if (name.contains("__refsycl_atomic_") && value->getPrimitiveSizeInBits() == 64)
        result.used |= bit(sycl::aspect::atomic64);
      return;
    }
    if (callee->isDeclaration()) {
      const clang::FunctionDecl* source = source_of(*callee);
      // @clause{usm-pointer-queries-host-only} @clause{device-definitions-in-file}
      // @clause{device-no-allocation} @clause{device-no-exceptions} @clause{device-no-rtti}
      if (!source || !source->getMostRecentDecl()->hasAttr<clang::SYCLExternalAttr>())
        return forbid(undefined_call(name));
      result.other_files = true;
    }
    // @clause{device-function-reach} @clause{device-placement-new}
    const usage inner = visit(*callee);
    // @clause{optional-feature-use}
    result.used |= inner.used;
    // @clause{attribute-device-has-function} @clause{attribute-device-has-external}
    result.declared |= inner.declared;
    result.other_files |= inner.other_files;
  }

  /// Warns where the user calls a function of the C library, or one of C++ that leads there.
  /// @clause{portable-warns}
  void warn_of_library(llvm::Function& callee) {
    if (!is_users(stack_.back())) return;
    const clang::FunctionDecl* source = source_of(callee);
    if (source &&
        !context_.getSourceManager().isInSystemHeader(source->getCanonicalDecl()->getLocation()))
      return;
    if (const std::string reached = library_function_of(callee); !reached.empty())
      report_unportable(context_, locate(*stack_.back()),
                        "that a kernel can call '" + reached + "'",
                        sycl::detail::clause{"dialect-library-functions"}.id());
  }

  /// One that the function is or calls, other than through SYCL's own functions. Empty for none.
  std::string library_function_of(llvm::Function& function) {
    if (library_.contains(function.getName().str()))
      return function.getName() == "__assert_fail" ? "assert" : function.getName().str();
    const clang::FunctionDecl* source = source_of(function);
    if (!source || !source->getQualifiedNameAsString().starts_with("std::")) return {};
    if (const auto [known, is_new] = reached_.try_emplace(&function); !is_new) return known->second;
    for (llvm::Instruction& each : llvm::instructions(function))
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(&each); call && call->getCalledFunction())
        if (std::string name = library_function_of(*call->getCalledFunction()); !name.empty())
          return reached_[&function] = name;
    return {};
  }

  static void make_trap(llvm::Function& function) {
    function.deleteBody();
    function.setLinkage(llvm::GlobalValue::InternalLinkage);
    llvm::IRBuilder<> builder{llvm::BasicBlock::Create(function.getContext(), "", &function)};
    builder.CreateIntrinsic(llvm::Intrinsic::trap, {});
    builder.CreateUnreachable();
  }

  /// Finds what leaves no trace in the IR of a device.
  void inspect_source(const clang::Stmt* code) {
    // @clause{device-constant-evaluation}
    if (!code || llvm::isa<clang::ConstantExpr, clang::UnaryExprOrTypeTraitExpr, clang::LambdaExpr,
                           clang::CXXNoexceptExpr>(code))
      return;
    // @clause{device-no-exceptions}
    if (llvm::isa<clang::CXXTryStmt>(code)) forbid("have a try block", code->getBeginLoc());
    // @clause{device-no-rtti}
    if (llvm::isa<clang::CXXTypeidExpr>(code)) forbid("use typeid", code->getBeginLoc());
    if (const auto* read = llvm::dyn_cast<clang::ImplicitCastExpr>(code);
        read && read->getType()->isSpecificBuiltinType(clang::BuiltinType::LongDouble) &&
        !read->isEvaluatable(context_))
      forbid("use long double", code->getBeginLoc());
    if (const auto* value = llvm::dyn_cast<clang::CastExpr>(code);
        value && value->getType()->isIntegerType() && context_.getIntWidth(value->getType()) > 64 &&
        !value->isEvaluatable(context_))
      forbid("use a number that is wider than 64 bits", code->getBeginLoc());

    // @clause{device-constant-evaluation}
    if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(code)) {
      if (choice->isConsteval())
        return inspect_source(choice->isNegatedConsteval() ? choice->getThen() : choice->getElse());
      if (const auto kept = choice->getNondiscardedCase(context_)) return inspect_source(*kept);
    }
    if (const auto* list = llvm::dyn_cast<clang::DeclStmt>(code))
      if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(*list->decl_begin());
          variable && variable->isConstexpr())
        return;
    for (const clang::Stmt* part : code->children()) inspect_source(part);
  }

  clang::ASTContext& context_;
  clang::CodeGenerator& generator_;
  const std::set<std::string> library_;
  const bool warns_of_library_;
  std::map<const llvm::Function*, std::string> reached_;
  std::map<const llvm::Function*, usage> functions_;
  std::set<const llvm::Constant*> legal_;
  std::set<std::pair<const llvm::Function*, unsigned>> reported_;
  std::vector<const llvm::Instruction*> stack_; ///< The calls that lead to the last instruction.
};

} // namespace

std::unique_ptr<restriction_check> make_restriction_check(clang::ASTContext& context,
                                                          clang::CodeGenerator& generator,
                                                          bool warns_of_library) {
  return std::make_unique<checker>(context, generator, warns_of_library);
}

} // namespace refsycl::compiler
