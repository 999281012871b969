#pragma once

// The calls by which a kernel asks where it is, between the binding of its work-item queries and
// the making of its loops.

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <array>

namespace refsycl::compiler::cpu {

/// The arguments of a `cpu_function`.
enum parameter : std::uint8_t { body_parameter, work_parameter, local_parameter, frames_parameter };

enum class position : std::uint8_t {
  lane,   ///< In its vector.
  vector, ///< In its work-group.
  column, ///< Of the vector in its row.
  group,  ///< Among the work-groups of a `cpu_work`.
  y,
  z,
  frame, ///< A pointer to the vector's frame.
};

inline constexpr std::array position_names{
    "refsycl.at.lane", "refsycl.at.vector", "refsycl.at.column", "refsycl.at.group",
    "refsycl.at.y",    "refsycl.at.z",      "refsycl.at.frame"};

inline bool calls(const llvm::Value& value, llvm::StringRef prefix) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
  return call && call->getCalledOperand()->getName().starts_with(prefix);
}

inline bool is_position(const llvm::Value& value) { return calls(value, "refsycl.at."); }
inline bool is_position(const llvm::Value& value, position wanted) {
  return calls(value, position_names.at(static_cast<std::size_t>(wanted)));
}
inline bool is_shuffle(const llvm::Value& value) { return calls(value, "__refsycl_shuffle_32"); }
inline bool is_ballot(const llvm::Value& value) { return calls(value, "__refsycl_ballot"); }
inline bool is_barrier(const llvm::Value& value) {
  return calls(value, "__refsycl_work_group_barrier");
}

/// All but `frame` are integers of 32 bits, below `limit`.
inline llvm::CallInst* ask(llvm::IRBuilder<>& builder, position wanted, unsigned limit = 0) {
  llvm::Type* type = builder.getInt32Ty();
  if (wanted == position::frame) type = builder.getPtrTy();
  llvm::FunctionCallee callee = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      position_names.at(static_cast<std::size_t>(wanted)), type);
  auto& function = *llvm::cast<llvm::Function>(callee.getCallee());
  function.setDoesNotAccessMemory();
  function.setDoesNotThrow();
  function.setWillReturn();
  function.setSpeculatable();
  llvm::CallInst* call = builder.CreateCall(callee);
  call->addRetAttr(llvm::Attribute::NoUndef);
  if (limit != 0) call->addRangeRetAttr({llvm::APInt{32, 0}, llvm::APInt{32, limit}});
  return call;
}

} // namespace refsycl::compiler::cpu
