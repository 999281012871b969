#include "core/memory/buffer.hpp"

#include "core/execution/waiting.hpp"
#include "core/observer.hpp"

#include <cstring>

namespace refsycl::core {

buffer::buffer(sycl::detail::buffer_source source)
    : storage(std::make_shared<core::storage>(std::move(source))), bytes(storage->source().bytes) {}

// @clause{sub-buffer-aliases-parent} @clause{sub-buffer-keeps-parent}
buffer::buffer(std::shared_ptr<buffer> whole, std::size_t offset, std::size_t bytes)
    : parent(std::move(whole)), storage(parent->storage), offset(offset), bytes(bytes) {}

/// @clause{buffer-destructor-blocks} @clause{model-destruction} @clause{model-wait-happens-before}
buffer::~buffer() {
  // @clause{process-fork-exit}
  if (made_.is_inherited()) return;
  trace::span blocked;
  if (trace::is_on() && (must_wait() || (final_data_ && *final_data_)))
    blocked.waits("buffer destructor", storage.get());
  // @clause{buffer-host-data-exclusive}
  if (!parent) the_observer().buffer_takes_over(*storage);
  try {
    write_back();
  } catch (...) {
    // @clause{buffer-destruction-error}
    report(std::current_exception());
  }
  the_observer().buffer_ends(*this);
  if (parent) return;

  const bool waits = must_wait();
  task_list users;
  {
    graph_edit edit;
    // @clause{buffer-destructor-waits}
    storage->gather_conflicts(edit, whole(true), users);
    // @clause{buffer-outlived-by-commands}
    if (!waits)
      for (const auto& user : users) edit.watch(user);
  }
  // @clause{buffer-destructor-returns-early}
  if (!waits) return;
  // @clause{buffer-destructor-waits}
  wait(users);
  // @clause{require-after-buffer}
  storage->is_handed_back.store(true, std::memory_order_relaxed);
}

/// @clause{image-destruction-error} @clause{image-destruction-error-context}
/// @clause{buffer-destruction-error-queue}
void buffer::report(const std::exception_ptr& error) {
  std::shared_ptr<error_sink> errors;
  {
    graph_edit edit;
    errors = storage->last_errors(edit);
  }
  if (errors)
    errors->add(error);
  else
    print_error(error);
}

void buffer::set_final_data(sycl::detail::final_data destination) {
  final_data_ = std::move(destination);
  note_destination();
}

void buffer::set_write_back(bool flag) {
  write_back_ = flag;
  note_destination();
}

// A program that turns the write-back away from its own memory expects that memory to stay as it
// is.
void buffer::note_destination() {
  if (!parent) storage->spare_program_memory(final_data_ || !write_back_.value_or(true));
}

// @clause{buffer-shared-ptr-write-back} @clause{buffer-shared-ptr-ownership}
// @clause{buffer-unique-ptr}
// @clause{buffer-destructor-returns-early}
// @clause{sub-buffer-keeps-parent}
bool buffer::program_keeps_memory() const {
  const auto& source = storage->source();
  return !parent && source.initial != nullptr && source.initial_owner.use_count() != 1;
}

// Shared memory that gets no write-back, and in which no command works, is of no more concern.
// @clause{model-destruction} @clause{model-destruction-at-once} @clause{buffer-destructor-blocks}
// @clause{buffer-destructor-returns-early}
bool buffer::must_wait() const {
  const auto& source = storage->source();
  // @clause{image-write-back} @clause{image-shared-pointer-given-up}
  if (storage->is_image) return source.initial != nullptr; // An image's rule has no exception.
  // @clause{buffer-final-data-null}
  const bool is_let_go = source.initial_owner && source.mutex == nullptr && final_data_ &&
                         !*final_data_ && !storage->works_in_program_memory();
  return program_keeps_memory() && !is_let_go;
}

void buffer::write_back() {
  const auto& source = storage->source();
  // @clause{buffer-final-data-null} @clause{image-no-host-data} @clause{buffer-from-range}
  // @clause{buffer-const-host-data} @clause{buffer-const-elements}
  const bool has_destination =
      final_data_ ? *final_data_ != nullptr : source.writable && program_keeps_memory();
  // @clause{buffer-final-data-needs-write} @clause{buffer-set-write-back}
  // @clause{buffer-write-back-forced} @clause{image-forced-write-back}
  // @clause{image-forced-write-back-unwritten} @clause{image-no-write-back}
  if (!has_destination || !write_back_.value_or(storage->written)) return;

  const std::byte* const contents = storage->host_memory() + offset;
  const host_access reading{whole(false), "write-back at destruction"};
  if (final_data_) the_observer().writing_final_data(*this);
  std::unique_lock<std::mutex> lock;
  // @clause{buffer-use-mutex}
  // @clause{buffer-write-back}
  if (source.mutex != nullptr) lock = std::unique_lock{*source.mutex};
  trace::span copying;
  if (trace::is_on() && (final_data_ || contents != source.initial))
    copying.copies(*storage, bytes, "host", "program's memory", "write-back at destruction");
  // @clause{buffer-final-data} @clause{buffer-write-back}
  if (final_data_)
    (*final_data_)(contents);
  else if (contents != source.initial && bytes != 0)
    std::memcpy(const_cast<void*>(source.initial), contents, bytes);
}

// @clause{model-host-accessor-barrier} @clause{model-wait-happens-before}
host_access::host_access(const requirement& need, const char* purpose) {
  const trace::user cause{.name = purpose};
  prerequisites before;
  {
    graph_edit edit;
    need.storage->gather_conflicts(edit, need, before.dependencies);
    need.storage->gather_copies(edit, need, need.place ? need.place->transfer_channel : nullptr,
                                before, cause);
    if (trace::is_on()) {
      trace::describe_access(*hold_, *need.storage, cause);
      trace::added(*hold_, before.dependencies, before.needs);
    }
    // @clause{host-accessor-holds-commands}
    need.storage->record(edit, need, hold_);
  }
  // @clause{host-accessor-waits} @clause{host-accessor-waits-for-readers}
  wait_for_results(before.dependencies);
  // @clause{host-accessor-in-command}
  the_observer().host_access_begins(*hold_, need);
  // @clause{backend-failed-transfer}
  try {
    require_success(before.needs);
  } catch (...) {
    release(hold_);
    throw;
  }
  if (trace::is_on()) trace::access_begins(*hold_);
}

host_access::~host_access() {
  // @clause{host-accessor-holds-commands}
  if (!made_.is_inherited()) release(hold_);
}

} // namespace refsycl::core
