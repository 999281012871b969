#include "check/device/device.hpp"

#include "check/device/kernel_run.hpp"

#include "host_execution/properties.hpp"

#include <cstring>

namespace refsycl::check {
namespace {

using namespace std::chrono_literals;
using backend::event_ptr;
using backend::wait_list;
using value_use = access::value_use;

/// The host device's properties, less system allocations, and with limits that the seed picks.
struct device_description {
  device_description() {
    chooser choice{chooser::purpose::limits};
    properties.name = "RefSYCL checking device";
    // @clause{usm-system-memory} @clause{usm-host-pointer-in-kernel}
    std::erase(properties.aspects, sycl::aspect::usm_system_allocations);
    if (current_options().take_turns)
      std::erase(properties.aspects, sycl::aspect::usm_atomic_shared_allocations);
    if (const std::size_t most = current_options().max_groups; most != 0)
      properties.max_work_groups.fill(most);
    properties.host_unified_memory = false;
    properties.max_compute_units = 1 + static_cast<std::uint32_t>(choice.below(8));
    properties.max_mem_alloc_size =
        std::min<std::uint64_t>(properties.max_mem_alloc_size, properties.global_mem_size / 4);
    properties.max_work_group_size >>= choice.below(4);
    properties.max_work_item_sizes.fill(properties.max_work_group_size);
    properties.max_num_sub_groups = static_cast<std::uint32_t>(properties.max_work_group_size);
    properties.local_mem_size >>= choice.below(4);
    constexpr std::array<std::uint32_t, 6> widths{16, 1, 4, 8, 32, 64};
    sub_group_size = widths.at(choice.below(widths.size()));
  }

  sycl::detail::device_properties properties = host_execution::describe_device();
  std::uint32_t sub_group_size;
};

struct checked_kernel final : backend::kernel {
  checked_kernel(const backend::kernel_code& code, const device_description& target)
      : code(code), largest_group(target.properties.max_work_group_size),
        sub_group_size(code.traits.required_sub_group_size != 0
                           ? static_cast<std::uint32_t>(code.traits.required_sub_group_size)
                           : target.sub_group_size) {}

  backend::kernel_limits limits() const override {
    return {.work_group_size = largest_group,
            .preferred_work_group_size_multiple = sub_group_size,
            .sub_group_size = sub_group_size};
  }

  const backend::kernel_code code;
  const std::size_t largest_group;
  const std::uint32_t sub_group_size;
};

/// All the steps of a command share its event.
class command_event final : public backend::event {
public:
  explicit command_event(std::shared_ptr<command> subject) : command_(std::move(subject)) {}

  /// Waits a while, so that what a program sees does not depend on timing.
  sycl::info::event_command_status poll() override {
    using enum sycl::info::event_command_status;
    std::unique_lock lock{checker_lock};
    if (!command_->is_finished) start_device();
    return progress().wait_for(lock, 1s, [&] { return command_->is_finished; }) ? complete
                                                                                : running;
  }

  void wait() override {
    std::unique_lock lock{checker_lock};
    if (!command_->is_finished) start_device();
    progress().wait(lock, [&] { return command_->is_finished; });
  }

  backend::timestamps times() override { return command_->times; }

private:
  const std::shared_ptr<command> command_;
};

/// Returns whether a read met a byte with no value.
bool check_operand(const void* address, std::size_t bytes, bool writes, value_use value) {
  allocation* const memory = arena::find(address);
  return memory != nullptr &&
         operation_access(*memory, {address, bytes, writes, device().running->submitted, value});
}

void copy_bytes(void* to, const void* from, std::size_t bytes) {
  const bool lacks = check_operand(from, bytes, false, value_use::moved);
  check_operand(to, bytes, true, lacks ? value_use::tainted : value_use::moved);
  std::memmove(to, from, bytes);
  if (allocation* target = arena::find(to), *source = arena::find(from); lacks && target != nullptr)
    target->was_discarded = target->was_discarded || source->was_discarded;
}

/// The order of a channel means nothing here: a command follows its real dependencies and no
/// others.
class checked_channel final : public backend::channel {
public:
  event_ptr launch(const backend::launch& work, wait_list /*waits*/) override {
    const auto& kernel = static_cast<const checked_kernel&>(work.kernel);
    const kernel_launch what{kernel.code.record,    work.dimensions,
                             work.global,           work.local,
                             work.arguments,        work.local_memory,
                             kernel.sub_group_size, kernel.code.traits.restricted_arguments != 0};
    return add([what] { run_kernel(what); });
  }

