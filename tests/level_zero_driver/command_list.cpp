// Command lists and command queues.

#include "entry.hpp"
#include "kernel.hpp"
#include "memory.hpp"

#include <bit>
#include <cstring>
#include <limits>

namespace software_driver {
namespace {

struct command_queue : stream {};

/// An immediate list runs its commands as a stream of its own; a regular one only records them.
struct command_list : stream {
  bool immediate = false, closed = false;
  std::vector<command> recorded;

  const context& home() const { return static_cast<const context&>(*parent); }
};

using list_handle = ze_command_list_handle_t;

template <class Stream>
std::shared_ptr<Stream> make_stream(ze_context_handle_t home, ze_device_handle_t target,
                                    std::uint32_t group) {
  require(group < queue_group_count, "the device must have such a queue group");
  auto made = std::make_shared<Stream>();
  made->target = find<context>(home)->member(target);
  made->group = group;
  return made;
}

template <class Stream, class Handle>
void create_running(ze_context_handle_t home, ze_device_handle_t target,
                    const ze_command_queue_desc_t* description, Handle* out) {
  expect(description, ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC);
  require(description->index == 0, "the queue group must have such a queue");
  require(description->flags <= ZE_COMMAND_QUEUE_FLAG_EXPLICIT_ONLY,
          "a queue's flags must be those of API 1.4", ZE_RESULT_ERROR_INVALID_ENUMERATION);
  const auto made = make_stream<Stream>(home, target, description->ordinal);
  made->synchronous = description->mode == ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS;
  if constexpr (std::is_same_v<Stream, command_list>) made->immediate = true;
  publish(out, made, find<context>(home));
}

void create_list(ze_context_handle_t home, ze_device_handle_t target,
                 const ze_command_list_desc_t* description, list_handle* out) {
  const auto group =
      expect(description, ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC).commandQueueGroupOrdinal;
  publish(out, make_stream<command_list>(home, target, group), find<context>(home));
}

void close_list(list_handle handle) {
  const auto list = find<command_list>(handle);
  list->closed = !list->immediate;
}

void reset_list(list_handle handle) {
  const auto list = find<command_list>(handle);
  require(list->users == 0, "a command list must not be reset while the device refers to it",
          ZE_RESULT_ERROR_HANDLE_OBJECT_IN_USE);
  list->recorded.clear();
  list->closed = false;
}

ze_result_t drain(const stream& source, std::uint64_t timeout) {
  return wait_until([&] { return source.users == 0; }, timeout);
}

ze_result_t drain_if_synchronous(const stream& source) {
  return source.synchronous ? drain(source, std::numeric_limits<std::uint64_t>::max())
                            : ZE_RESULT_SUCCESS;
}

ze_result_t append(list_handle handle, command work, ze_event_handle_t signal,
                   std::uint32_t wait_count, ze_event_handle_t* waits) {
  const auto list = find<command_list>(handle);
  require(!list->closed, "a closed command list takes no commands");
  require(waits || wait_count == 0, "the events to wait for must be given",
          ZE_RESULT_ERROR_INVALID_SIZE);
  const auto use = [&](ze_event_handle_t given) {
    auto found = find<event>(given);
    require(
        found->pool().parent == list->parent &&
            std::ranges::count(found->pool().devices, list->target) != 0,
        "an event must belong to the context, and be visible to the device, of the command list",
        ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT);
    work.uses.push_back(found);
    return found;
  };
  for (auto* each : std::span{waits, wait_count}) work.waits.push_back(use(each));
  if (signal) work.signal = use(signal);

  if (list->immediate)
    submit(list, std::move(work));
  else
    list->recorded.push_back(std::move(work));
  return drain_if_synchronous(*list);
}

/// Notes that `work` touches some bytes. Gives their allocation, or null for ordinary host memory.
const allocation* touch(command& work, list_handle handle, const void* start, std::size_t size) {
  require(size != 0, "a command must not be given zero bytes", ZE_RESULT_ERROR_INVALID_SIZE);
  const auto list = find<command_list>(handle);
  const auto memory = allocation_at(start);
  require(memory == allocation_at(static_cast<const std::byte*>(start) + size - 1),
          "a command must stay inside an allocation");
  if (!memory) return nullptr;
  require_reachable(*memory, list->home(), *list->target);
  work.uses.push_back(memory);
  return memory.get();
}

const allocation* write_to(command& work, list_handle handle, void* start, std::size_t size) {
  const auto* memory = touch(work, handle, start, size);
  work.writes_host_memory = !memory || memory->type != ZE_MEMORY_TYPE_DEVICE;
  return memory;
}

ze_result_t append_copy(list_handle handle, void* to, const void* from, std::size_t size,
                        ze_event_handle_t signal, std::uint32_t count, ze_event_handle_t* waits) {
  command work;
  const allocation* const source = touch(work, handle, from, size);
  const allocation* const target = write_to(work, handle, to, size);
  const auto [low, high] =
      std::minmax({reinterpret_cast<std::uintptr_t>(to), reinterpret_cast<std::uintptr_t>(from)});
  require(high - low >= size, "the two ends of a copy must not overlap",
          ZE_RESULT_ERROR_OVERLAPPING_REGIONS);
  work.effect = [=] { std::memcpy(to, from, size); };
  const auto result = append(handle, std::move(work), signal, count, waits);

  // Intel's driver does these copies on the calling thread, once the work before them has ended.
  const auto is_device = [](const allocation* memory) {
    return memory && memory->type == ZE_MEMORY_TYPE_DEVICE;
  };
  const bool blocks = (!source && is_device(target) && size <= std::size_t{4} << 20) ||
                      (is_device(source) && !target && size <= 1024);
  if (blocks && result == ZE_RESULT_SUCCESS && find<command_list>(handle)->immediate)
    return drain(*find<command_list>(handle), std::numeric_limits<std::uint64_t>::max());
  return result;
}

/// One end of a copy of a region.
struct region_layout {
  ze_copy_region_t region;
  std::size_t pitch, slice_pitch;

