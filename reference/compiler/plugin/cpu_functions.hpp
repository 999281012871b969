#pragma once

// How the native CPU device's functions join the host's module.

#include "lowering/lowering.hpp"

namespace llvm {
class GlobalVariable;
}

namespace refsycl::compiler {

/// Gives each `cpu_entry` of a block, which holds `bytes`, the distance to its function. That is
/// only declared so far.
void lead_to_functions(llvm::GlobalVariable& block, std::string_view bytes,
                       const cpu_functions& functions);

void define_functions(llvm::Module& module, const cpu_functions& functions);

} // namespace refsycl::compiler
