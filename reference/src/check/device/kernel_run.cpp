#include "check/device/kernel_run.hpp"

#include "check/device/checked_order.hpp"

#include "host_execution/plain_kernel.hpp"

#include <link.h>

namespace refsycl::check {
namespace {

/// Of the device's thread: the constants of all loaded modules, and its thread-local variables.
struct static_memory {
  std::vector<address_range> constants, thread_local_blocks;

  static static_memory survey() {
    static_memory found;
    dl_iterate_phdr(
        [](dl_phdr_info* module, std::size_t, void* result) {
          auto& into = *static_cast<static_memory*>(result);
          for (const auto& part : std::span{module->dlpi_phdr, module->dlpi_phnum})
            if (part.p_type == PT_GNU_RELRO ||
                (part.p_type == PT_LOAD && (part.p_flags & PF_W) == 0))
              into.constants.push_back({module->dlpi_addr + part.p_vaddr, part.p_memsz});
            else if (part.p_type == PT_TLS && module->dlpi_tls_data != nullptr)
              into.thread_local_blocks.push_back(
                  address_range::of(module->dlpi_tls_data, part.p_memsz));
          return 0;
        },
        &found);
    return found;
  }

  bool admits(const volatile void* address, bool writes) const {
    const auto holds_it = [&](address_range range) { return range.holds(address); };
    return std::ranges::any_of(thread_local_blocks, holds_it) ||
           (!writes && std::ranges::any_of(constants, holds_it));
  }
};

std::vector<address_range>& device_variables() {
  static auto* const all = new std::vector<address_range>;
  return *all;
}

bool is_device_variable(const volatile void* address) {
  return std::ranges::any_of(device_variables(), [&](auto each) { return each.holds(address); });
}

std::string to_string(const backend::extent& point, int dimensions) {
  std::string text = "(";
  for (int axis = dimensions - 1; axis >= 0; --axis)
    text += std::to_string(point[axis]) + (axis > 0 ? ", " : ")");
  return text;
}

/// The compilers spell an unnamed kernel's type with its whole path.
std::string shown_name(const std::string& name) {
  return name.find("lambda") != std::string::npos ? "<unnamed>" : name;
}

} // namespace

// @clause{device-global-in-kernels}
void admit_device_variable(address_range variable) {
  if (std::ranges::count(device_variables(), variable.begin, &address_range::begin) == 0)
    device_variables().push_back(variable);
}

chooser& work_item_choice() {
  static auto* const instance = new chooser{chooser::purpose::work_items};
  return *instance;
}

kernel_run::kernel_run(const kernel_launch& what)
    : launch(what), body(address_range::of(what.body.data(), what.body.size())) {
  const host_execution::stack_range own = host_execution::thread_stack();
  stack = address_range::of(own.data(), own.size());
}

kernel_run::~kernel_run() {
  for (allocation* memory : watched_) memory->is_watched = false;
}

void kernel_run::run() {
  try {
    if (has_groups) return run_groups(*this);
    host_execution::run_plain_kernel(launch.body, [this] { run_range(); });
  } catch (const std::exception& limit) {
    // The work-items were left half-way, and what the checker knows of them with them.
    this_thread.kernel = nullptr;
    std::fprintf(stderr, "refsycl: %s\n  %s\n", limit.what(), describe().c_str());
    std::fflush(nullptr);
    std::_Exit(1);
  }
}

// The work-items of a range share no group, so nothing but an atomic orders two of them.
void kernel_run::run_range() {
  const std::size_t count = launch.global[0] * launch.global[1] * launch.global[2];
  const permutation sequence{count, work_item_choice()};
  sycl::detail::host_work one;
  this_thread.calls().continue_from(owner.submitted);
  this_thread.kernel = this;
  for (std::size_t turn = 0; turn < count; ++turn) {
    one.first = item = sequence[turn];
    one.last = item + 1;
    order.begin_group();
    ++sycl::detail::host_item_turn;
    launch.record->host_entry(launch.body.data(), one);
  }
  this_thread.kernel = nullptr;
}

std::string kernel_run::describe() const {
  std::string where;
  if (launch.record->form == sycl::detail::kernel_form::nd_range && !has_groups) {
    where = ", work-item " + std::to_string(item) + " in linear order"; // A reduction over a range.
  } else if (launch.record->form != sycl::detail::kernel_form::single_task) {
    const backend::extent& sizes = has_groups ? launch.local : launch.global;
    backend::extent point{item % sizes[0], item / sizes[0] % sizes[1], item / sizes[0] / sizes[1]};
    for (std::size_t axis = 0; axis < point.size(); ++axis)
      point[axis] += group[axis] * sizes[axis];
    where = ", work-item " + to_string(point, launch.dimensions);
    if (has_groups) where += " in work-group " + to_string(group, launch.dimensions);
  }
  return "kernel: " + shown_name(launch.record->name) + where + ", submitted at " +
         locate(owner.submitted).file_and_line();
}

bool kernel_run::may_reach_further(const volatile void* address, bool writes) const {
  static auto* const known = new static_memory;
  if (known->admits(address, writes) || is_device_variable(address)) return true;
  *known = static_memory::survey(); // A library may have been loaded since.
  return known->admits(address, writes);
}

sycl::access::address_space kernel_run::space_of(const volatile void* pointer) const {
  using enum sycl::access::address_space;
  if (stack.holds(pointer) || body.holds(pointer)) return private_space;
  const allocation* const memory = arena::find(pointer);
  return memory != nullptr && memory->use == allocation::role::local ? local_space : global_space;
}

void kernel_run::watch(allocation& memory) {
  if (!std::exchange(memory.is_watched, true)) watched_.push_back(&memory);
}

void kernel_run::check_watched(allocation& memory, const access& made) {
  if (probe) return probe(memory, made);
  const address_range reached{reinterpret_cast<std::uintptr_t>(made.address), made.bytes};
  for (const address_range variable : reduction_variables)
    if (variable.holds(made.address) ||
        reached.holds(reinterpret_cast<const void*>(variable.begin)))
      report_access(clause{"reduction-variable-exclusive"},
                    "a kernel reaches its reduction variable other than through the reducer",
                    &memory, made);

  if (!reached.holds(suspect.byte)) return;
  const void* const instruction = innermost_address(made.where);
  if (suspect_first_seen != site::unknown && instruction == suspect.second_address)
    report_access(clause{"restrict-disjoint-arguments"},
                  "two kernel arguments reach the same memory", &memory, made, [&] {
                    return std::string{"the other access: "} +
                           (suspect.first_writes ? "write" : "read") + " at " +
                           locate(suspect_first_seen).file_and_line() +
                           ", through another argument";
                  });
  else if (instruction == suspect.first_address)
    suspect_first_seen = made.where;
}

void run_kernel(const kernel_launch& launch) {
  const aliasing suspect =
      launch.has_restricted_arguments ? probe_for_aliasing(launch) : aliasing{};
  kernel_run kernel{launch};
  if (suspect.byte != nullptr) {
    kernel.suspect = suspect;
    kernel.watch(*arena::find(suspect.byte));
  }
  kernel.run();
}

} // namespace refsycl::check
