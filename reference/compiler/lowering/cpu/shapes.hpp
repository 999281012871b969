#pragma once

// How each value of a kernel differs from one lane of a vector to the next.

#include "lowering/cpu/flow.hpp"

#include <llvm/IR/Instructions.h>

#include <cstdint>

namespace refsycl::compiler::cpu {

/// A linear value is `first + lane * stride` in each lane that runs, where `first` is one number.
struct shape {
  bool is_linear = false;
  /// If false it is likely to be linear, and the code has to test that before it relies on it.
  bool is_sure = true;
  std::int64_t stride = 0;
  unsigned zeros = 0; ///< So many low bits of `first` are zero.

  bool is_uniform() const { return is_linear && is_sure && stride == 0; }
  friend bool operator==(const shape&, const shape&) = default;
};

/// Why an instruction's result is linear, given that its operands are.
struct derivation {
  enum class test : std::uint8_t {
    none,
    no_carry,   ///< The lanes of the first operand agree above their low `bits`.
    no_wrap,    ///< Likewise, but as signed numbers of that many bits.
    one_factor, ///< The lanes of the dividend all have the same quotient.
    comparison, ///< It is only a guess, and the lanes have to be computed and compared.
  };

  shape result{};
  test needs = test::none;
  unsigned bits = 0;
  /// The operation that gives `first`, if not the instruction's own. Its own may rest on facts that
  /// hold only for the lanes that run, and the first need not be one of those.
  unsigned first_opcode = 0;
};

class shapes {
public:
  /// Also tells `paths` where the lanes part.
  shapes(flow& paths, unsigned lanes);

  shape of(const llvm::Value* value) const;
  derivation derive(const llvm::Instruction& instruction) const;

private:
  derivation derive_phi(const llvm::PHINode& phi) const;
  derivation derive_call(const llvm::CallInst& call) const;
  derivation derive_address(const llvm::GetElementPtrInst& address) const;
  derivation derive_arithmetic(const llvm::Instruction& operation) const;
  derivation derive_bits(const llvm::Instruction& operation) const;
  derivation derive_narrowed(const llvm::Instruction& operation, unsigned bits, bool is_signed,
                             shape result) const;
  derivation guess(llvm::ArrayRef<const llvm::Value*> choices) const;
  unsigned zeros_of(const llvm::Value* value) const;
  std::uint64_t span_of(const shape& value) const;

  const flow& paths_;
  const llvm::DataLayout& layout_;
  const unsigned lanes_;
  llvm::DenseMap<const llvm::Value*, shape> known_;
};

} // namespace refsycl::compiler::cpu
