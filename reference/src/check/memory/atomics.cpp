#include "check/memory/atomics.hpp"

#include "check/device/kernel_run.hpp"

namespace refsycl::check {
namespace {

bool acquires(int order) { return order != __ATOMIC_RELAXED && order != __ATOMIC_RELEASE; }
bool releases(int order) { return order >= __ATOMIC_RELEASE; }

/// After a release fence, each atomic write of the thread releases.
constinit thread_local bool host_has_fenced = false;

} // namespace

atomic_operation::atomic_operation(const volatile void* object, std::size_t bytes,
                                   const void* return_address)
    : object_(object), bytes_(bytes), return_address_(return_address),
      scope_(std::exchange(next_atomic_scope, reach::system)), memory_(arena::find(object)) {
  if (this_thread.kernel != nullptr) {
    if (scope_ == reach::none)
      report(clause{"atomic-ref-misuse"}, "an atomic operation has memory_scope::work_item",
             this_thread.calls().at(return_address));
    // Not in the constructor of atomic_ref, where an optimiser takes a reference to be aligned.
    if (reinterpret_cast<std::uintptr_t>(object) % bytes != 0)
      report(clause{"atomic-ref-misaligned"}, "an atomic operation has a misaligned object",
             this_thread.calls().at(return_address));
    checker_lock.let_others_in();
  } else if (memory_ != nullptr) {
    checker_lock.lock();
    start_device(); // The host may be waiting for a kernel by polling.
  }
}

atomic_operation::~atomic_operation() {
  if (this_thread.kernel != nullptr) return;
  if (memory_ != nullptr) checker_lock.unlock();
  if (acquires_on_host_) host_task_acquires();
}

void atomic_operation::check(bool writes) {
  const access made{
      object_, bytes_, writes, this_thread.calls().at(return_address_), access::value_use::needed,
      scope_};
  if (const kernel_run* const kernel = this_thread.kernel; kernel == nullptr)
    host_access(*memory_, made);
  else if (memory_ != nullptr)
    kernel_access(*memory_, made);
  else if (!kernel->may_reach(object_, writes))
    report_untracked(made);
}

// Between commands, and with the host, what is released is the whole command, and any atomic read
// of the object acquires it. That may hide a race there, but never makes one up.
void atomic_operation::reads(int order) {
  kernel_run* const kernel = this_thread.kernel;
  if (kernel == nullptr && memory_ == nullptr) {
    acquires_on_host_ = acquires(order);
    return;
  }
  if (memory_ != nullptr && scope_ >= reach::device) {
    const std::size_t offset = memory_->offset_of(object_);
    segment_set& known = kernel != nullptr ? kernel->owner.actor.known : this_thread.actor().known;
    if (const auto found = memory_->released.find(offset); found != memory_->released.end())
      known.add(found->second);
    if (kernel == nullptr && device().released.contains({memory_, offset})) {
      known.add(device().running->actor.known);
      known.add(device().order.command_segments());
    }
  }
  if (kernel != nullptr)
    kernel->order.atomic_read(const_cast<const void*>(object_), scope_, acquires(order));
  check(false);
}

void atomic_operation::writes(int order) {
  kernel_run* const kernel = this_thread.kernel;
  if (kernel == nullptr && memory_ == nullptr) {
    if (releases(order)) host_task_releases();
    return;
  }
  check(true);
  if (kernel == nullptr) {
    if (releases(order) || host_has_fenced)
      memory_->released[memory_->offset_of(object_)].add(this_thread.actor().publish());
    return;
  }
  const bool reaches_others =
      releases(order) ? scope_ >= reach::device : kernel->order.fence_scope() >= reach::device;
  if (reaches_others && memory_ != nullptr && memory_->use == allocation::role::usm)
    device().released.emplace(memory_, memory_->offset_of(object_));
  kernel->order.atomic_write(const_cast<const void*>(object_), scope_, releases(order));
}

void atomic_fence(int order) {
  const reach scope = std::exchange(next_atomic_scope, reach::system);
  if (this_thread.kernel != nullptr)
    return this_thread.kernel->order.fence(scope, acquires(order), releases(order));
  if (acquires(order)) host_task_acquires();
  if (releases(order)) {
    host_task_releases();
    host_has_fenced = true;
  }
}

} // namespace refsycl::check
