// What the runtime's core tells the checker.

#include "check/device/device.hpp"
#include "check/memory/accesses.hpp"
#include "check/report/options.hpp"
#include "check/report/report.hpp"

#include "core/monitor.hpp"
#include "core/plan/queue.hpp"

namespace refsycl::check {
namespace {

std::shared_ptr<command> command_of(core::task& subject) {
  if (!subject.monitor_state) subject.monitor_state = std::make_shared<command>();
  return std::static_pointer_cast<command>(subject.monitor_state);
}

/// A host task may have learnt from the program's threads by means that the checker cannot see.
void add_what_this_thread_knows(segment_set& known) {
  known.add(program_actor().publish());
  known.add(this_thread.actor().publish());
}

class checker final : public core::monitor {
public:
  backend::discovery discover() override { return discover_checking_device(); }

  void breach(clause rule, const char* summary) override {
    const std::scoped_lock lock{checker_lock};
    report(rule, summary, current_site());
  }

  void submitted(core::task& action, const core::command_group& group) override {
    const std::scoped_lock lock{checker_lock};
    command& next = *command_of(action);
    next.submitted = current_site();
    next.context = &group.queue.channel->context->driver();
    next.local_parts = group.local_parts;
    for (const auto& need : group.requirements) next.add_use(need);
    if (this_thread.host_task != nullptr)
      report(clause{"host-task-captured-handles"}, "a host task submits to a queue",
             next.submitted);
  }

  void added(core::task& next, const core::task_list& dependencies) override {
    const std::scoped_lock lock{checker_lock};
    command& subject = *command_of(next);
    add_what_this_thread_knows(subject.actor.known);
    for (const auto& earlier : dependencies) subject.dependencies.push_back(command_of(*earlier));
  }

  void issuing(core::task& next) override {
    command_being_issued = static_cast<command*>(next.monitor_state.get());
  }

  void host_task_begins(core::task& subject) override {
    const std::scoped_lock lock{checker_lock};
    this_thread.counted = true;
    this_thread.host_task = command_of(subject).get();
    this_thread.host_task->begin();
    ++running_host_tasks;
  }

  void host_task_ends() override {
    const std::scoped_lock lock{checker_lock};
    std::exchange(this_thread.host_task, nullptr)->finish();
    --running_host_tasks;
  }

  void host_access_begins(core::task& hold, const core::requirement& need) override {
    const std::scoped_lock lock{checker_lock};
    command& subject = *command_of(hold);
    subject.submitted = current_site();
    subject.holder = std::this_thread::get_id();
    subject.add_use(need);
    subject.begin();
  }

  void releasing(core::task& hold) override {
    const std::scoped_lock lock{checker_lock};
    command& subject = *command_of(hold);
    add_what_this_thread_knows(subject.actor.known);
    subject.finish();
  }

  void waiting(core::task& awaited) override {
    std::unique_lock lock{checker_lock};
    check_for_deadlock(*command_of(awaited), lock);
  }

  void synchronised(core::task& complete) override {
    const std::scoped_lock lock{checker_lock};
    const segment_set& known = command_of(complete)->actor.known;
    program_actor().known.add(known);
    this_thread.actor().known.add(known);
  }

  bool may_forget(core::task& complete) override {
    const std::scoped_lock lock{checker_lock};
    return program_actor().known.includes(command_of(complete)->actor.known);
  }

  void allocated_usm(void* address) override {
    const std::scoped_lock lock{checker_lock};
    allocation& memory = *arena::find(address);
    memory.use = allocation::role::usm;
    memory.made = current_site();
  }

  bool freeing_usm(void* address, const backend::context& owner) override {
    const std::scoped_lock lock{checker_lock};
    allocation* const memory = arena::find(address);
    const site where = current_site();
    if (const char* const fault = fault_in_freeing(memory, address, owner)) {
      report(clause{"usm-free-invalid"}, fault, where, [&] {
        std::vector<std::string> lines;
        if (memory != nullptr) lines.push_back("it points to " + memory->describe());
        if (memory != nullptr && memory->is_freed)
          lines.push_back("that was freed at " + locate(memory->freed).file_and_line());
        return lines;
      });
      return false;
    }
    // A command that has yet to run is caught when it reaches the memory.
    if (!this_thread.actor().known.includes(memory->users))
      report(clause{"usm-use-after-free"},
             "a USM allocation is freed without waiting for a command that uses it", where, [&] {
               return std::vector{"it is " + memory->describe(),
                                  "its latest user is " + describe_command_of(memory->last_user)};
             });
    memory->freed = where;
    return true;
  }

  std::shared_ptr<void> allocate_host_copy(std::size_t bytes, std::size_t alignment) override {
    const std::scoped_lock lock{checker_lock};
    allocation* const memory = arena::allocate(bytes, alignment, allocation::role::host_copy);
    if (memory == nullptr) return nullptr;
    return {memory->begin, [memory](void* /*begin*/) {
              const std::scoped_lock freeing{checker_lock};
              arena::release(*memory);
            }};
  }

  void initialised(void* address, std::size_t bytes) override {
    const std::scoped_lock lock{checker_lock};
    if (allocation* const memory = arena::find(address))
      operation_access(*memory, {address, bytes, true, site::unknown});
  }

private:
  static const char* fault_in_freeing(const allocation* memory, const void* address,
                                      const backend::context& owner) {
    if (memory == nullptr || memory->use != allocation::role::usm)
      return "sycl::free is given a pointer that is not to USM";
    if (memory->is_freed) return "a USM allocation is freed twice";
    if (memory->begin != address)
      return "sycl::free is given a pointer that is not to the start of its allocation";
    return memory->context != &owner ? "a USM allocation is freed in another context than its own"
                                     : nullptr;
  }
};

/// Runs before the program's own initialisers, since the program depends on this library.
[[gnu::constructor]] void install() {
  current_options();
  arena::open();
  core::active_monitor = new checker;
}

} // namespace
} // namespace refsycl::check
