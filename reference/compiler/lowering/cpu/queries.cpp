// The work-item's queries, answered from its position and from the `cpu_work`.

#include "lowering/cpu/entry.hpp"

#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace refsycl::compiler::cpu {
namespace {

using llvm::Value;
using sycl::detail::cpu_work;

/// The query that a call makes, without its prefix. Empty if it makes none.
llvm::StringRef query_of(const llvm::CallInst& call) {
  static const std::set<llvm::StringRef> queries{
      "global_id",          "global_size",    "local_id",           "local_size",
      "group_id",           "group_count",    "sub_group_id",       "sub_group_count",
      "sub_group_local_id", "sub_group_size", "sub_group_max_size", "has_offset"};
  llvm::StringRef name = call.getCalledOperand()->getName();
  return name.consume_front("__refsycl_") && queries.contains(name) ? name : "";
}

using answer_for_axis = llvm::function_ref<Value*(unsigned axis)>;

/// Replaces a query, whose axis need not be a constant.
void answer(llvm::CallInst& call, answer_for_axis for_axis) {
  if (call.arg_empty()) return replace(call, for_axis(0));
  Value* axis = call.getArgOperand(0);
  if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(axis))
    return replace(call, for_axis(known->getLimitedValue(2)));
  llvm::IRBuilder<> builder{&call};
  Value* result = for_axis(2);
  for (const unsigned each : {1, 0}) {
    Value* is_it = builder.CreateICmpEQ(axis, builder.getInt32(each));
    result = builder.CreateSelect(is_it, for_axis(each), result);
  }
  replace(call, result);
}

/// Writes the answers at the start of the function, each once.
class work_item {
public:
  work_item(const entry& made, llvm::Instruction& start) : made_(made), builder_(&start) {}

  Value* get(llvm::StringRef query, unsigned axis = 0) {
    const auto key = std::pair{query, axis};
    if (!answers_.contains(key)) answers_[key] = compute(query, axis);
    return answers_[key];
  }

  /// Whether the lane has a work-item.
  Value* is_present() {
    Value* own = made_.runs_rows ? narrow(get("local_id")) : get("linear_id");
    return builder_.CreateICmpULT(own, get("run_length"));
  }

private:
  Value* wide(Value* value) { return builder_.CreateZExt(value, builder_.getInt64Ty(), "", true); }
  Value* narrow(Value* value) { return builder_.CreateTrunc(value, builder_.getInt32Ty()); }
  Value* add(Value* left, Value* right) { return builder_.CreateAdd(left, right, "", true, true); }
  Value* multiply(Value* left, Value* right) {
    return builder_.CreateMul(left, right, "", true, true);
  }
  Value* lanes() { return builder_.getInt32(made_.lanes()); }
  bool is_whole() const { return made_.description.needs_whole_vectors != 0; }

  unsigned most_items() const {
    return made_.source->facts.form == sycl::detail::kernel_form::nd_range
               ? sycl::detail::largest_cpu_work_group
               : sycl::detail::largest_cpu_work;
  }

  /// A size or an id, which the optimiser is told is at most `most` and maybe a multiple of the
  /// lanes.
  Value* load(std::size_t member, unsigned axis, std::uint64_t most, bool has_whole_vectors) {
    llvm::LoadInst* value = load_work(builder_, member + axis * sizeof(std::size_t));
    if (most != UINT64_MAX)
      value->setMetadata(llvm::LLVMContext::MD_range,
                         llvm::MDBuilder{value->getContext()}.createRange({64, 0}, {64, most + 1}));
    return has_whole_vectors && axis == 0 && is_whole()
               ? builder_.CreateAnd(value, ~std::uint64_t{made_.lanes() - 1})
               : value;
  }

  Value* local_id(unsigned axis) {
    if (made_.runs_rows && axis != 0)
      return ask(builder_, axis == 1 ? position::y : position::z, most_items());
    if (made_.runs_rows) return in_lanes(position::column);
    Value* rest = get("linear_id");
    for (unsigned inner = 0; inner < axis; ++inner)
      rest = builder_.CreateUDiv(rest, narrow(get("local_size", inner)));
    return axis + 1 == made_.source->facts.dimensions
               ? rest
               : builder_.CreateURem(rest, narrow(get("local_size", axis)));
  }

  Value* in_lanes(position vector) {
    Value* start = multiply(ask(builder_, vector, most_items() / made_.lanes()), lanes());
    return add(start, get("sub_group_local_id"));
  }

  // @clause{native-cpu-sub-groups} @clause{model-sub-group-layout}
  Value* compute_for_sub_group(llvm::StringRef query) {
    if (query == "id") return ask(builder_, position::vector, most_items());
    if (query == "local_id")
      return made_.lanes() == 1 ? static_cast<Value*>(builder_.getInt32(0))
                                : ask(builder_, position::lane, made_.lanes());
    if (query == "count") {
      Value* in_run = builder_.CreateUDiv(
          add(get("run_length"), builder_.getInt32(made_.lanes() - 1)), lanes());
      return made_.runs_rows ? multiply(in_run, get("rows")) : in_run;
    }
    if (query == "max_size" || !made_.has_idle_lanes()) return lanes();
    Value* before =
        multiply(ask(builder_, made_.runs_rows ? position::column : position::vector), lanes());
    return builder_.CreateBinaryIntrinsic(llvm::Intrinsic::umin,
                                          builder_.CreateSub(get("run_length"), before), lanes());
  }

