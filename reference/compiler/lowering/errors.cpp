// Which kernel and which line of the source a failure of lowering is about.

#include "lowering/passes.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/Path.h>

namespace refsycl::compiler {
namespace {

struct refusal : std::runtime_error {
  refusal(const std::string& reason, std::string line)
      : runtime_error(reason), place(std::move(line)) {}
  std::string place;
};

std::string path_of(const llvm::DILocation& place) {
  llvm::SmallString<128> path;
  if (llvm::sys::path::is_relative(place.getFilename())) path = place.getDirectory();
  llvm::sys::path::append(path, place.getFilename());
  return std::string{path};
}

bool is_library(llvm::StringRef path) {
  return path.contains("include/sycl/") || path.contains("include/c++/") ||
         path.starts_with("/usr/include/");
}

} // namespace

std::string source_line(const llvm::Instruction& instruction) {
  for (const llvm::DILocation* place = instruction.getDebugLoc(); place;
       place = place->getInlinedAt())
    if (const std::string path = path_of(*place); place->getLine() != 0 && !is_library(path))
      return path + ":" + std::to_string(place->getLine());
  return {};
}

std::string first_source_line(llvm::Function& entry) {
  llvm::SetVector<llvm::Function*> nearest_first;
  nearest_first.insert(&entry);
  for (std::size_t i = 0; i < nearest_first.size(); ++i) {
    for (const llvm::Instruction& each : llvm::instructions(*nearest_first[i]))
      if (std::string line = source_line(each); !line.empty()) return line;
    nearest_first.insert_range(callees_of(*nearest_first[i]));
  }
  return {};
}

void refuse(const llvm::Instruction& culprit, const std::string& reason) {
  throw refusal{reason, source_line(culprit)};
}

// @clause{device-compile-error}
void on_behalf_of(const kernel& described, llvm::function_ref<void()> step) {
  try {
    step();
  } catch (const std::runtime_error& failure) {
    const auto* exact = dynamic_cast<const refusal*>(&failure);
    const std::string& place = exact && !exact->place.empty() ? exact->place : described.place;
    throw std::runtime_error{(place.empty() ? place : place + ": ") + "cannot compile kernel '" +
                             described.name() + "': " + failure.what()};
  }
}

void for_each_function(llvm::Module& module, const std::vector<kernel>& kernels,
                       llvm::function_ref<void(llvm::Function&)> step) {
  llvm::MapVector<llvm::Function*, const kernel*> first_user;
  for (const kernel& each : kernels)
    for (llvm::Function* function : functions_of(*module.getFunction(each.symbol())))
      first_user.insert({function, &each});
  for (const auto& each : first_user) on_behalf_of(*each.second, [&] { step(*each.first); });
}

} // namespace refsycl::compiler
