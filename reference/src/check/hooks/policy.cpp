#include "check/hooks/policy.hpp"

#include "check/device/device.hpp"
#include "check/memory/accesses.hpp"
#include "check/report/report.hpp"

#include <deque>

namespace refsycl::check {
namespace {

const char* fault_in_freeing(const allocation* memory, const void* address,
                             const backend::context& owner) {
  if (memory == nullptr || memory->use != allocation::role::usm)
    return "sycl::free is given a pointer that is not to USM";
  if (memory->is_freed) return "a USM allocation is freed twice";
  if (memory->begin != address)
    return "sycl::free is given a pointer that is not to the start of its allocation";
  return memory->context != &owner ? "a USM allocation is freed in another context than its own"
                                   : nullptr;
}

class checking_choices final : public core::policy {
public:
  const backend::provider* only_provider() override {
    static constexpr backend::provider checking{sycl::backend::ext_refsycl_host, "host",
                                                discover_checking_device};
    return &checking;
  }

  // The host's accesses are told from a kernel's by their memory.
  bool shares_host_memory() override { return false; }

  // An access past one local accessor then reaches no other.
  std::size_t local_memory_gap() override { return std::size_t{1} << 20; }

  std::shared_ptr<void> allocate_host_copy(const sycl::detail::buffer_source& source) override {
    if (!source.has_default_allocator) return source.allocate();
    const std::scoped_lock lock{checker_lock};
    allocation* const memory =
        arena::allocate(source.bytes, source.alignment, allocation::role::host_copy);
    if (memory == nullptr) return nullptr;
    return {memory->begin, [memory](void* /*begin*/) {
              const std::scoped_lock freeing{checker_lock};
              arena::release(*memory);
            }};
  }

  bool allows_free(void* address, const backend::context& owner) override {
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

  // A dependency on it may still tell the checker what has happened before.
  bool may_forget(core::task& complete) override {
    const std::scoped_lock lock{checker_lock};
    return program_actor().known.includes(command_of(complete)->actor.known);
  }

  bool keeps_closed_handlers() const override { return true; }

  void take_closed_handler(erased_ptr handler) override {
    constexpr std::size_t kept = 256;
    const std::scoped_lock lock{handlers_mutex_};
    handlers_.push_back(std::move(handler));
    if (handlers_.size() > kept) handlers_.pop_front();
  }

private:
  std::mutex handlers_mutex_;
  std::deque<erased_ptr> handlers_;
};

} // namespace

core::policy& checking_policy() {
  static auto* const instance = new checking_choices;
  return *instance;
}

} // namespace refsycl::check
