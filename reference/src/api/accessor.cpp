#include "api/boxes.hpp"
#include "api/core_of.hpp"
#include "core/plan/queue.hpp"
#include "core/trace/hooks.hpp"

#include <sycl/handler.hpp>

namespace sycl::detail {

using refsycl::core::accessor_state;
using kind = accessor_state::kind;

namespace {

struct binding {
  command_group* group;
  kernel_form form;
};

/// The kernel whose body this thread is copying, if `group` is not null.
constinit thread_local binding current{};

accessor_state& state_at(std::uintptr_t word) {
  return *reinterpret_cast<accessor_state*>(word & ~std::uintptr_t{1});
}

accessor_link adopt(accessor_state* state, void* data) {
  return accessor_link{{data, reinterpret_cast<std::uintptr_t>(state) | 1}};
}

// @clause{accessor-kinds} @clause{accessor-targets}
kind kind_of(target where) {
  if (where == target::host_buffer) return kind::host;
  return where == target::host_task ? kind::host_task : kind::device;
}

} // namespace

argument_binding::argument_binding(command_group& group, kernel_form form) noexcept {
  current = {&group, form};
}

argument_binding::~argument_binding() { current = {}; }

accessor_words copy_accessor(accessor_words original) {
  accessor_state& state = state_at(original.state);
  if (current.group == nullptr) {
    state.retain();
    return original;
  }
  // @clause{kernel-without-groups}
  // @clause{accessor-local-target}
  // @clause{accessor-targets}
  if (state.what == kind::local && current.form != kernel_form::nd_range)
    raise(errc::kernel_argument, clause{"local-accessor-needs-work-group"},
          "a kernel with a local accessor needs work-groups: launch it over an nd_range");
  keep_alive(*current.group, state.share());
  return {state.what == kind::device && state.is_placeholder ? current.group->use(state)
                                                             : original.data,
          reinterpret_cast<std::uintptr_t>(&state)};
}

void release_accessor(std::uintptr_t state) noexcept { state_at(state).release(); }

const property_list& accessor_link::properties() const noexcept {
  static const property_list none;
  return state() != nullptr ? state()->properties : none;
}

accessor_link link_to_buffer(const buffer_ptr& memory, const box& part, access_mode mode,
                             target where, handler* group, const property_list& properties) {
  // @clause{accessor-zero-size}
  if (!is_inside(part))
    raise(errc::invalid, clause{"accessor-range-bounds"},
          "the accessor's range and offset reach past the buffer");
  const bool has_no_init = properties.has_property<property::no_init>();
  // @clause{image-accessor-properties}
  if (has_no_init && mode == access_mode::read)
    raise(errc::invalid, clause{"accessor-no-init-read"},
          "a read-only accessor cannot have no_init");

  auto owner = std::unique_ptr<accessor_state, void (*)(accessor_state*)>{
      new accessor_state{kind_of(where), properties},
      [](accessor_state* unused) { unused->release(); }};
  accessor_state& state = *owner;
  // @clause{accessor-ranged-whole-buffer} @clause{accessor-ranged-several}
  // @clause{require-zero-range-orders} @clause{require-outlives-buffer}
  // @clause{accessor-no-init-still-ordered} @clause{accessor-modes}
  // @clause{accessor-discard-modes}
  auto& need = state.need = expect_valid(memory)->whole(mode != access_mode::read);
  need.part = part;
  // @clause{accessor-discard-modes}
  need.no_init =
      has_no_init || mode == access_mode::discard_write || mode == access_mode::discard_read_write;
  // The elements around a ranged accessor keep their values, so the old contents are still needed.
  // @clause{accessor-write-keeps-contents} @clause{accessor-no-init-keeps-rest}
  need.discards = need.no_init && part.count == part.whole;
  // @clause{accessor-placeholder} @clause{require-non-placeholder}
  state.is_placeholder = group == nullptr && state.what != kind::host;

  // @clause{buffer-host-data-unspecified} @clause{accessor-targets}
  // @clause{sub-buffer-alignment-host} @clause{accessor-outside-command}
  std::byte* data =
      state.what != kind::device ? need.storage->host_memory() + need.offset : nullptr;
  // @clause{accessor-does-not-block} @clause{buffer-order-unused-accessor}
  // @clause{handler-accessor-requirement} @clause{model-accessor-requirement}
  if (group != nullptr) {
    group_of(*group).require(state);
    data = group_of(*group).use(state);
  } else if (state.what == kind::host) {
    state.accessed = memory;
    refsycl::trace::span blocked;
    if (refsycl::trace::is_on()) blocked.waits("host accessor", need.storage.get());
    // @clause{accessor-host-buffer} @clause{image-accessor-host}
    // @clause{buffer-host-data-unspecified}
    state.access.emplace(need, "host accessor");
  }
  // @clause{buffer-final-data-needs-write}
  // @clause{buffer-final-data}
  if (need.writes) need.storage->written = true;
  return adopt(owner.release(), data);
}

accessor_link link_to_local_memory(handler& group, const index3& count, std::size_t element_size,
                                   std::size_t alignment, const property_list& properties,
                                   std::size_t& offset) {
  if (group_of(group).queue.channel->device.driver.accepts(code_format::ptx))
    alignment = std::max(alignment, warp_alignment(element_size));
  // @clause{local-accessor-constructors} @clause{accessor-local-target-constructors}
  // @clause{local-accessor-disjoint} @clause{local-accessor-too-large}
  offset = reserve_local_memory(group_of(group), checked_bytes(count, element_size), alignment);
  return adopt(new accessor_state{kind::local, properties}, nullptr);
}

} // namespace sycl::detail
