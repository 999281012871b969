// A pointer that came from an array is accompanied by its place in that array, in values of their
// own. They hold no address, so they hinder no optimisation, and most of the checks fold away.

#include "checking/bounded_pointers.hpp"
#include "checking/kernel_checks.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/IntrinsicInst.h>

#include <array>

namespace refsycl::compiler {
namespace {

/// Three 64-bit values: how many bytes into its array a pointer is, the size of the array, and
/// whether it is the direct result of a subscript out of range. A size of 0 stands for no array.
using array_place = std::array<llvm::Value*, 3>;

/// Where the functions that take or give such pointers take and give their places.
struct place_channels {
  llvm::DenseMap<const llvm::Value*, array_place> parameters;
  llvm::DenseMap<const llvm::Function*, llvm::Argument*> results;
  /// From a function to the one with more parameters that has taken its body.
  llvm::MapVector<llvm::Function*, llvm::Function*> widened;
};

using call_replacements = std::vector<std::pair<llvm::CallBase*, llvm::CallBase*>>;

void widen(llvm::Function& narrow, const bounded_pointers& bounded, place_channels& channels) {
  llvm::IRBuilder<> builder{narrow.getContext()};
  llvm::SmallVector<llvm::Type*> types{narrow.getFunctionType()->params()};
  for (const llvm::Argument& each : narrow.args())
    if (bounded.has(each)) types.append(array_place{}.size(), builder.getInt64Ty());
  if (bounded.may_be_returned_by(narrow)) types.push_back(builder.getPtrTy());
  if (types.size() == narrow.arg_size()) return;

  auto* wide = llvm::Function::Create(llvm::FunctionType::get(narrow.getReturnType(), types, false),
                                      narrow.getLinkage(), "", narrow.getParent());
  wide->takeName(&narrow);
  wide->copyAttributesFrom(&narrow);
  wide->removeFnAttr(llvm::Attribute::Memory);
  wide->copyMetadata(&narrow, 0);
  wide->splice(wide->begin(), &narrow);
  channels.widened[&narrow] = wide;
  llvm::Argument* added = wide->getArg(narrow.arg_size());
  for (llvm::Argument& each : narrow.args()) {
    llvm::Argument* same = wide->getArg(each.getArgNo());
    each.replaceAllUsesWith(same);
    if (bounded.has(each))
      for (llvm::Value*& part : channels.parameters[same]) part = added++;
  }
  if (!bounded.may_be_returned_by(narrow)) return;
  added->addAttr(
      llvm::Attribute::getWithCaptureInfo(wide->getContext(), llvm::CaptureInfo::none()));
  channels.results[wide] = added;
}

class bounds_checker {
public:
  bounds_checker(llvm::Function& function, const bounded_pointers& bounded,
                 const place_channels& channels)
      : function_(function), bounded_(bounded), channels_(channels),
        word_(llvm::Type::getInt64Ty(function.getContext())) {}

  void run(call_replacements& replaced) {
    for (llvm::Instruction* each : instructions_in<llvm::Instruction>(function_)) {
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(each))
        if (llvm::Function* wide = channels_.widened.lookup(call->getCalledFunction()))
          replaced.emplace_back(call, call_with_places(*call, *wide));
      pass_on(*each);
      check(*each);
    }
  }

private:
  llvm::Constant* number(std::uint64_t value) const { return llvm::ConstantInt::get(word_, value); }
  array_place no_array() const { return {number(0), number(0), number(0)}; }
  llvm::Constant* size_of(llvm::Type* type) const {
    return number(function_.getDataLayout().getTypeAllocSize(type));
  }

  /// Room for the place of what a variable holds, or of what a call returns.
  llvm::Value* room_for(const llvm::Value& holder) {
    llvm::Value*& room = rooms_[&holder];
    if (!room) {
      llvm::IRBuilder<> builder{&function_.front(), function_.front().begin()};
      room = builder.CreateAlloca(llvm::ArrayType::get(word_, array_place{}.size()));
      store_place(builder, no_array(), room);
    }
    return room;
  }

  void store_place(llvm::IRBuilder<>& builder, const array_place& place, llvm::Value* room) const {
    for (unsigned at = 0; at < place.size(); ++at)
      builder.CreateStore(place[at], builder.CreateConstGEP1_32(word_, room, at))
          ->setNoSanitizeMetadata();
  }

