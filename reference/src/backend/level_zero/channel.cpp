#include "level_zero/channel.hpp"

#include "level_zero/kernel.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace refsycl::backend::level_zero {

channel::channel(context& owner, device& target, bool profiling)
    : context_(owner), device_(target), profiling_(profiling) {
  auto queue = blank<ze_command_queue_desc_t>(ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC);
  queue.ordinal = target.queue_group();
  queue.mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS;
  // @clause{level-zero-native-queue}
  list_ = create<owned<ze_command_list_handle_t, &api::CommandListDestroy>>(
      ze().CommandListCreateImmediate, owner.handle().get(), target.handle(), &queue);
}

channel::channel(context& owner, device& target, shared<ze_command_list_handle_t> list)
    : context_(owner), device_(target), list_(std::move(list)) {}

channel::~channel() {
  if (pending_.empty() || unloading()) return;
  // This fails only if the device is lost, and then it refers to nothing any more.
  ze().EventHostSynchronize.attempt(pending_.back().done->handle(),
                                    std::numeric_limits<std::uint64_t>::max());
}

void channel::retire_complete() {
  while (!pending_.empty() &&
         pending_.front().done->poll() == sycl::info::event_command_status::complete)
    pending_.pop_front();
}

void channel::keep(std::shared_ptr<void> object) {
  pending_.back().uses.push_back(std::move(object));
}

template <class Append>
void channel::chain(std::shared_ptr<event> done, wait_list waits, const Append& append) {
  pending next{std::move(done), {}};
  std::vector<ze_event_handle_t> handles;
  const auto follow = [&](const std::shared_ptr<event>& earlier) {
    if (earlier->known_complete() || std::ranges::count(handles, earlier->handle()) != 0) return;
    handles.push_back(earlier->handle());
    next.uses.push_back(earlier);
    next.done->follow(earlier);
  };
  next.done->mark_as_own();
  if (!pending_.empty()) follow(pending_.back().done);
  for (const auto& earlier : waits) follow(std::static_pointer_cast<event>(earlier));

  // Recorded first: once the device has the command, nothing may fail and free its events.
  auto* const signal = pending_.emplace_back(std::move(next)).done->handle();
  try {
    append(signal, handles.size(), handles.empty() ? nullptr : handles.data());
  } catch (...) {
    pending_.pop_back();
    throw;
  }
}

template <class Append>
event_ptr channel::submit(wait_list waits, bool does_work, const Append& append) {
  retire_complete();
  const auto plain = [&] {
    return std::make_shared<pooled_event>(context_.events(false).acquire());
  };
  if (!profiling_) {
    chain(plain(), waits, append);
    return pending_.back().done;
  }
  const auto done =
      std::make_shared<timed_event>(context_.events(true).acquire(), device_.clock(), does_work);
  chain(plain(), waits, [&](auto... events) {
    ze().CommandListAppendWriteGlobalTimestamp(list_.get(), done->start_ticks(), events...);
  });
  keep(done);
  chain(done, {}, append);
  return done;
}

event_ptr channel::launch(const backend::launch& work, wait_list waits) {
  auto body = work.arguments;
  const bool through_memory = body.size() > largest_body_by_value;
  // @clause{kernel-argument-any-size}
  if (through_memory) upload_body(body, waits);
  void* const address = body_.memory.get();
  if (through_memory) body = std::as_bytes(std::span{&address, 1});

  auto& code = static_cast<kernel&>(work.kernel);
  const auto prepared = code.prepare(work, body);
  auto done = submit(waits, true, [&](auto... events) {
    ze().CommandListAppendLaunchKernel(list_.get(), code.handle().get(), &prepared.groups,
                                       events...);
  });
  keep(code.handle());
  if (through_memory) keep(body_.memory);
  return done;
}

event_ptr channel::copy(void* to, const void* from, std::size_t bytes, wait_list waits) {
  auto* const reader = context_.unreachable_owner(device_, from);
  auto* const writer = context_.unreachable_owner(device_, to);
  if (reader || writer)
    return copy_through_host(to, writer ? *writer : device_, from, reader ? *reader : device_,
                             bytes, waits);
  // @clause{queue-submit-plain-memory}
  if (!would_block(to, from, bytes)) return copy_directly(to, from, bytes, waits);

  void* const stage = reserve(staging_, bytes);
  copy_directly(stage, from, bytes, waits);
  keep(staging_.memory);
  auto done = copy_directly(to, stage, bytes, {});
  keep(staging_.memory);
  return done;
}

