#pragma once

// A kernel has one text of PTX, which is in the form that NVIDIA's OpenCL takes. CUDA's differs in
// a few lines. The compiler changes those for ptxas, and the runtime for the driver.

#include <sycl/detail/abi/compiled_kernel.hpp>

#include <string>
#include <string_view>

namespace sycl::detail {

/// The declaration of the parameter for local memory, with the comma before it.
inline std::string_view local_declaration(std::string_view ptx) {
  const std::size_t type = ptx.find(".ptr .shared");
  if (type == std::string_view::npos) return {};
  const std::size_t start = ptx.rfind(',', type);
  return ptx.substr(start, ptx.find('\n', type) - start);
}

/// The operand by which that parameter is loaded.
inline std::string local_operand(std::string_view ptx) {
  const std::string_view declaration = local_declaration(ptx);
  return '[' + std::string{declaration.substr(declaration.rfind(' ') + 1)} + ']';
}

inline bool uses_local_argument(std::string_view ptx) {
  return ptx.find(local_operand(ptx)) != std::string_view::npos;
}

/// Local memory becomes an array whose size the launch gives, and the body the only parameter.
/// The kernel keeps to the registers that its largest work-group allows.
inline std::string bounded_cuda_form(std::string_view ptx) {
  std::string text{ptx};
  const auto erase = [&](std::string_view part) {
    if (const std::size_t start = text.find(part); start != std::string::npos)
      text.erase(start, part.size());
  };
  erase(", texmode_independent");
  erase(local_declaration(ptx));
  // The driver crashes on a declaration of vprintf that is not marked so.
  if (const std::size_t name = text.find(") vprintf\n"); name != std::string::npos)
    text.insert(text.rfind('\n', name) + 1, ".extern ");
  if (const std::size_t entry = text.find("\n.entry "); entry != std::string::npos)
    text.insert(entry + 1, ".visible ");
  if (!uses_local_argument(ptx)) return text;

  constexpr std::string_view load = "ld.param";
  const std::string operand = local_operand(ptx);
  for (std::size_t at = 0; (at = text.find(operand, at)) != std::string::npos;) {
    text.replace(at, operand.size(), "refsycl_local");
    at = text.rfind(load, at);
    text.replace(at, load.size(), "mov");
  }
  return text.insert(text.find('\n', text.find(".address_size")) + 1,
                     ".extern .shared .align " + std::to_string(local_memory_alignment) +
                         " .b8 refsycl_local[];\n");
}

/// The same, with as many registers as suit the kernel, unless it requires a work-group size.
inline std::string cuda_form(std::string_view ptx, const kernel_traits& traits) {
  std::string text = bounded_cuda_form(ptx);
  if (const std::size_t bound = text.find("\n.maxntid");
      bound != std::string::npos && traits.required_work_group_size[0] == 0)
    text.erase(bound, text.find('\n', bound + 1) - bound);
  return text;
}

} // namespace sycl::detail
