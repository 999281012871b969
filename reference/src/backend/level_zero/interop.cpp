// How a context adopts the objects of a program that calls Level Zero itself.

#include "backend/addressed_memory.hpp"
#include "level_zero/channel.hpp"
#include "level_zero/kernel.hpp"

#include <algorithm>

namespace refsycl::backend::level_zero {
namespace {

using sycl::errc;
using sycl::detail::clause;

[[noreturn]] void refuse_unbuilt_code() {
  throw sycl::exception{errc::invalid, "a Level Zero module is always executable"};
}

} // namespace

void* checked(foreign object) {
  if (!object.handle) raise(errc::invalid, clause{"level-zero-null-handle"}, "the handle is null");
  return object.handle;
}

// @clause{level-zero-make-queue}
context::adopted_channel context::adopt_channel(foreign list, backend::device* target) {
  if (std::ranges::count(devices_, target) == 0)
    raise(errc::invalid, clause{"level-zero-queue-device"},
          "the command list's device is not in the context");
  auto handle =
      adopt<ze_command_list_handle_t, &api::CommandListDestroy>(checked(list), list.owned);
  return {std::make_unique<channel>(*this, static_cast<device&>(*target), std::move(handle)),
          target, false, false};
}

// @clause{level-zero-make-event}
event_ptr context::adopt_event(foreign signal) {
  return std::make_shared<event>(static_cast<ze_event_handle_t>(checked(signal)));
}

// @clause{level-zero-make-buffer}
std::unique_ptr<context::adopted_memory> context::adopt_memory(foreign memory) {
  auto found =
      blank<ze_memory_allocation_properties_t>(ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES);
  ze().MemGetAllocProperties(handle_.get(), checked(memory), &found, nullptr);
  if (found.type == ZE_MEMORY_TYPE_UNKNOWN)
    raise(errc::invalid, clause{"level-zero-buffer-foreign"},
          "the address is in no allocation of the context");
  void* base = nullptr;
  std::size_t size = 0;
  ze().MemGetAddressRange(handle_.get(), memory.handle, &base, &size);
  size -= static_cast<std::byte*>(memory.handle) - static_cast<std::byte*>(base);
  auto* const owner = unreachable_owner(*devices_.front(), memory.handle);
  return std::make_unique<addressed_memory>(*this, owner ? *owner : *devices_.front(), memory,
                                            size);
}

// @clause{level-zero-make-kernel}
context::adopted_kernel context::adopt_kernel(foreign code, backend::device& target) {
  auto adopted = std::make_unique<kernel>(static_cast<ze_kernel_handle_t>(checked(code)),
                                          static_cast<device&>(target));
  const auto count = adopted->argument_count();
  auto name = text_of(ze().KernelGetName, adopted->handle().get());
  return {std::move(adopted), count, std::move(name)};
}

// @clause{level-zero-make-bundle}
std::unique_ptr<backend::program>
context::adopt_program(foreign code, program_state state,
                       std::span<backend::device* const> /*targets*/) {
  if (state != program_state::executable) refuse_unbuilt_code();
  return std::make_unique<program>(
      adopt<ze_module_handle_t, &api::ModuleDestroy>(checked(code), code.owned));
}

std::unique_ptr<backend::program>
context::translate(std::span<backend::program* const> /*sources*/, program_state /*to*/,
                   std::span<backend::device* const> /*targets*/) {
  refuse_unbuilt_code();
}

std::unique_ptr<backend::program> context::program_of(backend::kernel& member) {
  return std::make_unique<program>(static_cast<kernel&>(member).module());
}

std::unique_ptr<object> context::view(void* memory, std::size_t /*bytes*/,
                                      std::shared_ptr<const void> owner) {
  return std::make_unique<address_view>(memory, std::move(owner));
}

} // namespace refsycl::backend::level_zero
