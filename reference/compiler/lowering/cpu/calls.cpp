// The vector code of calls: shuffles, LLVM's intrinsics and the C library's mathematics.

#include "lowering/cpu/lanes.hpp"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicsX86.h>

namespace refsycl::compiler::cpu {
namespace {

llvm::Value* join(lane_builder& builder, llvm::ArrayRef<llvm::Value*> parts) {
  return builder.slice(builder.concatenate(parts), 0, builder.lanes);
}

// @clause{native-cpu-sub-groups}
llvm::Value* write_shuffle(lane_builder& builder, llvm::CallInst& call) {
  llvm::Value* words = builder.all(call.getArgOperand(0));
  llvm::Value* sources = builder.CreateAnd(builder.all(call.getArgOperand(1)), builder.lanes - 1);
  if (auto* known = llvm::dyn_cast<llvm::Constant>(sources))
    return builder.CreateShuffleVector(words, llvm::PoisonValue::get(words->getType()), known);

  words = builder.CreateFreeze(words);
  sources = builder.CreateFreeze(sources);
  if (!builder.made.set.has_avx2 || builder.lanes < words_in_register) {
    llvm::Value* result = words;
    for (unsigned lane = 0; lane < builder.lanes; ++lane)
      result = builder.CreateInsertElement(
          result, builder.CreateExtractElement(words, builder.CreateExtractElement(sources, lane)),
          lane);
    return result;
  }
  values parts;
  for (unsigned to = 0; to < builder.lanes; to += words_in_register) {
    llvm::Value* wanted = builder.slice(sources, to, words_in_register);
    llvm::Value* part = nullptr;
    for (unsigned from = 0; from < builder.lanes; from += words_in_register) {
      llvm::Value* found = builder.CreateIntrinsic(
          llvm::Intrinsic::x86_avx2_permd, {builder.slice(words, from, words_in_register), wanted});
      llvm::Value* start = llvm::ConstantInt::get(wanted->getType(), from);
      part = part ? builder.CreateSelect(builder.CreateICmpSGE(wanted, start), found, part) : found;
    }
    parts.push_back(part);
  }
  return join(builder, parts);
}

llvm::Value* write_estimate(lane_builder& builder, llvm::CallInst& call) {
  llvm::Value* numbers = builder.all(call.getArgOperand(0));
  values parts;
  for (unsigned start = 0; start < builder.lanes; start += words_in_register)
    parts.push_back(builder.CreateIntrinsic(llvm::Intrinsic::x86_avx_rsqrt_ps_256,
                                            builder.slice(numbers, start, words_in_register)));
  return join(builder, parts);
}

llvm::Value* write_intrinsic(lane_builder& builder, llvm::CallInst& call) {
  const llvm::Intrinsic::ID id = call.getIntrinsicID();
  values arguments;
  for (const auto& [index, argument] : llvm::enumerate(call.args())) {
    const bool stays_single = llvm::isVectorIntrinsicWithScalarOpAtArg(id, index, nullptr);
    if (argument->getType()->isVectorTy() ||
        (stays_single && !builder.shape_of.of(argument).is_uniform()))
      return builder.each_lane(&call);
    arguments.push_back(stays_single ? builder.first(argument) : builder.all(argument));
  }
  return builder.CreateIntrinsic(builder.lanes_type(call.getType()), id, arguments,
                                 llvm::isa<llvm::FPMathOperator>(call) ? &call : nullptr);
}

/// libmvec promises 4 ulp, and so those with a tighter bound are left out. cpu_math.cxx refines
/// cbrt.
/// @clause{math-precision-float} @clause{math-precision-double}
bool has_vector_form(llvm::StringRef name, const llvm::Type* type) {
  static const std::set<llvm::StringRef> in_libmvec{
      "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "cos",
      "cosh", "erf",   "erfc", "hypot", "pow",  "sin",   "sinh",  "tan",  "tanh"};
  return REFSYCL_HAS_LIBMVEC &&
         (type->isDoubleTy() || (type->isFloatTy() && name.consume_back("f"))) &&
         in_libmvec.contains(name);
}

/// The names follow the vector function ABI of x86-64.
llvm::Value* write_libmvec(lane_builder& builder, llvm::CallInst& call) {
  const bool is_wide = builder.made.set.has_avx2;
  const unsigned count = (is_wide ? 256 : 128) / call.getType()->getPrimitiveSizeInBits();
  llvm::Type* type = llvm::FixedVectorType::get(call.getType(), count);
  const llvm::SmallVector<llvm::Type*> parameters(call.arg_size(), type);
  llvm::FunctionCallee callee = call.getModule()->getOrInsertFunction(
      (is_wide ? "_ZGVdN" : "_ZGVbN") + std::to_string(count) + std::string(call.arg_size(), 'v') +
          "_" + call.getCalledOperand()->getName().str(),
      llvm::FunctionType::get(type, parameters, false),
      call.getCalledFunction()->getAttributes().removeAttributesAtIndex(
          call.getContext(), llvm::AttributeList::ReturnIndex));

  // Whatever an idle lane holds might take the library's slow path.
  llvm::Value* harmless = builder.splat(llvm::ConstantFP::get(call.getType(), 0.5));
  values arguments, parts;
  for (llvm::Value* argument : call.args())
    arguments.push_back(builder.CreateSelect(builder.running(), builder.all(argument), harmless));
  for (unsigned start = 0; start < builder.lanes; start += count) {
    values slices;
    for (llvm::Value* argument : arguments)
      slices.push_back(builder.CreateFreeze(builder.slice(argument, start, count)));
    parts.push_back(builder.CreateCall(callee, slices));
  }
  return join(builder, parts);
}

/// A copy of each lane's element of one array to the same element of another is a single copy.
void write_copy(lane_builder& builder, llvm::MemCpyInst& copy) {
  const auto size = copy.getLengthInBytes();
  llvm::Value* is_dense = builder.every(builder.running());
  for (llvm::Value* end : {copy.getRawDest(), copy.getRawSource()}) {
    const shape own = builder.shape_of.of(end);
    is_dense = size && own.is_linear && *size == static_cast<std::uint64_t>(own.stride)
                   ? builder.both(is_dense, builder.holds(end))
                   : builder.getFalse();
    if (is_dense == builder.getFalse()) break;
  }
  if (is_dense == builder.getFalse()) ++builder.made.slow.calls;
  builder.either(
      is_dense,
      [&]() -> values {
        builder.CreateMemMove(builder.first(copy.getRawDest()), {},
                              builder.first(copy.getRawSource()), {},
                              size->getZExtValue() * builder.lanes);
        return {};
      },
      [&]() -> values {
        builder.each_lane(&copy);
        return {};
      });
}

} // namespace

llvm::Value* write_call(lane_builder& builder, llvm::CallInst& call) {
  if (is_shuffle(call)) return write_shuffle(builder, call);
  if (calls(call, rsqrt_estimate)) return write_estimate(builder, call);
  // The lanes are in step. Until now the call kept the optimiser from parting them there.
  if (calls(call, sub_group_barrier)) return nullptr; // @clause{sub-group-barrier}
  if (is_barrier(call)) return builder.copy(call, {builder.getInt32(0)});
  if (llvm::isTriviallyVectorizable(call.getIntrinsicID())) return write_intrinsic(builder, call);
  if (has_vector_form(call.getCalledOperand()->getName(), call.getType()))
    return write_libmvec(builder, call);
  if (auto* copy = llvm::dyn_cast<llvm::MemCpyInst>(&call)) {
    write_copy(builder, *copy);
    return nullptr;
  }
  if (const auto* hint = llvm::dyn_cast<llvm::IntrinsicInst>(&call);
      hint && hint->isAssumeLikeIntrinsic() && call.getType()->isVoidTy())
    return nullptr;
  ++builder.made.slow.calls;
  return builder.each_lane(&call);
}

} // namespace refsycl::compiler::cpu