  array_place load_place(llvm::IRBuilder<>& builder, llvm::Value* room) const {
    array_place place{};
    for (unsigned at = 0; at < place.size(); ++at) {
      llvm::LoadInst* part = builder.CreateLoad(word_, builder.CreateConstGEP1_32(word_, room, at));
      part->setNoSanitizeMetadata();
      place[at] = part;
    }
    return place;
  }

  static array_place choose(llvm::IRBuilder<>& builder, llvm::Value* condition, array_place first,
                            const array_place& second) {
    if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(condition))
      return known->isOne() ? first : second;
    for (unsigned at = 0; at < first.size(); ++at)
      first[at] = builder.CreateSelect(condition, first[at], second[at]);
    return first;
  }

  bool has_place(const llvm::Value& pointer) const {
    return bounded_.has(pointer) || channels_.parameters.contains(&pointer);
  }

  array_place place_of(llvm::Value* pointer) {
    if (!has_place(*pointer)) return no_array();
    if (llvm::isa<llvm::Argument>(pointer)) return channels_.parameters.lookup(pointer);
    if (const llvm::GlobalVariable* table = table_under(*pointer)) {
      llvm::APInt offset{64, 0};
      pointer->stripAndAccumulateInBoundsConstantOffsets(function_.getDataLayout(), offset);
      return {number(offset.getZExtValue()), size_of(table->getValueType()), number(0)};
    }
    if (const auto found = places_.find(pointer); found != places_.end()) return found->second;
    const array_place place = work_out(*llvm::cast<llvm::Instruction>(pointer));
    return places_[pointer] = place;
  }

