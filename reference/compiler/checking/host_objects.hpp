#pragma once

namespace llvm {
class PassBuilder;
}

namespace refsycl::compiler {

/// Adds a last step to the host's pass pipeline, after which the code tells the checking mode of
/// its variables: where each one lies whose address may reach the runtime, and when it lives. The
/// hooks are in the checker's object_hooks.cpp.
void add_host_objects_pass(llvm::PassBuilder& builder);

} // namespace refsycl::compiler
