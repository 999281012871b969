#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

namespace refsycl::compiler {

/// The array that an address computation subscripts, or turns into a pointer. Null if there is
/// none, or if its type may understate its length, as that of a flexible member does.
llvm::ArrayType* array_entered_by(const llvm::GetElementPtrInst& step);

/// Whether that array is one of several members of a class.
bool enters_member(const llvm::GetElementPtrInst& step);

/// The aggregate of static storage duration that a constant points into, if this file defines it.
const llvm::GlobalVariable* table_under(const llvm::Value& pointer);

/// Where in the device functions a pointer may have come from an array. It is followed through
/// arithmetic, local variables, arguments and results, but not through other memory.
class bounded_pointers {
public:
  explicit bounded_pointers(llvm::Module& module);

  bool has(const llvm::Value& pointer) const {
    return pointers_.contains(&pointer) || table_under(pointer);
  }
  bool may_be_held_by(const llvm::Value& variable) const { return variables_.contains(&variable); }
  bool may_be_returned_by(const llvm::Function& function) const {
    return functions_.contains(&function);
  }

private:
  void add(const llvm::Value& pointer);
  void follow(const llvm::Use& use);

  llvm::DenseSet<const llvm::Value*> pointers_, variables_, functions_;
  std::vector<const llvm::Value*> open_;
};

} // namespace refsycl::compiler
