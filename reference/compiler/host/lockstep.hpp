#pragma once

namespace llvm {
class PassBuilder;
}

namespace refsycl::compiler {

/// Adds a step to the host's pass pipeline which runs neighbouring work-items of a range kernel in
/// lockstep, one in each lane of a vector, if the kernel has loops of its own. LLVM vectorises
/// innermost loops only.
void add_lockstep_pass(llvm::PassBuilder& builder);

} // namespace refsycl::compiler
