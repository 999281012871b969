#include "core/program/foreign_image.hpp"

#include "core/plan/launch_steps.hpp"
#include "core/plan/queue.hpp"
#include "core/trace/hooks.hpp"

#include <algorithm>
#include <set>

namespace refsycl::core {
namespace {

using sycl::bundle_state;
using sycl::kernel_id;

/// A copy of the name that lasts for ever, as a `kernel_id` may.
const char* intern(const std::string& name) {
  static constinit std::mutex mutex;
  static auto* const names = new std::set<std::string>;
  const std::scoped_lock lock{mutex};
  return names->insert(name).first->c_str();
}

std::vector<kernel_id> ids_of(const std::vector<foreign_kernel>& members) {
  std::vector<kernel_id> ids;
  ids.reserve(members.size());
  for (const foreign_kernel& member : members) ids.push_back(member.id());
  return ids;
}

} // namespace

foreign_kernel::foreign_kernel(const std::shared_ptr<context>& owner, backend::foreign theirs,
                               std::span<device* const> candidates)
    : handle(theirs.handle) {
  for (device* target : candidates) {
    try {
      auto adopted = interop_of(*owner).adopt_kernel(theirs, target->driver);
      theirs.owned = false; // Only one of the adoptions may destroy it.
      name = intern(adopted.name);
      parameter_count = adopted.argument_count;
      auto entry = std::make_unique<loaded_kernel>();
      entry->limits = adopted.kernel->limits();
      entry->driver = std::move(adopted.kernel);
      loaded[target] = share_with(owner, std::move(entry));
    } catch (const sycl::exception&) {
      if (loaded.empty() && target == candidates.back()) throw;
    }
  }
}

foreign_image::foreign_image(program_ptr code, bundle_state state, std::vector<device*> devices,
                             std::vector<foreign_kernel> members)
    : device_image(ids_of(members)), program(std::move(code)), state_(state),
      devices_(std::move(devices)), members_(std::move(members)) {}

bool foreign_image::runs_on(const device& target) const {
  return std::ranges::count(devices_, &target) != 0 &&
         std::ranges::all_of(
             members_, [&](const foreign_kernel& next) { return next.loaded.contains(&target); });
}

image_list foreign_image::translate(const image_list& images, bundle_state to, context& owner,
                                    std::span<device* const> targets) const {
  trace::span building;
  if (trace::is_on() && !targets.empty()) building.builds("native program", *targets.front());
  const auto translated = [&](std::span<backend::program* const> sources, bundle_state state) {
    return share_with(
        owner.shared_from_this(),
        interop_of(owner).translate(sources, program_state_of(state), drivers_of(targets)));
  };
  const auto image_of = [&](program_ptr code) {
    return std::make_shared<foreign_image>(std::move(code), to,
                                           std::vector(targets.begin(), targets.end()));
  };

  std::vector<backend::program*> sources;
  std::vector<program_ptr> objects;
  for (const image_ptr& image : images) {
    const auto& source = static_cast<const foreign_image&>(*image);
    backend::program* code = source.program.get();
    // Inputs are compiled one by one, unless a single one is built.
    if (source.state_ == bundle_state::input && (to == bundle_state::object || images.size() > 1))
      code = objects.emplace_back(translated({&code, 1}, bundle_state::object)).get();
    sources.push_back(code);
  }
  if (to == bundle_state::executable) return {image_of(translated(sources, to))};
  image_list compiled;
  for (program_ptr& object : objects) compiled.push_back(image_of(std::move(object)));
  return compiled;
}

const loaded_kernel& foreign_image::load(const kernel_id& id, context& /*owner*/,
                                         device& target) const {
  return *member(id).loaded.at(&target);
}

std::size_t foreign_image::argument_count(const kernel_id& id) const {
  return member(id).parameter_count;
}

void foreign_image::enqueue(command_group& group, const kernel_id& id,
                            sycl::detail::kernel_form form,
                            const sycl::detail::launch_shape& shape) const {
  const channel& user = *group.queue.channel;
  group.kernel_name = member(id).name;
  add_foreign_kernel(group, load(id, *user.context, user.device), argument_count(id), form, shape);
}

const foreign_kernel& foreign_image::member(const kernel_id& id) const {
  return *std::ranges::find(members_, id, &foreign_kernel::id);
}

backend::program_state program_state_of(bundle_state state) {
  if (state == bundle_state::input) return backend::program_state::input;
  return state == bundle_state::object ? backend::program_state::object
                                       : backend::program_state::executable;
}

} // namespace refsycl::core
