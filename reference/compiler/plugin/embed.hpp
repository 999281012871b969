#pragma once

#include "lowering/lowering.hpp"

#include <functional>

namespace llvm {
class PassBuilder;
}

namespace refsycl::compiler {

/// The annotation of a kernel's record is this, then the kernel's id.
inline constexpr std::string_view record_annotation = "refsycl.record.";

/// Gives a step for the host's pass pipeline, which puts device code into the host's module. A
/// kernel whose record is in the module is tied to it; any other is defined under its id.
std::function<void(llvm::PassBuilder&)> embed(device_code code);

/// The same for the file's part of `names_section`.
std::function<void(llvm::PassBuilder&)> embed_names(std::string entries);

} // namespace refsycl::compiler
