// The vector code of loads and stores. An idle lane touches no global memory.

#include "lowering/cpu/lanes.hpp"

#include <llvm/Analysis/VectorUtils.h>

namespace refsycl::compiler::cpu {
namespace {

using llvm::Value;

/// Swaps the roles of row and column in each square of `rows.size()` neighbouring elements. Each
/// round is one of the processor's unpack instructions.
values transpose(lane_builder& builder, values rows) {
  const unsigned side = rows.size();
  for (unsigned round = 1; round < side; round *= 2) {
    values next;
    for (unsigned row = 0; row < side; ++row) {
      llvm::SmallVector<int> picks;
      for (unsigned i = 0; i < builder.lanes; ++i)
        picks.push_back(static_cast<int>(i / side * side + row % 2 * side / 2 + i % side / 2 +
                                         i % 2 * builder.lanes));
      next.push_back(builder.CreateShuffleVector(rows[row / 2], rows[row / 2 + side / 2], picks));
    }
    rows = next;
  }
  return rows;
}

/// Its steps take, or give, the lanes of each member of the group.
class access_writer {
public:
  access_writer(lane_builder& builder, const access_group& group)
      : builder_(builder), group_(group), leader_(*group.front()),
        stores_(llvm::isa<llvm::StoreInst>(leader_)), type_(llvm::getLoadStoreType(&leader_)),
        size_(static_cast<std::int64_t>(element_size(leader_))), count_(group.size()),
        alignment_(llvm::commonAlignment(llvm::getLoadStoreAlignment(&leader_), size_)) {
    std::tie(base_, offset_) = split_address(leader_);
    where_ = builder.shape_of.of(base_);
  }

  void run() {
    if (where_.is_uniform()) return write_single();
    if (size_ == 0) return builder_.define(&leader_, {.all = builder_.each_lane(&leader_)});
    builder_.made.slow.walks_rows |=
        !stores_ && !is_own_memory(base_) && spans_rows(builder_.shape_of, base_);
    if (stores_)
      for (llvm::Instruction* member : group_)
        stored_.push_back(builder_.CreateBitCast(builder_.all(member->getOperand(0)), vector_of()));

    const values loaded = where_.is_linear ? write_linear() : write_scattered();
    if (stores_) return;
    for (const auto [member, lanes] : llvm::zip_equal(group_, loaded))
      if (member)
        builder_.define(
            member, {.all = builder_.CreateBitCast(lanes, builder_.lanes_type(member->getType()))});
  }

private:
  llvm::Type* vector_of(unsigned elements = 0) const {
    return llvm::FixedVectorType::get(type_, elements != 0 ? elements : builder_.lanes);
  }

  Value* address_of_lane(unsigned lane) {
    return builder_.CreatePtrAdd(builder_.first(base_),
                                 builder_.getInt64(offset_ + where_.stride * lane));
  }

  /// Of several lanes that store to one place, the last prevails.
  void write_single() {
    Value* address = builder_.first(llvm::getLoadStorePointerOperand(&leader_));
    if (!stores_) return builder_.define(&leader_, {.first = builder_.copy(leader_, address)});
    Value* idle = builder_.CreateBinaryIntrinsic(
        llvm::Intrinsic::ctlz, builder_.as_bits(builder_.running()), builder_.getTrue());
    Value* last = builder_.CreateSub(builder_.getIntN(builder_.lanes, builder_.lanes - 1), idle);
    builder_.copy(leader_, {builder_.lane_of(leader_.getOperand(0), last), address});
  }

