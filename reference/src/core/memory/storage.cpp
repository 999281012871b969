#include "core/memory/storage.hpp"

#include "core/observer.hpp"
#include "core/policy.hpp"

#include <algorithm>
#include <cstring>

namespace refsycl::core {

using sycl::detail::clause;

storage::storage(sycl::detail::buffer_source source)
    : source_(std::move(source)), history_(source_.bytes, source_.initial != nullptr) {
  the_observer().buffer_made(*this);
}

std::byte* storage::host_memory() {
  the_observer().buffer_takes_over(*this);
  const std::scoped_lock lock{allocation_mutex_};
  return host_memory_locked();
}

std::byte* storage::host_memory_locked() {
  if (host_ != nullptr || source_.bytes == 0) return host_;
  const bool may_adopt = source_.writable && !spare_program_memory_;
  // @clause{buffer-const-host-copy} @clause{update-host-borrowed} @clause{image-host-data}
  // @clause{buffer-use-host-ptr} @clause{image-use-host-ptr} @clause{buffer-initial-host-data}
  // @clause{buffer-host-data-unspecified}
  // @clause{buffer-from-range}
  if (source_.initial != nullptr && (may_adopt || source_.must_use_initial))
    return host_ = static_cast<std::byte*>(const_cast<void*>(source_.initial));

  try {
    host_allocation_ = the_policy().allocate_host_copy(source_);
  } catch (const std::bad_alloc&) {
    host_allocation_ = nullptr;
  }
  // @clause{buffer-allocation-error}
  // @clause{buffer-allocator}
  if (!host_allocation_)
    raise(sycl::errc::memory_allocation, clause{"buffer-allocation-failure"},
          "cannot allocate " + std::to_string(source_.bytes) + " bytes on the host for a buffer");
  host_ = static_cast<std::byte*>(host_allocation_.get());
  // The program's allocator may return the very memory that the buffer was constructed from.
  if (source_.initial == nullptr || source_.initial == host_) return host_;
  trace::span copying;
  if (trace::is_on())
    copying.copies(*this, source_.bytes, "program's memory", "host", "initial contents");
  // @clause{sampled-image-host-data} @clause{buffer-initial-host-data}
  // @clause{buffer-const-host-data} @clause{buffer-const-host-data-host-write}
  std::memcpy(host_, source_.initial, source_.bytes);
  the_observer().initialised(host_, source_.bytes);
  return host_;
}

// @clause{model-global-memory} @clause{model-memory-object-anywhere} @clause{backend-out-of-memory}
place storage::place_on(const channel& user) {
  const std::scoped_lock lock{allocation_mutex_};
  if (user.device.is_in_process() && the_policy().shares_host_memory()) {
    host_memory_locked();
    return nullptr;
  }
  for (const auto& memory : device_memories_)
    if (memory->device == &user.device && memory->transfer_channel->context == user.context)
      return memory.get();

  // Contents travel between devices by way of the host.
  if (!device_memories_.empty()) the_observer().buffer_takes_over(*this);
  if (source_.initial != nullptr || !device_memories_.empty()) host_memory_locked();
  const std::size_t alignment =
      std::max<std::size_t>(source_.alignment, user.device.properties().mem_base_addr_align / 8);
  auto bytes = user.context->allocate_owned(user.device, source_.bytes, alignment);
  // @clause{accessor-outside-command}
  the_observer().allocated_for_buffer(bytes.get());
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

bool storage::works_in_program_memory() {
  const std::scoped_lock lock{allocation_mutex_};
  return host_ == source_.initial;
}

// @clause{model-out-of-order} @clause{model-submission-order} @clause{model-buffer-sequence}
// @clause{model-overlap} @clause{sub-buffer-order}
void storage::gather_conflicts(graph_edit& /*edit*/, const requirement& need,
                               task_list& dependencies) {
  // @clause{backend-failed-transfer}
  history_.settle(need.offset, need.bytes);
  history_.for_each(need.offset, need.bytes, [&](std::size_t, const history::interval& part) {
    // @clause{buffer-order-read} @clause{buffer-order-write} @clause{host-accessor-waits}
    if (part.writer) dependencies.push_back(part.writer);
    // @clause{buffer-order-write} @clause{host-accessor-waits-for-readers}
    // @clause{host-accessor-admits-readers} @clause{host-accessor-several-readers}
    if (need.writes) dependencies.append(part.readers.begin(), part.readers.end());
  });
}

// @clause{model-memory-object-anywhere} @clause{model-buffer-sequence}
// @clause{consistency-between-devices}
void storage::gather_copies(graph_edit& edit, const requirement& need,
                            const std::shared_ptr<channel>& inbound, prerequisites& before,
                            const trace::user& cause) {
  // @clause{accessor-no-init-combined}
  if (need.discards || need.bytes == 0) return;
  const auto list_of = [](const task_ptr& one) { return one ? task_list{one} : task_list{}; };
  history_.for_each(need.offset, need.bytes, [&](std::size_t begin, history::interval& part) {
    if (part.holders.empty()) return;
    const auto copy = [&](const history::holder& from, core::place to,
                          const std::shared_ptr<channel>& carrier) {
      const auto at = [&](core::place where) { return allocated_address(where) + begin; };
      const auto transfer =
          task::transfer(carrier, {at(to), at(from.place), part.end - begin}, shared_from_this());
      task_list after = list_of(from.arrival);
      // A writer whose input failed comes later than what is copied, and may still run.
      if (part.writer && part.writer != from.arrival) after.push_back(part.writer);
      if (trace::is_on())
        trace::describe_transfer(*transfer, *this, from.place, to, need.writes, cause);
      edit.add(transfer, after, list_of(from.basis));
      // A transfer channel has no queue to retire its tasks, and each keeps the buffer alive.
      if (to == nullptr) edit.watch(transfer);
      part.add_copy(to, transfer);
    };
    // @clause{buffer-across-contexts} @clause{buffer-several-targets}
    if (part.held_at(need.place) == nullptr && part.held_at(nullptr) == nullptr)
      copy(part.latest(), nullptr, part.latest().place->transfer_channel);
    // @clause{buffer-across-contexts} @clause{copy-accessor-latest}
    if (part.held_at(need.place) == nullptr) copy(*part.held_at(nullptr), need.place, inbound);

    const history::holder& own = *part.held_at(need.place);
    if (own.arrival && own.arrival != part.writer) before.dependencies.push_back(own.arrival);
    // @clause{backend-failed-transfer}
    if (own.basis) before.needs.push_back(own.basis);
  });
}

// @clause{model-read-copies} @clause{model-submission-order}
void storage::record(graph_edit& /*edit*/, const requirement& need, const task_ptr& user) {
  // Comparing the owners is cheaper than counting a reference anew for each command.
  // @clause{buffer-destruction-error-queue}
  if (const auto& errors = user->errors;
      errors && (errors.owner_before(last_errors_) || last_errors_.owner_before(errors)))
    last_errors_ = errors;
  history_.for_each(need.offset, need.bytes, [&](std::size_t, history::interval& part) {
    // @clause{host-accessor-several-readers}
    if (need.writes)
      part.add_write(need.place, user, need.discards);
    else if (part.writer != user)
      append_pruning(part.readers, user);
  });
}

void storage::record_load(graph_edit& /*edit*/, const task_ptr& load) {
  history_.for_each(0, source_.bytes, [&](std::size_t, history::interval& part) {
    part = {.end = part.end, .writer = load, .holders = {{nullptr, load, load}}};
  });
}

} // namespace refsycl::core
