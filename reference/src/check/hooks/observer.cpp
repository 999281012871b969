// What the runtime's core tells the checker.

#include "check/device/device.hpp"
#include "check/hooks/policy.hpp"
#include "check/host/borrowed.hpp"
#include "check/host/copies.hpp"
#include "check/host/final_data.hpp"
#include "check/host/task_footprints.hpp"
#include "check/memory/accesses.hpp"
#include "check/report/options.hpp"
#include "check/report/report.hpp"

#include "core/monitor.hpp"
#include "core/plan/queue.hpp"

namespace refsycl::check {
namespace {

/// A host task may have learnt from the program's threads by means that the checker cannot see.
void add_what_this_thread_knows(segment_set& known) {
  known.add(program_actor().publish());
  known.add(this_thread.actor().publish());
}

class checking_observer final : public core::observer {
public:
  void breach(clause rule, const char* summary) override {
    const std::scoped_lock lock{checker_lock};
    report(rule, summary, current_site());
  }

  void submitted(core::task& action, const core::command_group& group) override {
    const std::scoped_lock lock{checker_lock};
    command& next = *command_of(action);
    next.submitted = current_site();
    next.context = &group.queue.channel->context->driver();
    next.target = &group.queue.channel->device.driver;
    next.local_parts = group.local_parts;
    for (const auto& need : group.requirements) {
      next.add_use(need);
      note_use_of_borrowed(next, need);
    }
    watch_copies(next, action.planned());
    if (this_thread.host_task != nullptr)
      report(clause{"host-task-captured-handles"}, "a host task submits to a queue",
             next.submitted);
  }

  void added(core::task& next, const core::task_list& dependencies) override {
    const std::scoped_lock lock{checker_lock};
    command& subject = *command_of(next);
    // A copy of the runtime's is put down to the call that needed it.
    if (subject.submitted == site::unknown) subject.submitted = current_site();
    add_what_this_thread_knows(subject.actor.known);
    for (const auto& earlier : dependencies) subject.dependencies.push_back(command_of(*earlier));
  }

  void issuing(core::task& next) override {
    command_being_issued = static_cast<command*>(next.observer_state.get());
  }

  void host_task_begins(core::task& subject) override {
    const std::scoped_lock lock{checker_lock};
    this_thread.counted = true;
    begin_footprints();
    this_thread.host_task = command_of(subject).get();
    this_thread.calls().continue_from(this_thread.host_task->submitted);
    this_thread.host_task->begin();
    ++running_host_tasks;
  }

  void host_task_ends() override {
    const std::scoped_lock lock{checker_lock};
    end_footprints();
    this_thread.calls().continue_from(site::unknown);
    std::exchange(this_thread.host_task, nullptr)->finish();
    --running_host_tasks;
  }

  void host_access_begins(core::task& hold, const core::requirement& need) override {
    const std::scoped_lock lock{checker_lock};
    // A write-back has no part: only an accessor has.
    if (this_thread.host_task != nullptr && need.part)
      report(clause{"host-accessor-in-command"}, "a host task constructs a host accessor",
             current_site());
    command& subject = *command_of(hold);
    subject.submitted = current_site();
    subject.holder = std::this_thread::get_id();
    subject.add_use(need);
    note_use_of_borrowed(subject, need);
    subject.begin();
  }

  void releasing(core::task& hold) override {
    const std::scoped_lock lock{checker_lock};
    command& subject = *command_of(hold);
    add_what_this_thread_knows(subject.actor.known);
    subject.finish();
  }

  void disposal_begins() override { this_thread.is_disposing = true; }
  void disposal_ends() override { this_thread.is_disposing = false; }

  void waiting(core::task& awaited) override {
    std::unique_lock lock{checker_lock};
    check_for_deadlock(*command_of(awaited), lock);
  }

  void synchronised(core::task& complete) override {
    const std::scoped_lock lock{checker_lock};
    const segment_set& known = command_of(complete)->actor.known;
    program_actor().known.add(known);
    this_thread.actor().known.add(known);
    forget_copies_in(known);
  }

  void allocated_usm(void* address) override {
    const std::scoped_lock lock{checker_lock};
    allocation& memory = *arena::find(address);
    memory.use = allocation::role::usm;
    memory.made = current_site();
  }

  void allocated_for_buffer(void* address) override {
    const std::scoped_lock lock{checker_lock};
    if (allocation* const memory = arena::find(address)) memory->use = allocation::role::buffer;
  }

  void initialised(void* address, std::size_t bytes) override {
    const std::scoped_lock lock{checker_lock};
    if (allocation* const memory = arena::find(address))
      operation_access(*memory, {address, bytes, true, site::unknown});
  }

  // The runtime fills buffers and its own memory by the same means.
  void fill_target(const void* address) override {
    const std::scoped_lock lock{checker_lock};
    const allocation* const memory = arena::find(address);
    if (memory == nullptr || memory->use == allocation::role::host_copy)
      report(clause{"memory-operation-needs-usm"}, "a fill is given a pointer that is not to USM",
             current_site());
  }

  void hinted(const core::command_group& group, const void* address, std::size_t bytes) override {
    if (bytes == 0) return;
    const std::scoped_lock lock{checker_lock};
    const allocation* const memory = arena::find(address);
    if (memory == nullptr || memory->use != allocation::role::usm)
      return report(clause{"memory-operation-needs-usm"},
                    "a hint is given a pointer that is not to USM", current_site());
    const core::channel& user = *group.queue.channel;
    check_hint(*memory, {address, bytes, false, current_site()}, &user.context->driver(),
               &user.device.driver);
  }

  void host_operand(const void* address) override {
    const std::scoped_lock lock{checker_lock};
    const allocation* const memory = arena::find(address);
    if (memory != nullptr && memory->use == allocation::role::usm &&
        memory->kind == sycl::usm::alloc::device)
      report(clause{"copy-accessor-host-pointer"},
             "a copy to or from an accessor is given a pointer to device USM", current_site());
  }

  void buffer_made(core::storage& contents) override {
    const std::scoped_lock lock{checker_lock};
    borrowing_begins(contents);
  }

  void buffer_takes_over(core::storage& contents) override { check_borrowed_unchanged(contents); }

  void writing_final_data(const core::buffer& subject) override {
    const std::scoped_lock lock{checker_lock};
    check_write_back(subject);
  }

  void buffer_ends(const core::buffer& subject) override {
    const std::scoped_lock lock{checker_lock};
    set_final_range(subject, {});
    if (!subject.parent) borrowing_ends(*subject.storage);
  }
};

/// Runs before the program's own initialisers, since the program depends on this library.
[[gnu::constructor]] void install() {
  current_options();
  arena::open();
  core::install_monitor(*new checking_observer, checking_policy());
}

} // namespace
} // namespace refsycl::check