  Value* compute(llvm::StringRef query, unsigned axis) {
    if (query.consume_front("sub_group_")) return compute_for_sub_group(query);
    if (query == "has_offset") return builder_.getInt1(!is_whole());
    if (query == "further_groups") return wide(ask(builder_, position::group, most_items()));
    if (query == "linear_id") return in_lanes(position::vector);
    if (query == "rows") {
      Value* height = get("local_size", 1);
      return narrow(multiply(height, get("local_size", 2)));
    }
    if (query == "run_length") { // The work-items that are cut into vectors at a time.
      Value* width = narrow(get("local_size"));
      return made_.runs_rows ? width : multiply(width, get("rows"));
    }
    const kernel_facts& facts = made_.source->facts;
    if (axis >= facts.dimensions) return builder_.getInt64(query.ends_with("_id") ? 0 : 1);
    const bool has_groups = facts.form == sycl::detail::kernel_form::nd_range;
    const std::uint64_t most = is_whole() ? sycl::detail::largest_whole_vector_range : UINT64_MAX;
    if (query == "local_id") return wide(local_id(axis));
    if (query == "local_size") {
      const std::size_t required = has_groups ? facts.traits.required_work_group_size[axis] : 0;
      return required != 0 && required <= most_items()
                 ? builder_.getInt64(required)
                 : load(offsetof(cpu_work, local_size), axis, most_items(), true);
    }
    Value* further =
        axis == 0 && made_.runs_several_groups() ? get("further_groups") : builder_.getInt64(0);
    if (query == "group_id")
      return sum(load(offsetof(cpu_work, group_id), axis, most, false), further);
    if (query == "group_count") return load(offsetof(cpu_work, group_count), axis, most, false);
    if (query == "global_size")
      return load(offsetof(cpu_work, global_size), axis, most, has_groups);
    Value* origin = load(offsetof(cpu_work, origin), axis, most, true);
    origin = sum(origin, multiply(further, get("local_size", axis)));
    return sum(origin, get("local_id", axis));
  }

  /// Of parts of a global id, with what is known of its size.
  Value* sum(Value* left, Value* right) {
    if (!is_whole()) return builder_.CreateAdd(left, right);
    left = narrow(left);
    return wide(add(left, narrow(right)));
  }

  const entry& made_;
  llvm::IRBuilder<> builder_;
  std::map<std::pair<llvm::StringRef, unsigned>, Value*> answers_;
};

} // namespace

llvm::LoadInst* load_work(llvm::IRBuilder<>& builder, std::size_t offset) {
  Value* work = builder.GetInsertBlock()->getParent()->getArg(work_parameter);
  return builder.CreateLoad(builder.getInt64Ty(),
                            builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), work, offset));
}

void pass_queries(llvm::Function& function) {
  llvm::SmallVector<llvm::Function*> asked;
  llvm::SmallVector<llvm::Type*> parameters{function.getFunctionType()->params()};
  std::map<const llvm::Function*, unsigned> first_parameter;
  const auto axes_of = [](const llvm::Function* query) { return query->arg_empty() ? 1U : 3U; };
  auto calls = all<llvm::CallInst>(function);
  std::erase_if(calls, [](const llvm::CallInst* call) { return query_of(*call).empty(); });
  for (const llvm::CallInst* call : calls)
    if (llvm::Function* query = call->getCalledFunction();
        first_parameter.emplace(query, parameters.size()).second) {
      asked.push_back(query);
      parameters.append(axes_of(query), query->getReturnType());
    }
  if (asked.empty()) return;

  auto* fresh =
      llvm::Function::Create(llvm::FunctionType::get(function.getReturnType(), parameters, false),
                             function.getLinkage(), "", function.getParent());
  fresh->takeName(&function);
  fresh->copyAttributesFrom(&function);
  fresh->setSubprogram(function.getSubprogram());
  fresh->splice(fresh->begin(), &function);
  for (llvm::Argument& each : function.args())
    each.replaceAllUsesWith(fresh->getArg(each.getArgNo()));
  for (llvm::CallInst* call : calls)
    answer(*call, [&, first = first_parameter[call->getCalledFunction()]](unsigned axis) {
      return fresh->getArg(first + axis);
    });

  for (llvm::User* user : llvm::to_vector(function.users())) {
    auto& old = *llvm::cast<llvm::CallInst>(user);
    llvm::IRBuilder<> builder{&old};
    llvm::SmallVector<Value*> arguments{old.args()};
    for (llvm::Function* query : asked)
      for (unsigned axis = 0; axis < axes_of(query); ++axis)
        arguments.push_back(query->arg_empty() ? builder.CreateCall(query)
                                               : builder.CreateCall(query, builder.getInt32(axis)));
    replace(old, builder.CreateCall(fresh, arguments));
  }
  function.eraseFromParent();
}

void answer_queries(const entry& made, llvm::BranchInst& start) {
  llvm::Function& function = *made.function;
  work_item self{made, start};
  for (llvm::CallInst* call : all<llvm::CallInst>(function))
    if (const llvm::StringRef query = query_of(*call); !query.empty())
      answer(*call, [&](unsigned axis) { return self.get(query, axis); });
  if (!made.has_idle_lanes()) return;

  // @clause{native-cpu-idle-lanes}
  auto* idle = llvm::BasicBlock::Create(function.getContext(), "", &function);
  llvm::ReturnInst::Create(function.getContext(), idle);
  llvm::ReplaceInstWithInst(
      &start, llvm::BranchInst::Create(start.getSuccessor(0), idle, self.is_present()));
}

} // namespace refsycl::compiler::cpu
