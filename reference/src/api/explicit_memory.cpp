// The handler's copies and fills on accessors, whose elements need not be contiguous.

#include "core/observer.hpp"
#include "core/plan/box_steps.hpp"
#include "core/plan/queue.hpp"

#include <sycl/handler.hpp>

namespace sycl {
namespace {

namespace core = refsycl::core;

core::region region_of(detail::command_group& group, const detail::accessor_operand& operand) {
  auto* const state = operand.link.state();
  return {state != nullptr ? group.use(*state) : nullptr, operand.part};
}

} // namespace

// @clause{copy-accessor-to-host}
void handler::copy_out(const detail::accessor_operand& from, void* to) {
  const auto source = region_of(begin_command(), from);
  // @clause{copy-accessor-host-pointer}
  core::the_observer().host_operand(to);
  core::add_copy(group_, {to, source.bytes()}, source);
  group_.operation = {"copy", source.bytes()};
}

// @clause{copy-host-to-accessor}
void handler::copy_in(const void* from, const detail::accessor_operand& to) {
  const auto target = region_of(begin_command(), to);
  // @clause{copy-accessor-host-pointer}
  core::the_observer().host_operand(from);
  core::add_copy(group_, target, {from, target.bytes()});
  group_.operation = {"copy", target.bytes()};
}

// @clause{copy-accessor-to-accessor}
void handler::copy_between(const detail::accessor_operand& from,
                           const detail::accessor_operand& to) {
  const std::size_t bytes = core::bytes_in(from.part), room = core::bytes_in(to.part);
  if (room < bytes)
    raise(errc::invalid, detail::clause{"copy-destination-too-small"},
          "cannot copy " + std::to_string(bytes) + " bytes to an accessor of " +
              std::to_string(room));
  const auto target = region_of(begin_command(), to);
  core::add_copy(group_, target, region_of(group_, from));
  group_.operation = {"copy", bytes};
}

// @clause{fill-accessor}
void handler::fill_elements(const detail::accessor_operand& to, const void* value) {
  core::add_fill(group_, region_of(begin_command(), to), value, to.part.element_size);
  group_.operation = {"fill", core::bytes_in(to.part)};
}

// @clause{device-global-copy}
void* handler::variable_bytes(const detail::device_variable& variable, std::size_t first,
                              std::size_t count) {
  if (first > variable.size || count > variable.size - first)
    raise(errc::invalid, detail::clause{"device-global-copy-bounds"},
          "cannot copy " + std::to_string(count) + " bytes at byte " + std::to_string(first) +
              " of a device_global of " + std::to_string(variable.size));
  const core::channel& user = *group_.queue.channel;
  return static_cast<std::byte*>(
             user.context->variables.address(*user.context, user.device, variable)) +
         first;
}

void handler::update_host(const detail::accessor_link& link) {
  begin_command();
  group_.operation = {"update_host", 0};
  auto* const state = link.state();
  if (state == nullptr) return;
  group_.use(*state);
  state->need.storage->host_memory();
  // @clause{update-host} @clause{update-host-borrowed}
  group_.updates_host = state->need.storage.get();
}

} // namespace sycl