  values write_linear() {
    const bool is_contiguous = count_ == 1 && std::abs(where_.stride) == size_;
    const bool is_repeated = where_.stride == 0 && !stores_;
    const bool is_dense = where_.stride == count_ * size_ && where_.stride != 16;
    const bool skips_every_other = count_ == 1 && where_.stride == 2 * size_ && !stores_;
    Value* is_usual = builder_.holds(base_);
    if (!is_contiguous && !is_repeated)
      is_usual = builder_.both(is_usual, builder_.every(builder_.running()));
    if (!is_contiguous && !is_repeated && count_ == 1 && !skips_every_other)
      ++(stores_ ? builder_.made.slow.scatters : builder_.made.slow.gathers);

    const auto usual = [&]() -> values {
      if (is_contiguous) return write_contiguous();
      if (is_repeated)
        return {builder_.splat(builder_.CreateAlignedLoad(type_, address_of_lane(0), alignment_))};
      if (is_dense || skips_every_other) return write_interleaved();
      return write_by_lanes([&](unsigned lane) { return address_of_lane(lane); });
    };
    return builder_.either(is_usual, usual,
                           [&] { return stores_ ? store_in_turn() : load_scattered(); });
  }

  values write_contiguous() {
    const bool falls = where_.stride < 0;
    const auto in_order = [&](Value* lanes) {
      return falls ? builder_.CreateVectorReverse(lanes) : lanes;
    };
    Value* address = address_of_lane(falls ? builder_.lanes - 1 : 0);
    const auto load = [&]() -> values {
      return {in_order(builder_.CreateAlignedLoad(vector_of(), address, alignment_))};
    };
    const auto store = [&](Value* lanes) -> values {
      builder_.CreateAlignedStore(in_order(lanes), address, alignment_);
      return {};
    };
    const auto plainly = [&] { return stores_ ? store(stored_[0]) : load(); };
    Value* mask = builder_.mask;
    if (!mask || (!stores_ && is_own_memory(base_))) return plainly();
    // AMD's processors take twenty times as long over a masked store as over a plain one, and do
    // not fetch ahead of masked loads. Volatile keeps LLVM from making such a store of this.
    if (is_own_memory(base_)) {
      Value* before = in_order(builder_.CreateAlignedLoad(vector_of(), address, alignment_, true));
      return store(builder_.CreateSelect(mask, stored_[0], before));
    }
    return builder_.either(builder_.every(mask), plainly, [&]() -> values {
      if (!builder_.made.set.has_avx512 && (!builder_.made.set.has_avx2 || size_ < 4))
        return stores_ ? store_in_turn() : values{builder_.each_lane(&leader_)};
      if (!stores_)
        return {in_order(builder_.CreateMaskedLoad(vector_of(), address, alignment_, in_order(mask),
                                                   llvm::Constant::getNullValue(vector_of())))};
      builder_.CreateMaskedStore(in_order(stored_[0]), address, alignment_, in_order(mask));
      return {};
    });
  }

  values write_interleaved() {
    if (stores_) {
      Value* woven = builder_.CreateShuffleVector(
          builder_.concatenate(stored_), llvm::createInterleaveMask(builder_.lanes, count_));
      builder_.CreateAlignedStore(woven, address_of_lane(0), alignment_);
      return {};
    }
    if (count_ == 1) { // The two halves overlap, so that neither passes the last element.
      Value* low = builder_.CreateAlignedLoad(vector_of(), address_of_lane(0), alignment_);
      Value* high = builder_.CreateAlignedLoad(
          vector_of(), builder_.CreateConstGEP1_64(type_, address_of_lane(0), builder_.lanes - 1),
          alignment_);
      llvm::SmallVector<int> picks;
      for (unsigned i = 0; i < 2 * builder_.lanes; i += 2)
        picks.push_back(static_cast<int>(i < builder_.lanes ? i : i + 1));
      return {builder_.CreateShuffleVector(low, high, picks)};
    }
    Value* woven = builder_.CreateAlignedLoad(vector_of(builder_.lanes * count_),
                                              address_of_lane(0), alignment_);
    values members;
    for (unsigned member = 0; member < count_; ++member)
      members.push_back(builder_.CreateShuffleVector(
          woven, llvm::createStrideMask(member, count_, builder_.lanes)));
    return members;
  }