  event_ptr copy(void* to, const void* from, std::size_t bytes, wait_list /*waits*/) override {
    return add([=] { copy_bytes(to, from, bytes); });
  }

  event_ptr copy_rows(const backend::strided_copy& work, wait_list /*waits*/) override {
    return add([work] {
      for (std::size_t row = 0; row < work.rows * work.planes; ++row)
        copy_bytes(work.target_of(row), work.source_of(row), work.row_bytes);
    });
  }

  event_ptr fill(void* to, std::span<const std::byte> pattern, std::size_t bytes,
                 wait_list /*waits*/) override {
    return add([=, kept = std::vector(pattern.begin(), pattern.end())] {
      check_operand(to, bytes, true, value_use::moved);
      for (std::size_t done = 0; done < bytes; done += kept.size())
        std::memcpy(static_cast<std::byte*>(to) + done, kept.data(), kept.size());
    });
  }

  event_ptr marker(wait_list /*waits*/) override {
    return add([] {});
  }

  void flush() override {
    const std::scoped_lock lock{checker_lock};
    schedule(command_being_issued->shared_from_this());
  }

private:
  static event_ptr add(std::function<void()> step) {
    command_being_issued->steps.push_back(std::move(step));
    return std::make_shared<command_event>(command_being_issued->shared_from_this());
  }
};

class checked_device final : public backend::device {
public:
  const sycl::detail::device_properties& properties() const override {
    return description.properties;
  }
  bool accepts(backend::code_format format) const override {
    return format == backend::code_format::host;
  }
  std::size_t largest_fill_pattern() const override { return 128; }

  const device_description description;
};

class checked_context final : public backend::context {
public:
  void* allocate(sycl::usm::alloc kind, backend::device* owner, std::size_t bytes,
                 std::size_t alignment) override {
    const std::scoped_lock lock{checker_lock};
    allocation* const memory = arena::allocate(bytes, alignment, allocation::role::scratch);
    if (memory == nullptr) return nullptr;
    memory->kind = kind;
    memory->owner = owner;
    memory->needs_turns = kind == sycl::usm::alloc::shared && current_options().take_turns;
    memory->context = static_cast<backend::context*>(this);
    return memory->begin;
  }

  std::shared_ptr<void> release(void* memory) noexcept override {
    const std::scoped_lock lock{checker_lock};
    arena::release(*arena::find(memory));
    return nullptr;
  }

  std::unique_ptr<backend::kernel> load(backend::device& target,
                                        const backend::kernel_code& code) override {
    return std::make_unique<checked_kernel>(code, static_cast<checked_device&>(target).description);
  }

  std::unique_ptr<backend::channel> open_channel(backend::device& /*target*/,
                                                 bool /*profiling*/) override {
    return std::make_unique<checked_channel>();
  }
};

class checked_platform final : public backend::platform {
public:
  const sycl::detail::platform_properties& properties() const override { return properties_; }
  std::vector<backend::device*> devices() override {
    std::vector<backend::device*> all;
    all.reserve(devices_.size());
    for (checked_device& next : devices_) all.push_back(&next);
    return all;
  }
  std::unique_ptr<backend::context>
  create_context(std::span<backend::device* const> /*devices*/) override {
    return std::make_unique<checked_context>();
  }

private:
  const sycl::detail::platform_properties properties_ = host_execution::describe_platform();
  std::vector<checked_device> devices_ = std::vector<checked_device>(current_options().devices);
};

} // namespace

backend::discovery discover_checking_device() {
  backend::discovery found;
  while (found.platforms.size() < current_options().platforms)
    found.platforms.push_back(std::make_unique<checked_platform>());
  return found;
}

} // namespace refsycl::check
