// Which loads or stores of a block are written together. Each lane then moves the members of a
// structure, or the elements of a `vec`, in one piece.

#include "lowering/cpu/lanes.hpp"

#include <llvm/ADT/MapVector.h>

namespace refsycl::compiler::cpu {
namespace {

constexpr std::int64_t largest_group = 4;

/// Accesses that may be moved past each other, to elements of one size at one address.
using neighbours = std::map<std::int64_t, llvm::Instruction*>;

class grouping {
public:
  grouping(const shapes& shape_of, unsigned lanes) : shape_of_(shape_of), lanes_(lanes) {}

  llvm::DenseMap<llvm::Instruction*, access_group> run(llvm::BasicBlock& block) {
    for (llvm::Instruction& each : block) {
      if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(each))
        add(each);
      else if (each.mayReadOrWriteMemory())
        close();
    }
    close();
    return std::move(groups_);
  }

private:
  using key = std::pair<llvm::Value*, std::uint64_t>;

  void add(llvm::Instruction& access) {
    const auto [base, offset] = split_address(access);
    const llvm::Type* type = llvm::getLoadStoreType(&access);
    const key own{base, type->isPointerTy() ? 0 : element_size(access)};
    const shape where = shape_of_.of(base);
    const bool is_spread =
        !where.is_linear || std::abs(where.stride) >= static_cast<std::int64_t>(2 * own.second);
    const bool can_join = own.second != 0 && is_spread && lanes_ >= largest_group;

    // Loads may pass loads. A store may pass only the stores of other members.
    const bool stores = llvm::isa<llvm::StoreInst>(access);
    if (stores != stores_ || access.isAtomic() || access.isVolatile() ||
        (stores && !is_apart(own, offset)))
      close();
    stores_ = stores;
    if (can_join && open_[own].try_emplace(offset, &access).second) return;
    groups_[&access] = {&access};
  }

  /// Whether it would be a further member of the open stores, and overlap none.
  bool is_apart(const key& own, std::int64_t offset) {
    return open_.contains(own) && !open_[own].contains(offset) &&
           (offset - open_[own].begin()->first) % static_cast<std::int64_t>(own.second) == 0;
  }

  void close() {
    for (const auto& [own, members] : open_) {
      const auto size = static_cast<std::int64_t>(own.second);
      access_group group;
      std::int64_t start = 0;
      for (const auto& [offset, access] : members) {
        const std::int64_t slot = (offset - start) / size;
        const auto filled = static_cast<std::int64_t>(group.size());
        if (group.empty() || (offset - start) % size != 0 || slot >= largest_group ||
            (stores_ && slot != filled)) {
          finish(std::exchange(group, {access}));
          start = offset;
        } else {
          group.resize(slot);
          group.push_back(access);
        }
      }
      finish(group);
    }
    open_.clear();
  }

  /// Loads stand at the first of them, and stores at the last.
  void finish(const access_group& group) {
    if (group.empty()) return;
    llvm::Instruction* place = group.front();
    for (llvm::Instruction* member : group)
      if (member && (stores_ ? place->comesBefore(member) : member->comesBefore(place)))
        place = member;
    groups_[place] = group;
  }

  const shapes& shape_of_;
  const unsigned lanes_;
  llvm::MapVector<key, neighbours> open_;
  bool stores_ = false;
  llvm::DenseMap<llvm::Instruction*, access_group> groups_;
};

} // namespace

std::pair<llvm::Value*, std::int64_t> split_address(llvm::Instruction& access) {
  llvm::Value* base = llvm::getLoadStorePointerOperand(&access);
  llvm::APInt offset{64, 0};
  for (auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(base);
       step && step->hasAllConstantIndices();
       step = llvm::dyn_cast<llvm::GetElementPtrInst>(base)) {
    step->accumulateConstantOffset(access.getDataLayout(), offset);
    base = step->getPointerOperand();
  }
  return {base, offset.getSExtValue()};
}

std::uint64_t element_size(const llvm::Instruction& access) {
  llvm::Type* type = llvm::getLoadStoreType(&access);
  const bool is_own = is_own_memory(llvm::getLoadStorePointerOperand(&access));
  if ((!is_own && (access.isAtomic() || access.isVolatile())) ||
      !(type->isIntOrPtrTy() || type->isFloatingPointTy()))
    return 0;
  const std::uint64_t bits = access.getDataLayout().getTypeSizeInBits(type);
  return bits >= 8 && bits <= 64 && llvm::isPowerOf2_64(bits) ? bits / 8 : 0;
}

llvm::DenseMap<llvm::Instruction*, access_group> group_accesses(llvm::BasicBlock& block,
                                                                const lane_builder& builder) {
  return grouping{builder.shape_of, builder.lanes}.run(block);
}

} // namespace refsycl::compiler::cpu
