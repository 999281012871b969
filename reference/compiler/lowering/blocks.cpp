// From optimised kernels to their tables of code, with a row for each target.

#include "lowering/passes.hpp"
#include "lowering/spirv_needs.hpp"

#include <llvm/Transforms/Utils/Cloning.h>

namespace refsycl::compiler {
namespace {

/// Adds the aspects that the code turns out to need, as those of another file's functions do.
code_image describe_spirv(std::string bytes, kernel& described) {
  const spirv_needs needs = needs_of_spirv(bytes);
  on_behalf_of(described, [&] {
    if (!needs.extension.empty())
      throw std::runtime_error{"it needs " + std::string{needs.extension} +
                               ", for which no device is asked"};
  });
  described.facts.traits.required_aspects |= needs.aspects;
  return {{code_format::spirv, needs.version}, needs.features, std::move(bytes)};
}

struct outcome {
  std::vector<code_image> images;
  /// Why a target has none, and what is lost with it.
  std::vector<std::pair<std::string, const char*>> failures;
};

class block_maker {
public:
  block_maker(const llvm::Module& module, std::vector<kernel> kernels, device_code& result)
      : module_(module), kernels_(std::move(kernels)), outcomes_(kernels_.size()), result_(result) {
  }

  void add(const code_target& target) {
    if (target.format == code_format::cubin) return add_machine_code(target.architecture);
    if (target.format == code_format::native_cpu) {
      const auto all_rows = make_native_cpu(*llvm::CloneModule(module_), kernels_, result_.cpu);
      for (auto [each, rows] : llvm::zip_equal(outcomes_, all_rows))
        llvm::append_range(each.images, rows);
      return;
    }
    try {
      add_together(target, *llvm::CloneModule(module_), 0, kernels_.size());
    } catch (const std::runtime_error&) {
      // @clause{cuda-default-target-fails}
      if (llvm::none_of(kernels_, [](auto& each) { return each.facts.has_default_targets; })) throw;
      for (std::size_t index = 0; index < kernels_.size(); ++index) add_alone(target, index);
    }
  }

  void finish() {
    for (auto [each, made] : llvm::zip_equal(kernels_, outcomes_)) {
      // @clause{cuda-default-target-fails}
      for (const auto& [reason, loss] : made.failures) {
        if (made.images.empty()) throw std::runtime_error{reason};
        result_.warnings.push_back(reason + "; " + loss);
      }
      result_.kernels[each.id] =
          write_kernel(each.entry_point, each.facts.traits, made.images, each.variables);
    }
  }

private:
  /// For SPIR-V or PTX. `own` has these kernels and no others, and is used up.
  void add_together(const code_target& target, llvm::Module& own, std::size_t first,
                    std::size_t count) {
    const std::vector<kernel> some{kernels_.data() + first, kernels_.data() + first + count};
    const bool is_spirv = target.format == code_format::spirv;
    auto codes = is_spirv ? make_spirv(own, some) : make_ptx(own, some, target.architecture);
    std::vector<code_image> images;
    images.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
      images.push_back(is_spirv ? describe_spirv(std::move(codes[i]), kernels_[first + i])
                                : code_image{target, 0, codes[i] + '\0'});
    for (std::size_t i = 0; i < count; ++i)
      outcomes_[first + i].images.push_back(std::move(images[i]));
  }

  void add_alone(const code_target& target, std::size_t index) {
    try {
      add_together(target, *extract(module_, kernels_[index]), index, 1);
    } catch (const std::runtime_error& failure) {
      if (!kernels_[index].facts.has_default_targets) throw;
      outcomes_[index].failures.emplace_back(failure.what(),
                                             target.format == code_format::spirv
                                                 ? "so it has no SPIR-V, for OpenCL and Level Zero"
                                                 : "so it has no PTX, for NVIDIA's GPUs");
    }
  }

  // @clause{cuda-machine-code}
  void add_machine_code(std::uint32_t architecture) {
    const auto ptxas = find_ptxas();
    if (!ptxas) return;
    for (auto [each, made] : llvm::zip_equal(kernels_, outcomes_)) {
      const auto ptx = std::ranges::find(made.images, code_target{code_format::ptx, architecture},
                                         &code_image::target);
      if (ptx == made.images.end()) continue;
      try {
        on_behalf_of(each, [&] {
          made.images.push_back(
              {{code_format::cubin, architecture}, 0, assemble(*ptxas, each, *ptx)});
        });
      } catch (const std::runtime_error& failure) {
        made.failures.emplace_back(failure.what(), "so the driver will compile its PTX");
      }
    }
  }

  const llvm::Module& module_;
  std::vector<kernel> kernels_;
  std::vector<outcome> outcomes_;
  device_code& result_;
};

} // namespace

void make_blocks(const llvm::Module& module, std::vector<kernel> kernels, const targets& formats,
                 device_code& result) {
  block_maker maker{module, std::move(kernels), result};
  for (const code_target& target : formats) maker.add(target);
  maker.finish();
}

} // namespace refsycl::compiler
