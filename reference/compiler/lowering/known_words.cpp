// The parts of a kernel's body that the front end has found to be constants.

#include "lowering/passes.hpp"

namespace refsycl::compiler {
namespace {

constexpr const char* known_words_mark = "refsycl.known_words";

} // namespace

void mark_known_words(llvm::Function& entry, const known_words& words) {
  std::vector<std::uint64_t> pairs;
  for (const auto& [offset, value] : words) pairs.insert(pairs.end(), {offset, value});
  if (pairs.empty()) return;
  llvm::Constant* list = llvm::ConstantDataArray::get(entry.getContext(), pairs);
  entry.setMetadata(known_words_mark,
                    llvm::MDNode::get(entry.getContext(), llvm::ConstantAsMetadata::get(list)));
}

known_words take_known_words(llvm::Function& entry) {
  known_words words;
  const llvm::MDNode* mark = entry.getMetadata(known_words_mark);
  entry.setMetadata(known_words_mark, nullptr);
  if (mark)
    if (const auto* list = llvm::mdconst::dyn_extract<llvm::ConstantDataArray>(mark->getOperand(0)))
      for (unsigned i = 0; i < list->getNumElements(); i += 2)
        words[list->getElementAsInteger(i)] = list->getElementAsInteger(i + 1);
  return words;
}

void bind_known_words(llvm::Function& function, const known_words& words) {
  for (llvm::LoadInst* load : all<llvm::LoadInst>(function)) {
    if (!load->getType()->isIntegerTy(64)) continue;
    llvm::APInt offset{64, 0};
    if (load->getPointerOperand()->stripAndAccumulateConstantOffsets(
            function.getDataLayout(), offset, true) != function.getArg(0))
      continue;
    if (const auto known = words.find(offset.getZExtValue()); known != words.end())
      replace(*load, llvm::ConstantInt::get(load->getType(), known->second));
  }
}

} // namespace refsycl::compiler