  std::size_t slices() const { return std::max<std::size_t>(region.depth, 1); }
  std::size_t offset(std::size_t row, std::size_t slice) const {
    return (region.originZ + slice) * slice_pitch + (region.originY + row) * pitch + region.originX;
  }
  std::size_t span() const {
    require(region.width != 0 && region.height != 0, "a region must not be empty",
            ZE_RESULT_ERROR_INVALID_SIZE);
    require(pitch >= region.width && (region.depth == 0 || slice_pitch >= pitch * region.height),
            "a pitch must hold a row, and a slice pitch a slice", ZE_RESULT_ERROR_INVALID_SIZE);
    return offset(region.height - 1, slices() - 1) + region.width;
  }
};

ze_result_t append_region_copy(list_handle handle, void* to, const ze_copy_region_t* to_region,
                               std::uint32_t to_pitch, std::uint32_t to_slice_pitch,
                               const void* from, const ze_copy_region_t* from_region,
                               std::uint32_t from_pitch, std::uint32_t from_slice_pitch,
                               ze_event_handle_t signal, std::uint32_t count,
                               ze_event_handle_t* waits) {
  require(to_region->width == from_region->width && to_region->height == from_region->height &&
              to_region->depth == from_region->depth,
          "the two regions of a copy must have one size", ZE_RESULT_ERROR_INVALID_SIZE);
  const region_layout target{*to_region, to_pitch, to_slice_pitch},
      source{*from_region, from_pitch, from_slice_pitch};
  command work;
  touch(work, handle, from, source.span());
  write_to(work, handle, to, target.span());
  work.effect = [=] {
    for (std::size_t slice = 0; slice < source.slices(); ++slice)
      for (std::size_t row = 0; row < source.region.height; ++row)
        std::memcpy(static_cast<std::byte*>(to) + target.offset(row, slice),
                    static_cast<const std::byte*>(from) + source.offset(row, slice),
                    source.region.width);
  };
  return append(handle, std::move(work), signal, count, waits);
}

ze_result_t append_fill(list_handle handle, void* to, const void* pattern, std::size_t pattern_size,
                        std::size_t size, ze_event_handle_t signal, std::uint32_t count,
                        ze_event_handle_t* waits) {
  require(std::has_single_bit(pattern_size) &&
              pattern_size <= largest_fill_pattern(find<command_list>(handle)->group),
          "a pattern's size must be a power of two up to maxMemoryFillPatternSize",
          ZE_RESULT_ERROR_INVALID_SIZE);
  require(size % pattern_size == 0 && reinterpret_cast<std::uintptr_t>(to) % pattern_size == 0,
          "a pattern's size must divide both the address and the size of a fill");
  command work;
  require(write_to(work, handle, to, size) != nullptr, "a fill must be of an allocation");
  work.effect = [=, bytes = std::string{static_cast<const char*>(pattern), pattern_size}] {
    auto* const start = static_cast<char*>(to);
    std::ranges::copy(bytes, start);
    for (auto filled = pattern_size; filled < size; filled *= 2)
      std::memcpy(start + filled, start, std::min(filled, size - filled));
  };
  return append(handle, std::move(work), signal, count, waits);
}

ze_result_t append_timestamp(list_handle handle, std::uint64_t* to, ze_event_handle_t signal,
                             std::uint32_t count, ze_event_handle_t* waits) {
  command work;
  require(write_to(work, handle, to, sizeof *to) != nullptr,
          "a timestamp must be written to an allocation");
  work.effect = [to] {
    const std::scoped_lock lock{driver_mutex()};
    *to = global_counter.read();
  };
  return append(handle, std::move(work), signal, count, waits);
}

ze_result_t append_launch(list_handle handle, ze_kernel_handle_t kernel,
                          const ze_group_count_t* groups, ze_event_handle_t signal,
                          std::uint32_t count, ze_event_handle_t* waits) {
  const auto list = find<command_list>(handle);
  require(list->group == compute_group, "a kernel needs a queue group that computes",
          ZE_RESULT_ERROR_INVALID_COMMAND_LIST_TYPE);
  return append(handle, make_launch(kernel, *groups, list->home(), *list->target), signal, count,
                waits);
}

ze_result_t append_barrier(list_handle handle, ze_event_handle_t signal, std::uint32_t count,
                           ze_event_handle_t* waits) {
  command work;
  work.waits_for_earlier = count == 0;
  work.blocks_later = true;
  return append(handle, std::move(work), signal, count, waits);
}

ze_result_t append_signal(list_handle handle, ze_event_handle_t signal) {
  return append(handle, {}, signal, 0, nullptr);
}

ze_result_t append_wait(list_handle handle, std::uint32_t count, ze_event_handle_t* waits) {
  return append(handle, {}, nullptr, count, waits);
}

ze_result_t execute(ze_command_queue_handle_t handle, std::uint32_t count, list_handle* lists,
                    ze_fence_handle_t fence) {
  if (fence) return ZE_RESULT_ERROR_UNSUPPORTED_FEATURE;
  require(count != 0, "at least one command list must be executed", ZE_RESULT_ERROR_INVALID_SIZE);
  const auto queue = find<command_queue>(handle);
  for (auto* each : std::span{lists, count}) {
    const auto list = find<command_list>(each);
    require(list->closed, "only a closed, regular command list can be executed",
            ZE_RESULT_ERROR_INVALID_COMMAND_LIST_TYPE);
    require(list->parent == queue->parent && list->target == queue->target &&
                list->group == queue->group,
            "a command list must share its queue's context, device and queue group",
            ZE_RESULT_ERROR_INVALID_COMMAND_LIST_TYPE);
    require(list->users == 0, "a command list must not be executed while the device refers to it");
    for (auto work : list->recorded) {
      require(std::ranges::none_of(work.uses, &object::destroyed),
              "a command list must not refer to what has been destroyed");
      work.uses.push_back(list);
      submit(queue, std::move(work));
    }
  }
  return drain_if_synchronous(*queue);
}

ze_result_t synchronize(ze_command_queue_handle_t handle, std::uint64_t timeout) {
  return drain(*find<command_queue>(handle), timeout);
}

} // namespace
} // namespace software_driver

