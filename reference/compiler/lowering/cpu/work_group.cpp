// A work-group is a loop over its vectors for each _stretch_, which is the code that can run after
// a barrier and before the next. Barriers are numbered from zero, and a vector's _state_ is the
// number of the one at which it waits.

#include "lowering/cpu/barriers.hpp"

#include <llvm/Transforms/Utils/Cloning.h>

namespace refsycl::compiler::cpu {
namespace {

using llvm::BasicBlock;
using llvm::Value;
using sycl::detail::cpu_work;

constexpr std::uint32_t finished = UINT32_MAX;

struct stretch {
  std::vector<std::uint32_t> states; ///< Those from which it is entered. None for the first.
  llvm::SetVector<BasicBlock*> blocks{};
  BasicBlock* start = nullptr;
};

class group_loops {
public:
  explicit group_loops(entry& made)
      : made_(made), function_(*made.function), barriers_(split_at_barriers(made)),
        builder_(function_.front().getTerminator()), body_(function_.front().getSingleSuccessor()) {
    for (const auto& [state, each] : llvm::enumerate(barriers_.all))
      arrivals_[each.arrival] = state;
  }

  void run() {
    const auto old = llvm::to_vector(llvm::make_pointer_range(llvm::drop_begin(function_)));
    find_stretches();
    count_vectors();
    if (!barriers_.are_in_step) state_offset_ = made_.reserve(4, llvm::Align{4});
    for (stretch& each : stretches_) each.start = new_block();
    end_ = new_block();
    llvm::ReturnInst::Create(function_.getContext(), end_);
    function_.front().getTerminator()->setSuccessor(0, stretches_.front().start);
    for (const stretch& each : stretches_) write(each);

    for (BasicBlock* block : old) block->dropAllReferences();
    for (BasicBlock* block : old) block->eraseFromParent();
    bind_positions();
  }

private:
  BasicBlock* new_block() { return BasicBlock::Create(function_.getContext(), "", &function_); }
  Value* read(llvm::AllocaInst* from) {
    return builder_.CreateLoad(from->getAllocatedType(), from);
  }
  llvm::AllocaInst* counter(position which) {
    return counters_.at(static_cast<std::size_t>(which));
  }

  stretch stretch_from(std::vector<std::uint32_t> states) const {
    stretch found{std::move(states)};
    if (found.states.empty()) found.blocks.insert(body_);
    for (const std::uint32_t state : found.states)
      found.blocks.insert(barriers_.all[state].resumption);
    for (std::size_t i = 0; i < found.blocks.size(); ++i)
      if (!arrivals_.contains(found.blocks[i]))
        found.blocks.insert_range(llvm::successors(found.blocks[i]));
    return found;
  }

  /// Each barrier starts its own, which lets the optimiser treat it as a plain loop. If that would
  /// copy too much code, all share one.
  void find_stretches() {
    const std::size_t most_size = 3 * function_.getInstructionCount() + 1000;
    std::size_t size = 0;
    stretches_.push_back(stretch_from({}));
    for (std::uint32_t state = 0; state < barriers_.all.size() && size <= most_size; ++state)
      for (const BasicBlock* block : stretches_.emplace_back(stretch_from({state})).blocks)
        size += block->size();
    if (size <= most_size) return;
    stretches_.erase(stretches_.begin() + 1, stretches_.end());
    const auto every_state = llvm::seq<std::uint32_t>(barriers_.all.size());
    stretches_.push_back(stretch_from({every_state.begin(), every_state.end()}));
  }

  void count_vectors() {
    for (llvm::AllocaInst*& each : counters_)
      each = temporary(*builder_.GetInsertPoint(), builder_.getInt32Ty());
    next_state_ = temporary(*builder_.GetInsertPoint(), builder_.getInt32Ty());
    const kernel_facts& facts = made_.source->facts;
    std::array<Value*, 3> sizes{};
    for (const auto& [axis, size] : llvm::enumerate(sizes))
      size = axis >= facts.dimensions || facts.form == sycl::detail::kernel_form::single_task
                 ? builder_.getInt32(1)
                 : builder_.CreateTrunc(load_work(builder_, offsetof(cpu_work, local_size) +
                                                                axis * sizeof(std::size_t)),
                                        builder_.getInt32Ty());
    const auto in_vectors = [&](Value* items) {
      return builder_.CreateLShr(builder_.CreateAdd(items, builder_.getInt32(made_.lanes() - 1)),
                                 llvm::Log2_32(made_.lanes()));
    };
    Value* rows = builder_.CreateMul(sizes[1], sizes[2]);
    has_rows_ = made_.runs_rows && facts.dimensions > 1;
    columns_ = in_vectors(has_rows_ ? sizes[0] : builder_.CreateMul(sizes[0], rows));
    vectors_ = has_rows_ ? builder_.CreateMul(columns_, rows) : columns_;
    height_ = sizes[1];
    groups_ = builder_.CreateTrunc(load_work(builder_, offsetof(cpu_work, groups)),
                                   builder_.getInt32Ty());
  }

