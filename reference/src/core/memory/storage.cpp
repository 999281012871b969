#include "core/memory/storage.hpp"
#include "core/monitor.hpp"

#include <algorithm>
#include <cstring>

namespace refsycl::core {

using sycl::detail::clause;

namespace {

std::size_t digest_of(const sycl::detail::buffer_source& source) {
  return std::hash<std::string_view>{}({static_cast<const char*>(source.initial), source.bytes});
}

} // namespace

// An empty buffer orders its users like any other, so it is tracked as if it had one byte.
storage::storage(sycl::detail::buffer_source source) : source_(std::move(source)) {
  auto& whole = intervals_[0];
  whole.end = std::max<std::size_t>(source_.bytes, 1);
  if (source_.initial != nullptr) whole.holders.push_back({nullptr, nullptr});
  if (active_monitor != nullptr && source_.initial != nullptr && source_.mutex == nullptr)
    borrowed_digest_ = digest_of(source_);
}

void storage::check_borrowed_memory() {
  if (active_monitor == nullptr) return;
  if (const std::size_t digest = borrowed_digest_.exchange(0);
      digest != 0 && digest != digest_of(source_))
    active_monitor->breach(
        clause{"buffer-host-data-exclusive"},
        "the memory that this buffer borrows has been changed since it was constructed");
}

std::byte* storage::host_memory() {
  check_borrowed_memory();
  const std::scoped_lock lock{allocation_mutex_};
  return host_memory_locked();
}

std::byte* storage::host_memory_locked() {
  if (host_ != nullptr || source_.bytes == 0) return host_;
  const bool may_adopt = source_.writable && !spare_program_memory_;
  if (source_.initial != nullptr && (may_adopt || source_.must_use_initial))
    return host_ = static_cast<std::byte*>(const_cast<void*>(source_.initial));

  try {
    host_allocation_ = active_monitor != nullptr && source_.has_default_allocator
                           ? active_monitor->allocate_host_copy(source_.bytes, source_.alignment)
                           : source_.allocate();
  } catch (const std::bad_alloc&) {
    host_allocation_ = nullptr;
  }
  if (!host_allocation_)
    raise(sycl::errc::memory_allocation, clause{"buffer-allocation-failure"},
          "cannot allocate " + std::to_string(source_.bytes) + " bytes on the host for a buffer");
  host_ = static_cast<std::byte*>(host_allocation_.get());
  if (source_.initial == nullptr) return host_;
  std::memcpy(host_, source_.initial, source_.bytes);
  if (active_monitor != nullptr) active_monitor->initialised(host_, source_.bytes);
  return host_;
}

place storage::place_on(const channel& user) {
  const std::scoped_lock lock{allocation_mutex_};
  // A monitor tells the host's accesses from a kernel's by their memory.
  if (user.device.is_host() && active_monitor == nullptr) {
    host_memory_locked();
    return nullptr;
  }
  for (const auto& memory : device_memories_)
    if (memory->device == &user.device && memory->transfer_channel->context == user.context)
      return memory.get();

  // Contents travel between devices by way of the host.
  if (!device_memories_.empty()) check_borrowed_memory();
  if (source_.initial != nullptr || !device_memories_.empty()) host_memory_locked();
  const std::size_t alignment =
      std::max<std::size_t>(source_.alignment, user.device.properties().mem_base_addr_align / 8);
  auto bytes = user.context->allocate_owned(user.device, source_.bytes, alignment);
  device_memories_.push_back(std::make_unique<device_memory>(
      device_memory{&user.device, user.context->transfer_channel(user.device), std::move(bytes)}));
  return device_memories_.back().get();
}

std::vector<place> storage::device_places() {
  const std::scoped_lock lock{allocation_mutex_};
  std::vector<core::place> places;
  places.reserve(device_memories_.size());
  for (const auto& memory : device_memories_) places.push_back(memory.get());
  return places;
}

void storage::spare_program_memory(bool spare) {
  const std::scoped_lock lock{allocation_mutex_};
  spare_program_memory_ = spare;
}

const storage::holder* storage::interval::held_at(core::place where) const {
  const auto found = std::ranges::find(holders, where, &holder::place);
  return found != holders.end() ? &*found : nullptr;
}

storage::interval_map::iterator storage::split_at(std::size_t offset) {
  const auto after = intervals_.upper_bound(offset);
  const auto around = std::prev(after);
  if (around->first == offset) return around;
  if (around->second.end == offset) return after;
  const auto upper = intervals_.emplace_hint(after, offset, around->second);
  around->second.end = offset;
  return upper;
}

void storage::for_each_interval(const requirement& need, const auto& visit) {
  const auto first = split_at(need.offset);
  const auto last = source_.bytes == 0 ? intervals_.end() : split_at(need.offset + need.bytes);
  for (auto next = first; next != last; ++next) visit(next->first, next->second);
}

void storage::gather_conflicts(graph_edit& /*edit*/, const requirement& need,
                               task_list& dependencies) {
  for_each_interval(need, [&](std::size_t, const interval& part) {
    if (part.writer) dependencies.push_back(part.writer);
    if (need.writes)
      dependencies.insert(dependencies.end(), part.readers.begin(), part.readers.end());
  });
}

void storage::gather_copies(graph_edit& edit, const requirement& need,
                            const std::shared_ptr<channel>& inbound,
                            const std::shared_ptr<error_sink>& errors, task_list& dependencies) {
  if (need.discards || need.bytes == 0) return;
  for_each_interval(need, [&](std::size_t begin, interval& part) {
    if (part.holders.empty()) return;
    const auto copy = [&](const holder from, core::place to, std::shared_ptr<channel> carrier) {
      const auto at = [&](core::place where) { return allocated_address(where) + begin; };
      auto transfer =
          std::make_shared<task>(work{std::move(carrier),
                                      {copy_step{at(to), at(from.place), part.end - begin}},
                                      {},
                                      {shared_from_this()}},
                                 errors);
      edit.add(transfer, from.arrival ? task_list{from.arrival} : task_list{});
      // A transfer channel has no queue to retire its tasks, and each of them keeps the buffer
      // alive.
      if (to == nullptr) edit.watch(transfer);
      part.holders.push_back({to, std::move(transfer)});
    };
    if (part.held_at(need.place) == nullptr && part.held_at(nullptr) == nullptr)
      copy(part.holders.front(), nullptr, part.holders.front().place->transfer_channel);
    if (part.held_at(need.place) == nullptr) copy(*part.held_at(nullptr), need.place, inbound);

    const auto& arrival = part.held_at(need.place)->arrival;
    if (arrival && arrival != part.writer) dependencies.push_back(arrival);
  });
}

void storage::record(graph_edit& /*edit*/, const requirement& need, const task_ptr& user) {
  for_each_interval(need, [&](std::size_t, interval& part) {
    if (need.writes) {
      part.writer = user;
      part.readers.clear();
      part.holders.assign(1, {need.place, user});
    } else if (part.writer != user) {
      append_pruning(part.readers, user);
    }
  });
}

} // namespace refsycl::core
