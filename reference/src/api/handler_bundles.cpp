// The members of handler that deal with kernel bundles and specialization constants.

#include "api/core_of.hpp"
#include "core/plan/queue.hpp"
#include "core/program/bundle.hpp"

#include <sycl/handler.hpp>
#include <sycl/kernel_bundle.hpp>

namespace sycl {
namespace {

using detail::clause;

// @clause{specialization-handler-set-get}
void check_no_bundle(const detail::command_group& group) {
  if (group.bundle)
    raise(errc::invalid, clause{"specialization-handler-with-bundle"},
          "the command group takes its specialization constants from a kernel bundle");
}

} // namespace

void handler::use_kernel_bundle(const kernel_bundle<bundle_state::executable>& executable) {
  const detail::bundle_ptr& bundle = detail::handle_access::core(executable);
  if (bundle->context != group_.queue.channel->context)
    raise(errc::invalid, clause{"use-bundle-other-context"},
          "the kernel bundle is of another context than the queue");
  if (!group_.bundle && !group_.constants.empty())
    raise(errc::invalid, clause{"use-bundle-after-constant"},
          "the command group has set a specialization constant, so it cannot use a kernel bundle");
  // @clause{use-bundle-runs} @clause{use-bundle-missing-kernel}
  group_.bundle = bundle;
  // @clause{specialization-bundle-in-kernel}
  group_.constants = bundle->constants();
}

// @clause{specialization-handler-set-get} @clause{specialization-per-command-group}
void handler::set_constant(detail::specialization_value given) {
  // @clause{specialization-handler-with-bundle}
  check_no_bundle(group_);
  group_.constants.set(std::move(given));
}

// @clause{specialization-handler-set-get}
std::shared_ptr<const void> handler::find_constant(const void* id) const {
  // @clause{specialization-handler-with-bundle}
  check_no_bundle(group_);
  return group_.constants.find(id);
}

// @clause{kernel-object-launch}
void handler::launch(const kernel& native, detail::kernel_form form,
                     const detail::launch_shape& shape) {
  const auto& [bundle, id] = detail::core_of(native);
  const refsycl::core::channel& channel = *group_.queue.channel;
  // @clause{kernel-object-own-bundle}
  const auto* image = bundle->image_of(id, channel.device);
  if (image == nullptr)
    raise(errc::kernel_not_supported, clause{"kernel-object-incompatible"},
          std::string{id.get_name()} + " cannot run on " + channel.device.properties().name);
  if (bundle->context != channel.context)
    raise(errc::invalid, clause{"kernel-object-other-context"},
          "the kernel is of another context than the queue");
  image->enqueue(begin_command(), id, form, shape);
  detail::keep_alive(group_, bundle);
}

// @clause{specialization-per-command-group}
const detail::specialization_entry* detail::stage_specializations(command_group& group,
                                                                  const void* unit) {
  if (group.constants.empty()) return nullptr;
  const auto table = group.constants.tabulate(targets_host(group), unit);
  keep_alive(group, table.bytes);
  // Copied for a host device too, since the checking one has memory of its own.
  void* const address = scratch_memory(group, table.size, table.alignment);
  add_copy(group, address, table.bytes.get(), table.size);
  return static_cast<const specialization_entry*>(address);
}

} // namespace sycl