bool channel::would_block(void* to, const void* from, std::size_t bytes) const {
  if (bytes > largest_staged_copy) return false;
  const auto source = context_.type_of(from), target = context_.type_of(to);
  return (source == ZE_MEMORY_TYPE_UNKNOWN && target == ZE_MEMORY_TYPE_DEVICE) ||
         (source == ZE_MEMORY_TYPE_DEVICE && target == ZE_MEMORY_TYPE_UNKNOWN &&
          bytes <= largest_staged_download);
}

event_ptr channel::copy_directly(void* to, const void* from, std::size_t bytes, wait_list waits) {
  return submit(waits, true, [&](auto... events) {
    ze().CommandListAppendMemoryCopy(list_.get(), to, from, bytes, events...);
  });
}

// Level Zero counts in 32 bits. Past that, rows or planes lie so far apart that there are few.
event_ptr channel::copy_rows(const strided_copy& work, wait_list waits) {
  constexpr std::size_t largest = std::numeric_limits<std::uint32_t>::max();
  event_ptr done;
  const auto first_waits = [&] { return done ? wait_list{} : waits; };
  if (std::max({work.to_pitch.row, work.from_pitch.row, work.rows}) > largest) {
    for (std::size_t row = 0; row < work.rows * work.planes; ++row)
      done = copy_directly(work.target_of(row), work.source_of(row), work.row_bytes, first_waits());
    return done;
  }
  const bool is_solid =
      std::max({work.to_pitch.plane, work.from_pitch.plane, work.planes}) <= largest;
  const auto narrow = [](std::size_t value) { return static_cast<std::uint32_t>(value); };
  const ze_copy_region_t region{
      0, 0, 0, narrow(work.row_bytes), narrow(work.rows), is_solid ? narrow(work.planes) : 0};
  for (std::size_t plane = 0; plane < (is_solid ? 1 : work.planes); ++plane)
    done = submit(first_waits(), true, [&](auto... events) {
      ze().CommandListAppendMemoryCopyRegion(
          list_.get(), work.target_of(plane * work.rows), &region, narrow(work.to_pitch.row),
          is_solid ? narrow(work.to_pitch.plane) : 0, work.source_of(plane * work.rows), &region,
          narrow(work.from_pitch.row), is_solid ? narrow(work.from_pitch.plane) : 0, events...);
    });
  return done;
}

void* channel::reserve(workspace& space, std::size_t bytes) {
  if (bytes > space.capacity) {
    space.memory = context_.scratch().borrow(space.owner, std::bit_ceil(bytes));
    space.capacity = std::bit_ceil(bytes);
  }
  return space.memory.get();
}

event_ptr channel::fill(void* to, std::span<const std::byte> pattern, std::size_t bytes,
                        wait_list waits) {
  return submit(waits, true, [&](auto... events) {
    ze().CommandListAppendMemoryFill(list_.get(), to, pattern.data(), pattern.size(), bytes,
                                     events...);
  });
}

event_ptr channel::marker(wait_list waits) {
  return submit(waits, false,
                [&](auto... events) { ze().CommandListAppendBarrier(list_.get(), events...); });
}

// Each half runs on a channel of the device that can reach its end. Those channels are destroyed
// before the staging memory, and wait for their commands when they are.
event_ptr channel::copy_through_host(void* to, device& writer, const void* from, device& reader,
                                     std::size_t bytes, wait_list waits) {
  struct detour {
    detour(context& owner, device& reader, device& writer, std::size_t bytes)
        : staging(owner.scratch().borrow(nullptr, bytes)), reading(owner, reader, false),
          writing(owner, writer, false) {}

    std::shared_ptr<void> staging;
    channel reading, writing;
  };
  const auto route = std::make_shared<detour>(context_, reader, writer, bytes);
  const auto ready = marker(waits);
  const auto read = route->reading.copy(route->staging.get(), from, bytes, {&ready, 1});
  const auto written = route->writing.copy(to, route->staging.get(), bytes, {&read, 1});
  auto done = marker({&written, 1});
  keep(route);
  return done;
}

// The copy reads from memory of the channel's own: if the launch that follows is refused, core
// frees the body while the copy may still be pending.
void channel::upload_body(std::span<const std::byte> body, wait_list waits) {
  const auto source = std::make_shared<std::vector<std::byte>>(body.begin(), body.end());
  copy(reserve(body_, body.size()), source->data(), source->size(), waits);
  keep(source);
  keep(body_.memory);
}

} // namespace refsycl::backend::level_zero