  array_place work_out(llvm::Instruction& pointer) {
    llvm::IRBuilder<> builder{&pointer};
    if (auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(&pointer))
      return place_after(builder, *step);
    if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&pointer))
      return load_place(builder, room_for(*load->getPointerOperand()));
    if (auto* choice = llvm::dyn_cast<llvm::SelectInst>(&pointer))
      return choose(builder, choice->getCondition(), place_of(choice->getTrueValue()),
                    place_of(choice->getFalseValue()));
    if (auto* merge = llvm::dyn_cast<llvm::PHINode>(&pointer)) return merged_place(builder, *merge);
    if (auto* call = llvm::dyn_cast<llvm::InvokeInst>(&pointer);
        call && !call->getNormalDest()->getSinglePredecessor())
      return no_array();
    builder.SetInsertPoint(*pointer.getInsertionPointAfterDef());
    return load_place(builder, room_for(pointer));
  }

  array_place merged_place(llvm::IRBuilder<>& builder, llvm::PHINode& merge) {
    array_place place{};
    for (llvm::Value*& part : place) part = builder.CreatePHI(word_, merge.getNumIncomingValues());
    places_[&merge] = place; // A loop leads back here.
    for (const llvm::Use& incoming : merge.incoming_values()) {
      const array_place from = place_of(incoming);
      for (unsigned at = 0; at < place.size(); ++at)
        llvm::cast<llvm::PHINode>(place[at])->addIncoming(from[at],
                                                          merge.getIncomingBlock(incoming));
    }
    return place;
  }

  /// A pointer into an array of arrays may walk the whole, as many programs have it do. So a row
  /// narrows the bounds only if its subscript is out of range. A member always does.
  array_place place_after(llvm::IRBuilder<>& builder, llvm::GetElementPtrInst& step) {
    const auto [offset, size, strays] = place_of(step.getPointerOperand());
    llvm::Value* distance = llvm::emitGEPOffset(&builder, function_.getDataLayout(), &step, true);
    const array_place outer{builder.CreateAdd(offset, distance), size,
                            step.getNumIndices() > 1 ? strays : number(0)};
    llvm::ArrayType* array = array_entered_by(step);
    if (!array) return outer;

    llvm::Value* out_of_range = builder.CreateICmpUGE(distance, size_of(array));
    const array_place inner{distance, size_of(array), builder.CreateZExt(out_of_range, word_)};
    llvm::Value* is_inside = builder.CreateICmpULT(offset, size);
    llvm::Value* narrows =
        enters_member(step) ? is_inside : builder.CreateAnd(is_inside, out_of_range);
    if (size == number(0)) return inner;
    return choose(builder, builder.CreateOr(builder.CreateIsNull(size), narrows), inner, outer);
  }

  /// The new call is in no block yet.
  llvm::CallBase* call_with_places(llvm::CallBase& call, llvm::Function& wide) {
    llvm::SmallVector<llvm::Value*> arguments{call.args()};
    for (unsigned at = 0; at < call.arg_size(); ++at)
      if (channels_.parameters.contains(wide.getArg(at)))
        llvm::append_range(arguments, place_of(call.getArgOperand(at)));
    if (channels_.results.contains(&wide)) arguments.push_back(room_for(call));
    llvm::CallBase* made = nullptr;
    if (auto* invoke = llvm::dyn_cast<llvm::InvokeInst>(&call))
      made = llvm::InvokeInst::Create(&wide, invoke->getNormalDest(), invoke->getUnwindDest(),
                                      arguments);
    else
      made = llvm::CallInst::Create(&wide, arguments);
    made->setAttributes(call.getAttributes());
    made->removeFnAttr(llvm::Attribute::Memory);
    made->setCallingConv(call.getCallingConv());
    made->copyMetadata(call);
    return made;
  }

  /// Where a pointer is stored or returned, so is its place.
  void pass_on(llvm::Instruction& each) {
    llvm::Value* room = nullptr;
    if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&each);
        store && bounded_.may_be_held_by(*store->getPointerOperand()))
      room = room_for(*store->getPointerOperand());
    else if (llvm::isa<llvm::ReturnInst>(each))
      room = channels_.results.lookup(&function_);
    if (!room) return;
    const array_place place = place_of(each.getOperand(0));
    llvm::IRBuilder<> builder{&each};
    store_place(builder, place, room);
  }

  void check(llvm::Instruction& access) {
    if (llvm::Value* pointer = llvm::getLoadStorePointerOperand(&access)) {
      if (!has_place(*pointer)) return;
      const auto bytes =
          function_.getDataLayout().getTypeStoreSize(llvm::getLoadStoreType(&access));
      check(access, pointer, number(bytes), llvm::isa<llvm::StoreInst>(access));
    } else if (auto* operation = llvm::dyn_cast<llvm::MemIntrinsic>(&access)) {
      if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(operation))
        check(access, copy->getRawSource(), copy->getLength(), false);
      check(access, operation->getRawDest(), operation->getLength(), true);
    }
  }

  // @clause{device-array-bounds}
  void check(llvm::Instruction& access, llvm::Value* pointer, llvm::Value* length, bool writes) {
    if (!has_place(*pointer)) return;
    const auto [offset, size, strays] = place_of(pointer);
    llvm::IRBuilder<> builder{&access};
    llvm::Value* bytes = builder.CreateZExt(length, word_);
    llvm::Value* is_outside =
        builder.CreateOr(builder.CreateICmpUGT(bytes, size),
                         builder.CreateICmpUGT(offset, builder.CreateSub(size, bytes)));
    if (enter_if(builder, builder.CreateAnd(builder.CreateIsNotNull(size), is_outside)))
      call_hook(builder, "__refsycl_array_overrun",
                {pointer, bytes, number(writes ? 1 : 0), offset, size, strays});
  }

  llvm::Function& function_;
  const bounded_pointers& bounded_;
  const place_channels& channels_;
  llvm::IntegerType* word_;
  llvm::DenseMap<const llvm::Value*, array_place> places_;
  llvm::DenseMap<const llvm::Value*, llvm::Value*> rooms_;
};

} // namespace

void check_array_bounds(llvm::Module& module) {
  const bounded_pointers bounded{module};
  place_channels channels;
  std::vector<llvm::Function*> functions;
  for (llvm::Function& function : module)
    if (is_device_function(function)) functions.push_back(&function);
  for (llvm::Function* function : functions) widen(*function, bounded, channels);
  call_replacements replaced; // Made last, since `bounded` knows instructions by their addresses.
  for (llvm::Function* function : functions) {
    llvm::Function* wide = channels.widened.lookup(function);
    bounds_checker{wide ? *wide : *function, bounded, channels}.run(replaced);
  }
  for (const auto& [narrow, wide] : replaced) {
    wide->insertBefore(narrow->getIterator());
    narrow->replaceAllUsesWith(wide);
    narrow->eraseFromParent();
  }
  for (const auto& [narrow, wide] : channels.widened) narrow->eraseFromParent();
}

} // namespace refsycl::compiler
