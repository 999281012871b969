// The device intrinsics whose binding is the same for every target.

#include "lowering/passes.hpp"

#include <llvm/Analysis/ValueTracking.h>

namespace refsycl::compiler {
namespace {

constexpr llvm::StringLiteral opencl_prefix = "__refsycl_ocl_";

void make_pure(llvm::Function& function) {
  function.setDoesNotAccessMemory();
  function.setWillReturn();
  function.setDoesNotThrow();
  function.setNotConvergent();
}

/// OpenCL C has no `long long`, and its `char` is signed.
char opencl_code(char code) {
  return code == 'x' ? 'l' : code == 'y' ? 'm' : code == 'a' ? 'c' : code;
}

/// The callee is `__refsycl_ocl_NAME<Result, Arguments...>`, mangled as
/// `_Z` length name `I` result `J` arguments `E`...
void bind_opencl_function(llvm::CallInst& call) {
  llvm::StringRef rest = call.getCalledOperand()->getName().drop_front(2);
  std::size_t length = 0;
  rest.consumeInteger(10, length);
  const std::string name = rest.take_front(length).drop_front(opencl_prefix.size()).str();
  std::string codes = rest.drop_front(length).split('J').second.split('E').first.str();
  llvm::transform(codes, codes.begin(), opencl_code);

  llvm::IRBuilder<> builder{&call};
  llvm::SmallVector<llvm::Value*> arguments{call.args()};
  llvm::Value* second_result = nullptr;
  llvm::AllocaInst* place = nullptr;
  // Only the last argument is ever a pointer. Every target has the overload for private memory.
  if (arguments.back()->getType()->isPointerTy()) {
    llvm::Type* type = codes.back() == 'i' ? builder.getInt32Ty() : call.getType();
    place = temporary(call, type);
    second_result = std::exchange(arguments.back(), place);
  }
  llvm::Value* result = call_opencl(builder, name, codes, call.getType(), arguments);
  if (place)
    builder.CreateStore(builder.CreateLoad(place->getAllocatedType(), place), second_result);
  replace(call, result);
}

/// Neither back end has all of these, and NVPTX has only coarse forms of the others.
void bind_transcendental(llvm::IntrinsicInst& call) {
  static const std::set<llvm::StringRef> names{
      "acos",  "asin", "atan", "atan2", "cos",  "cosh", "exp",  "exp10", "exp2", "ldexp",
      "log10", "log2", "log",  "pow",   "powi", "sin",  "sinh", "tan",   "tanh"};
  const llvm::StringRef name =
      llvm::Intrinsic::getBaseName(call.getIntrinsicID()).split('.').second;
  if (!names.contains(name) || !(call.getType()->isFloatTy() || call.getType()->isDoubleTy()))
    return;

  std::string codes;
  for (const llvm::Value* argument : call.args())
    codes += argument->getType()->isFloatTy() ? 'f' : argument->getType()->isDoubleTy() ? 'd' : 'i';
  llvm::IRBuilder<> builder{&call};
  replace(call, call_opencl(builder, name == "powi" ? "pown" : name.str(), codes, call.getType(),
                            llvm::SmallVector<llvm::Value*>{call.args()}));
}

/// frexp and modf, which give two values.
void bind_split(llvm::IntrinsicInst& call) {
  const bool is_frexp = call.getIntrinsicID() == llvm::Intrinsic::frexp;
  if (!is_frexp && call.getIntrinsicID() != llvm::Intrinsic::modf) return;
  llvm::IRBuilder<> builder{&call};
  llvm::Value* number = call.getArgOperand(0);
  llvm::AllocaInst* second = temporary(call, call.getType()->getStructElementType(1));
  const char code = number->getType()->isFloatTy() ? 'f' : 'd';
  llvm::Value* first =
      call_opencl(builder, is_frexp ? "frexp" : "modf", {code, 'P', is_frexp ? 'i' : code},
                  number->getType(), {number, second});
  replace_with_pair(call, first, builder.CreateLoad(second->getAllocatedType(), second));
}

} // namespace

void describe_intrinsics(llvm::Module& module) {
  static const std::set<llvm::StringRef> pure{"global_id",
                                              "global_size",
                                              "local_id",
                                              "local_size",
                                              "group_id",
                                              "group_count",
                                              "sub_group_id",
                                              "sub_group_count",
                                              "sub_group_local_id",
                                              "sub_group_size",
                                              "sub_group_max_size",
                                              "local_memory",
                                              "is_global",
                                              "is_local",
                                              "is_private",
                                              "uses_aspect",
                                              "is_cpu",
                                              "has_warps",
                                              "has_warp_totals",
                                              "fma_half",
                                              "has_offset",
                                              "encode_half",
                                              "decode_half"};
  for (llvm::Function& function : module) {
    llvm::StringRef name = function.getName();
    if (!name.consume_front("__refsycl_") || !pure.contains(name)) continue;
    make_pure(function);
    for (llvm::User* user : function.users()) llvm::cast<llvm::CallInst>(user)->setNotConvergent();
  }
}

llvm::CallInst* call_opencl(llvm::IRBuilder<>& builder, const std::string& name,
                            const std::string& codes, llvm::Type* result,
                            llvm::ArrayRef<llvm::Value*> arguments) {
  llvm::SmallVector<llvm::Type*> types;
  for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
  llvm::Module& module = *builder.GetInsertBlock()->getModule();
  const llvm::FunctionCallee callee =
      module.getOrInsertFunction("_Z" + std::to_string(name.size()) + name + codes,
                                 llvm::FunctionType::get(result, types, false));

  auto& function = *llvm::cast<llvm::Function>(llvm::FunctionCallee{callee}.getCallee());
  make_pure(function);
  if (types.back()->isPointerTy()) function.setMemoryEffects(llvm::MemoryEffects::argMemOnly());
  return builder.CreateCall(callee, arguments);
}

void bind_mathematics(llvm::Function& function) {
  for (llvm::CallInst* call : calls_to(function, opencl_prefix)) bind_opencl_function(*call);
  for (llvm::IntrinsicInst* call : all<llvm::IntrinsicInst>(function))
    call->getType()->isStructTy() ? bind_split(*call) : bind_transcendental(*call);
}

llvm::CallInst* call_spirv(llvm::IRBuilder<>& builder, const char* name, llvm::Type* result,
                           std::initializer_list<std::uint32_t> numbers) {
  llvm::SmallVector<llvm::Value*> arguments;
  for (const std::uint32_t each : numbers) arguments.push_back(builder.getInt32(each));
  const llvm::SmallVector<llvm::Type*> types(numbers.size(), builder.getInt32Ty());
  return builder.CreateCall(builder.GetInsertBlock()->getModule()->getOrInsertFunction(
                                name, llvm::FunctionType::get(result, types, false)),
                            arguments);
}

llvm::Value* spec_constant(llvm::IRBuilder<>& builder, std::uint32_t id) {
  return call_spirv(builder, "_Z20__spirv_SpecConstantii", builder.getInt32Ty(), {id, 0});
}

void fold_space_queries(llvm::Function& function) {
  for (const auto& [name, asked] : {std::pair{"__refsycl_is_global", space::global},
                                    {"__refsycl_is_local", space::local},
                                    {"__refsycl_is_private", space::private_}})
    for (llvm::CallInst* call : calls_to(function, name)) {
      llvm::SmallVector<const llvm::Value*> origins;
      llvm::getUnderlyingObjects(call->getArgOperand(0), origins, nullptr, 0);
      std::set<unsigned> spaces;
      for (const llvm::Value* origin : origins)
        if (!llvm::isa<llvm::ConstantPointerNull>(origin))
          spaces.insert(origin->getType()->getPointerAddressSpace());
      if (!spaces.contains(space::generic) && (spaces.size() == 1 || !spaces.contains(asked)))
        replace(*call, llvm::ConstantInt::getBool(call->getType(), spaces.contains(asked)));
    }
}

} // namespace refsycl::compiler