  Value* advance(position which) {
    Value* next = builder_.CreateAdd(read(counter(which)), builder_.getInt32(1), "", true, true);
    builder_.CreateStore(next, counter(which));
    return next;
  }

  void repeat_while_below(Value* count, Value* limit, BasicBlock& loop) {
    BasicBlock* after = new_block();
    builder_.CreateCondBr(builder_.CreateICmpULT(count, limit), &loop, after);
    builder_.SetInsertPoint(after);
  }

  // @clause{native-cpu-barriers}
  void write(const stretch& code) {
    BasicBlock *row = new_block(), *group = new_block(), *turn = new_block(),
               *turn_end = new_block();
    builder_.SetInsertPoint(code.start);
    builder_.SetCurrentDebugLocation({});
    // No access moves across a barrier.
    builder_.CreateFence(llvm::AtomicOrdering::SequentiallyConsistent,
                         llvm::SyncScope::SingleThread);
    Value* state = code.states.empty() ? nullptr : read(next_state_);
    builder_.CreateStore(builder_.getInt32(finished), next_state_);
    for (llvm::AllocaInst* each : counters_) builder_.CreateStore(builder_.getInt32(0), each);
    builder_.CreateBr(row);
    builder_.SetInsertPoint(row);
    Value* first_of_row = read(counter(position::vector));
    builder_.CreateStore(builder_.getInt32(0), counter(position::group));
    builder_.CreateBr(group);
    builder_.SetInsertPoint(group);
    builder_.CreateStore(first_of_row, counter(position::vector));
    builder_.CreateStore(builder_.getInt32(0), counter(position::column));
    builder_.CreateBr(turn);

    llvm::ValueToValueMapTy copies;
    copy_blocks(code, copies);
    builder_.SetInsertPoint(turn);
    enter(code, copies, state, *turn_end);
    const std::set<std::uint32_t> reached = write_exits(code, copies, *turn_end);

    builder_.SetInsertPoint(turn_end);
    advance(position::vector);
    repeat_while_below(advance(position::column), columns_, *turn);
    if (made_.runs_several_groups()) repeat_while_below(advance(position::group), groups_, *group);
    if (has_rows_) end_row(*row);
    go_on(reached);
  }

  void copy_blocks(const stretch& code, llvm::ValueToValueMapTy& copies) {
    llvm::SmallVector<BasicBlock*> fresh;
    for (BasicBlock* block : code.blocks) {
      copies[block] = fresh.emplace_back(llvm::CloneBasicBlock(block, copies, "", &function_));
      for (llvm::PHINode& phi : fresh.back()->phis())
        phi.removeIncomingValueIf(
            [&](unsigned i) { return !code.blocks.contains(phi.getIncomingBlock(i)); }, false);
    }
    llvm::remapInstructionsInBlocks(fresh, copies);
  }

  /// A vector that has returned, or that waits at another barrier, is passed over.
  void enter(const stretch& code, llvm::ValueToValueMapTy& copies, Value* state,
             BasicBlock& turn_end) {
    if (code.states.empty() || (code.states.size() == 1 && barriers_.are_in_step)) {
      builder_.CreateBr(llvm::cast<BasicBlock>(copies[code.blocks.front()]));
      return;
    }
    if (!barriers_.are_in_step)
      state = builder_.CreateLoad(builder_.getInt32Ty(), frame_address(builder_, state_offset_));
    llvm::SwitchInst* choice = builder_.CreateSwitch(state, new_block());
    for (const std::uint32_t each : code.states)
      choice->addCase(builder_.getInt32(each),
                      llvm::cast<BasicBlock>(copies[barriers_.all[each].resumption]));
    builder_.SetInsertPoint(choice->getDefaultDest());
    end_turn(state, turn_end);
  }

