#include "memory.hpp"

#include "entry.hpp"

#include <bit>
#include <cstring>
#include <map>

namespace software_driver {
namespace {

using allocation_map = std::map<const void*, std::shared_ptr<allocation>>;

allocation_map& allocations() { return immortal<allocation_map>(); }

std::size_t bytes_per_device = 2 * largest_allocation;
std::uint64_t latest_id = 0;

void allocate(ze_context_handle_t home, ze_device_handle_t owner, ze_memory_type_t type,
              std::size_t size, std::size_t alignment, void** out) {
  require(size != 0, "an allocation must not be empty", ZE_RESULT_ERROR_UNSUPPORTED_SIZE);
  require(alignment == 0 || std::has_single_bit(alignment), "an alignment must be a power of two",
          ZE_RESULT_ERROR_UNSUPPORTED_ALIGNMENT);
  constexpr std::size_t largest_alignment = 64 * 1024;
  if (alignment > largest_alignment) throw refusal{ZE_RESULT_ERROR_UNSUPPORTED_ALIGNMENT};
  if (size > largest_allocation) throw refusal{ZE_RESULT_ERROR_UNSUPPORTED_SIZE};

  const auto made = std::make_shared<allocation>();
  made->home = find<context>(home).get();
  if (owner) made->owner = made->home->member(owner);
  if (owner && made->owner->memory_used + size > bytes_per_device)
    throw refusal{ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY};
  if (posix_memalign(out, std::max(alignment, alignof(std::max_align_t)), size) != 0)
    throw refusal{ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY};
  made->bytes.reset(static_cast<std::byte*>(*out));
  made->size = size;
  made->id = ++latest_id;
  made->type = type;
  // Neither zero nor what an earlier allocation left, so that a missing copy shows.
  std::memset(*out, 0xA5, std::min<std::size_t>(size, 1 << 20));
  allocations().emplace(*out, made);
  if (owner) made->owner->memory_used += size;
}

void allocate_host(ze_context_handle_t home, const ze_host_mem_alloc_desc_t* on_host,
                   std::size_t size, std::size_t alignment, void** out) {
  expect(on_host, ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC);
  allocate(home, nullptr, ZE_MEMORY_TYPE_HOST, size, alignment, out);
}

void allocate_device(ze_context_handle_t home, const ze_device_mem_alloc_desc_t* on_device,
                     std::size_t size, std::size_t alignment, ze_device_handle_t owner,
                     void** out) {
  expect(on_device, ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC);
  find<device>(owner);
  allocate(home, owner, ZE_MEMORY_TYPE_DEVICE, size, alignment, out);
}

void allocate_shared(ze_context_handle_t home, const ze_device_mem_alloc_desc_t* on_device,
                     const ze_host_mem_alloc_desc_t* on_host, std::size_t size,
                     std::size_t alignment, ze_device_handle_t owner, void** out) {
  expect(on_device, ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC);
  expect(on_host, ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC);
  allocate(home, owner, ZE_MEMORY_TYPE_SHARED, size, alignment, out);
}

std::shared_ptr<allocation> allocation_in(ze_context_handle_t home, const void* address) {
  const auto wanted = find<context>(home);
  auto found = allocation_at(address);
  return found && found->home == wanted.get() ? found : nullptr;
}

void retire(allocation& memory) {
  if (memory.owner) memory.owner->memory_used -= memory.size;
  memory.destroyed = true;
}

void free_memory(ze_context_handle_t home, void* address) {
  const auto doomed = allocation_in(home, address);
  require(doomed && doomed->bytes.get() == address,
          "only the start of a live allocation of the context can be freed");
  require(doomed->users == 0, "memory must not be freed while the device refers to it",
          ZE_RESULT_ERROR_HANDLE_OBJECT_IN_USE);
  retire(*doomed);
  allocations().erase(address);
}

void get_allocation_properties(ze_context_handle_t home, const void* address,
                               ze_memory_allocation_properties_t* given,
                               ze_device_handle_t* owner) {
  auto& out = expect(given, ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES);
  const auto found = allocation_in(home, address);
  out.type = found ? found->type : ZE_MEMORY_TYPE_UNKNOWN;
  out.id = found ? found->id : 0;
  out.pageSize = 4096;
  if (owner) *owner = found && found->owner ? found->owner->handle : nullptr;
}

void get_address_range(ze_context_handle_t home, const void* address, void** base,
                       std::size_t* size) {
  const auto found = allocation_in(home, address);
  require(found != nullptr, "the address must be in a live allocation of the context");
  if (base) *base = found->bytes.get();
  if (size) *size = found->size;
}

} // namespace

std::shared_ptr<allocation> allocation_at(const void* address) {
  const auto next = allocations().upper_bound(address);
  if (next == allocations().begin()) return nullptr;
  const auto& candidate = std::prev(next)->second;
  return std::less<const void*>{}(address, candidate->bytes.get() + candidate->size) ? candidate
                                                                                     : nullptr;
}

void require_reachable(const allocation& memory, const context& home, const device& user) {
  require(memory.home == &home, "memory must belong to the context of the command list");
  require(!memory.owner || memory.owner.get() == &user,
          "memory must be accessible to the device of the command list");
}

void make_resident(ze_context_handle_t home, ze_device_handle_t user, void* address,
                   std::size_t /*size*/) {
  const auto found = allocation_in(home, address);
  require(found != nullptr, "the address must be in a live allocation of the context");
  require_reachable(*found, *found->home, *find<device>(user));
  found->resident = true;
}

void free_allocations_of(const context& home) {
  std::erase_if(allocations(), [&](const auto& entry) {
    if (entry.second->home == &home) retire(*entry.second);
    return entry.second->destroyed;
  });
}

std::size_t allocation_count() { return allocations().size(); }

std::size_t memory_size() { return bytes_per_device; }

void set_memory_size(std::size_t bytes) { bytes_per_device = bytes; }

} // namespace software_driver

ze_result_t zeGetMemProcAddrTable(ze_api_version_t /*version*/, ze_mem_dditable_t* table) {
  using namespace software_driver;
  table->pfnAllocHost = entry<"zeMemAllocHost", allocate_host>;
  table->pfnAllocDevice = entry<"zeMemAllocDevice", allocate_device>;
  table->pfnAllocShared = entry<"zeMemAllocShared", allocate_shared>;
  table->pfnFree = entry<"zeMemFree", free_memory>;
  table->pfnGetAllocProperties = entry<"zeMemGetAllocProperties", get_allocation_properties>;
  table->pfnGetAddressRange = entry<"zeMemGetAddressRange", get_address_range>;
  return ZE_RESULT_SUCCESS;
}
