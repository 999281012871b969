#pragma once

#include "host_execution/fiber.hpp"
#include "host_execution/running_item.hpp"

#include <memory>

namespace refsycl::host_execution {

/// A fiber, with the work-items that it runs and what their order keeps about them.
template <class State>
struct alignas(128) strand : running_item {
  strand(std::size_t stack_size, std::size_t serial, fiber::function start)
      : context(stack_size, serial, start, this) {}

  fiber context;
  [[no_unique_address]] State state;
};

/// Work-items, by linear id within their work-group.
struct item_range {
  std::uint32_t first, count;
};

/// A barrier or a group function, as one work-item calls it.
struct group_call {
  sycl::memory_scope group;
  item_range members;
  sycl::detail::host_completion completion;
  const void* caller;
};

/// Local memory.
struct group_block {
  std::unique_ptr<std::byte, void (*)(std::byte*)> data{nullptr, nullptr};
  std::size_t size = 0, alignment = 0;

  bool holds(const volatile void* pointer) const { return lies_in(pointer, data.get(), size); }
};

} // namespace refsycl::host_execution