  void end_turn(Value* state, BasicBlock& turn_end) {
    if (!barriers_.are_in_step) {
      builder_.CreateStore(state, frame_address(builder_, state_offset_));
      state = builder_.CreateBinaryIntrinsic(llvm::Intrinsic::umin, read(next_state_), state);
    }
    builder_.CreateStore(state, next_state_);
    builder_.CreateBr(&turn_end);
  }

  /// Gives the states in which the stretch can leave a vector.
  std::set<std::uint32_t> write_exits(const stretch& code, llvm::ValueToValueMapTy& copies,
                                      BasicBlock& turn_end) {
    std::set<std::uint32_t> reached;
    for (BasicBlock* block : code.blocks) {
      const bool arrives = arrivals_.contains(block);
      if (!arrives && !llvm::isa<llvm::ReturnInst>(block->getTerminator())) continue;
      const std::uint32_t state = arrives ? arrivals_[block] : finished;
      reached.insert(state);
      auto* copy = llvm::cast<BasicBlock>(copies[block]);
      copy->getTerminator()->eraseFromParent();
      builder_.SetInsertPoint(copy);
      if (arrives)
        for (const kept_value& value : barriers_.all[state].kept) {
          if (!code.blocks.contains(const_cast<BasicBlock*>(value.defined_in))) continue;
          save(builder_, value);
          if (value.shared) changed_[value.shared] = value.next;
        }
      end_turn(builder_.getInt32(state), turn_end);
    }
    return reached;
  }

  void end_row(BasicBlock& row) {
    Value* y = advance(position::y);
    if (made_.source->facts.dimensions > 2) {
      Value* wraps = builder_.CreateICmpEQ(y, height_);
      builder_.CreateStore(builder_.CreateSelect(wraps, builder_.getInt32(0), y),
                           counter(position::y));
      Value* z = read(counter(position::z));
      builder_.CreateStore(builder_.CreateAdd(z, builder_.CreateZExt(wraps, z->getType())),
                           counter(position::z));
    }
    repeat_while_below(read(counter(position::vector)), vectors_, row);
  }

  void go_on(const std::set<std::uint32_t>& reached) {
    for (const auto& [shared, next] : changed_.takeVector())
      builder_.CreateStore(read(next), shared);
    llvm::SwitchInst* choice = builder_.CreateSwitch(read(next_state_), end_);
    for (const stretch& each : stretches_)
      for (const std::uint32_t state : each.states)
        if (!barriers_.are_in_step || reached.contains(state))
          choice->addCase(builder_.getInt32(state), each.start);
  }

  void bind_positions() {
    sycl::detail::cpu_entry& description = made_.description;
    const std::uint64_t unit = made_.lanes() > 1 ? 64 : 16;
    description.frame_size =
        llvm::alignTo(description.frame_size, std::max(unit, made_.frame_alignment.value()));
    for (llvm::CallInst* call : calls_to(function_, "refsycl.at.")) {
      builder_.SetInsertPoint(call);
      if (is_position(*call, position::frame)) {
        Value* index = builder_.CreateZExt(read(counter(position::vector)), builder_.getInt64Ty());
        Value* offset = builder_.CreateMul(
            index, builder_.getInt64(description.frame_size * description.has_barriers));
        replace(*call, builder_.CreatePtrAdd(function_.getArg(frames_parameter), offset));
        continue;
      }
      const auto* named = llvm::find(position_names, call->getCalledOperand()->getName());
      replace(*call, read(counters_.at(named - position_names.begin())));
    }
    // Until now a barrier had to seem to change them.
    function_.addParamAttr(local_parameter, llvm::Attribute::NoAlias);
    function_.addParamAttr(frames_parameter, llvm::Attribute::NoAlias);
  }

  entry& made_;
  llvm::Function& function_;
  barriers barriers_;
  llvm::IRBuilder<> builder_;
  BasicBlock *body_, *end_ = nullptr;
  llvm::DenseMap<const BasicBlock*, std::uint32_t> arrivals_;
  std::vector<stretch> stretches_;

  std::array<llvm::AllocaInst*, position_names.size() - 1> counters_{}; ///< By their positions.
  llvm::AllocaInst* next_state_ = nullptr;
  std::uint64_t state_offset_ = 0;
  Value *vectors_ = nullptr, *columns_ = nullptr, *height_ = nullptr, *groups_ = nullptr;
  bool has_rows_ = false;
  /// The shared values that the stretch being written saves, and where.
  llvm::MapVector<llvm::AllocaInst*, llvm::AllocaInst*> changed_;
};

} // namespace

void loop_over_work_group(entry& made) { group_loops{made}.run(); }

} // namespace refsycl::compiler::cpu