using namespace software_driver;

ze_result_t zeGetCommandQueueProcAddrTable(ze_api_version_t /*version*/,
                                           ze_command_queue_dditable_t* table) {
  using handle = ze_command_queue_handle_t;
  table->pfnCreate = entry<"zeCommandQueueCreate", create_running<command_queue, handle>>;
  table->pfnDestroy = exclusive_entry<"zeCommandQueueDestroy", destroy<command_queue, handle>>;
  table->pfnExecuteCommandLists = entry<"zeCommandQueueExecuteCommandLists", execute>;
  table->pfnSynchronize = entry<"zeCommandQueueSynchronize", synchronize>;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeGetCommandListProcAddrTable(ze_api_version_t /*version*/,
                                          ze_command_list_dditable_t* table) {
  table->pfnCreate = entry<"zeCommandListCreate", create_list>;
  table->pfnCreateImmediate =
      entry<"zeCommandListCreateImmediate", create_running<command_list, list_handle>>;
  table->pfnDestroy = exclusive_entry<"zeCommandListDestroy", destroy<command_list, list_handle>>;
  table->pfnClose = exclusive_entry<"zeCommandListClose", close_list>;
  table->pfnReset = exclusive_entry<"zeCommandListReset", reset_list>;
  table->pfnAppendMemoryCopy = exclusive_entry<"zeCommandListAppendMemoryCopy", append_copy>;
  table->pfnAppendMemoryCopyRegion =
      exclusive_entry<"zeCommandListAppendMemoryCopyRegion", append_region_copy>;
  table->pfnAppendMemoryFill = exclusive_entry<"zeCommandListAppendMemoryFill", append_fill>;
  table->pfnAppendWriteGlobalTimestamp =
      exclusive_entry<"zeCommandListAppendWriteGlobalTimestamp", append_timestamp>;
  table->pfnAppendLaunchKernel = exclusive_entry<"zeCommandListAppendLaunchKernel", append_launch>;
  table->pfnAppendBarrier = exclusive_entry<"zeCommandListAppendBarrier", append_barrier>;
  table->pfnAppendSignalEvent = exclusive_entry<"zeCommandListAppendSignalEvent", append_signal>;
  table->pfnAppendWaitOnEvents = exclusive_entry<"zeCommandListAppendWaitOnEvents", append_wait>;
  return ZE_RESULT_SUCCESS;
}