  /// Each lane moves up to 16 bytes at a time. All the addresses must be valid.
  values write_by_lanes(llvm::function_ref<Value*(unsigned)> address_of) {
    const unsigned side = count_ == 1 ? 1 : count_ == 2 || size_ == 8 ? 2 : 4;
    values addresses, loaded;
    for (unsigned lane = 0; lane < builder_.lanes; ++lane) addresses.push_back(address_of(lane));
    for (unsigned start = 0; start < count_; start += side) {
      const unsigned present = std::min(side, count_ - start);
      const auto address = [&](unsigned lane) {
        return builder_.CreateConstGEP1_64(type_, addresses[lane], start);
      };
      if (stores_)
        store_pieces(llvm::ArrayRef<Value*>(stored_).slice(start, present), side, address);
      else
        loaded.append(load_pieces(present, side, address));
    }
    return loaded;
  }

  values load_pieces(unsigned present, unsigned side,
                     llvm::function_ref<Value*(unsigned)> address) {
    if (side == 1) {
      Value* lanes = llvm::PoisonValue::get(vector_of());
      for (unsigned lane = 0; lane < builder_.lanes; ++lane)
        lanes = builder_.CreateInsertElement(
            lanes, builder_.CreateAlignedLoad(type_, address(lane), alignment_), lane);
      return {lanes};
    }
    values rows;
    for (unsigned row = 0; row < side; ++row) {
      values pieces;
      for (unsigned lane = row; lane < builder_.lanes; lane += side)
        pieces.push_back(builder_.slice(
            builder_.CreateAlignedLoad(vector_of(present), address(lane), alignment_), 0, side));
      rows.push_back(builder_.concatenate(pieces));
    }
    values members = transpose(builder_, rows);
    members.resize(present);
    return members;
  }

  void store_pieces(llvm::ArrayRef<Value*> members, unsigned side,
                    llvm::function_ref<Value*(unsigned)> address) {
    values rows{members};
    rows.resize(side, llvm::PoisonValue::get(vector_of()));
    rows = transpose(builder_, rows);
    for (unsigned lane = 0; lane < builder_.lanes; ++lane) {
      Value* row = rows[lane % side];
      const unsigned start = lane / side * side;
      builder_.CreateAlignedStore(members.size() == 1 ? builder_.CreateExtractElement(row, start)
                                                      : builder_.slice(row, start, members.size()),
                                  address(lane), alignment_);
    }
  }

  values write_scattered() {
    ++(stores_ ? builder_.made.slow.scatters : builder_.made.slow.gathers);
    if (!stores_) return load_scattered();
    return builder_.either(
        builder_.every(builder_.running()),
        [&] { return write_by_lanes(scatter_address(builder_, base_, offset_)); },
        [&] { return store_in_turn(); });
  }

  values write_by_lanes(const scattered_address& address) {
    return write_by_lanes([&](unsigned lane) {
      return address.at(builder_, builder_.CreateExtractElement(address.index, lane));
    });
  }

  values load_scattered() {
    scattered_address address = scatter_address(builder_, base_, offset_);
    if (count_ == 1 && size_ >= 4 && builder_.made.set.has_avx2 &&
        (builder_.mask || where_.is_linear))
      return {address.gather(builder_, type_, alignment_)};
    if (builder_.mask) { // An idle lane repeats the load of one that runs.
      Value* spare = builder_.CreateExtractElement(address.index, builder_.first_running_lane());
      address.index = builder_.CreateSelect(builder_.mask, address.index, builder_.splat(spare));
    }
    return write_by_lanes(address);
  }

  values store_in_turn() {
    builder_.each_lane(group_);
    return {};
  }

  lane_builder& builder_;
  const access_group& group_;
  llvm::Instruction& leader_;
  const bool stores_;
  llvm::Type* const type_;
  const std::int64_t size_;
  const unsigned count_;
  const llvm::Align alignment_;
  Value* base_ = nullptr;
  std::int64_t offset_ = 0;
  shape where_;
  values stored_;
};

} // namespace

// @clause{native-cpu-idle-lanes}
void write_accesses(lane_builder& builder, const access_group& group) {
  access_writer{builder, group}.run();
}

} // namespace refsycl::compiler::cpu
