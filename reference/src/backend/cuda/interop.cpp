// How a context adopts the objects of a program that calls CUDA itself.

#include "backend/addressed_memory.hpp"
#include "cuda/channel.hpp"
#include "cuda/context.hpp"
#include "cuda/kernel.hpp"

#include <algorithm>

namespace refsycl::backend::cuda {
namespace {

using sycl::errc;
using sycl::detail::clause;

[[noreturn]] void refuse_unbuilt_code() {
  raise(errc::invalid, clause{"cuda-make-bundle"}, "a CUDA module is always executable");
}

} // namespace

void* checked(foreign object) {
  if (!object.handle) raise(errc::invalid, clause{"cuda-bad-handle"}, "the handle is null");
  return object.handle;
}

int device_of(context_handle subject) {
  auto* const before = ask(cu().CtxGetCurrent);
  int handle = 0;
  cu().CtxSetCurrent(subject);
  const result status = cu().CtxGetDevice.attempt(&handle);
  cu().CtxSetCurrent(before); // Even if that is none, since the program may destroy `subject`.
  if (status != result::success) fail(status, cu().CtxGetDevice.name);
  return handle;
}

// @clause{cuda-make-queue}
context::adopted_channel context::adopt_channel(foreign queue, backend::device* /*target*/) {
  auto* const handle = static_cast<stream_handle>(checked(queue));
  context_handle owner = nullptr;
  cu().StreamGetCtx(handle, &owner);
  const auto found = std::ranges::find(sites_, device_of(owner),
                                       [](const site& each) { return each.gpu->handle(); });
  if (found == sites_.end() || found->context() != owner)
    raise(errc::invalid, clause{"cuda-bad-handle"}, "the stream belongs to another context");
  return {std::make_unique<channel>(memory_, *found, false, handle), found->gpu, true, false};
}

// @clause{cuda-make-event}
event_ptr context::adopt_event(foreign signal) {
  return std::make_shared<foreign_event>(static_cast<event_handle>(checked(signal)),
                                         sites_.front().context());
}

// @clause{cuda-make-buffer}
std::unique_ptr<context::adopted_memory> context::adopt_memory(foreign memory) {
  const current_context entered{sites_.front().context()};
  void* base = nullptr;
  std::size_t size = 0;
  if (cu().MemGetAddressRange.attempt(&base, &size, checked(memory)) != result::success)
    raise(errc::invalid, clause{"cuda-bad-handle"}, "the address is in no allocation of CUDA");
  size -= static_cast<std::byte*>(memory.handle) - static_cast<std::byte*>(base);
  return std::make_unique<addressed_memory>(*this, *sites_.front().gpu, memory, size);
}

// @clause{cuda-make-kernel}
context::adopted_kernel context::adopt_kernel(foreign code, backend::device& target) {
  auto* const function = static_cast<function_handle>(checked(code));
  if (cu().FuncGetParamInfo.attempt == nullptr)
    raise(errc::feature_not_supported, clause{"cuda-make-kernel"},
          "make_kernel needs a driver for CUDA 12.4 or later");
  const current_context entered{site_of(target).context()};
  auto adopted = std::make_unique<foreign_kernel>(site_of(target), function);
  const std::size_t count = adopted->parameter_count();
  return {std::move(adopted), count, ask(cu().FuncGetName, function)};
}

// @clause{cuda-make-bundle}
std::unique_ptr<backend::program>
context::adopt_program(foreign code, program_state state,
                       std::span<backend::device* const> /*targets*/) {
  if (state != program_state::executable) refuse_unbuilt_code();
  return std::make_unique<program>(std::shared_ptr<CUmod_st>{
      std::shared_ptr<void>{}, static_cast<module_handle>(checked(code))});
}

std::unique_ptr<backend::program>
context::translate(std::span<backend::program* const> /*sources*/, program_state /*to*/,
                   std::span<backend::device* const> /*targets*/) {
  refuse_unbuilt_code();
}

// @clause{cuda-native-kernel}
std::unique_ptr<backend::program> context::program_of(backend::kernel& member) {
  return std::make_unique<program>(static_cast<kernel&>(member).module());
}

// @clause{cuda-native-buffer}
std::unique_ptr<object> context::view(void* memory, std::size_t /*bytes*/,
                                      std::shared_ptr<const void> owner) {
  return std::make_unique<address_view>(memory, std::move(owner));
}

} // namespace refsycl::backend::cuda
