#pragma once

#include "device.hpp"

#include <cstdlib>

namespace software_driver {

struct allocation : object {
  std::unique_ptr<std::byte, decltype(&std::free)> bytes{nullptr, std::free};
  std::size_t size = 0;
  std::uint64_t id = 0;
  ze_memory_type_t type{};
  const context* home = nullptr;
  std::shared_ptr<device> owner; ///< Null for memory that every device of the context can reach.
  bool resident = false;
};

/// The allocation that holds the byte at `address`, or null for ordinary host memory.
std::shared_ptr<allocation> allocation_at(const void* address);

/// Refuses memory of another context or another device.
void require_reachable(const allocation& memory, const context& home, const device& user);

void make_resident(ze_context_handle_t home, ze_device_handle_t user, void* address,
                   std::size_t size);
void free_allocations_of(const context& home);
std::size_t allocation_count();

std::size_t memory_size();
void set_memory_size(std::size_t bytes);

} // namespace software_driver
