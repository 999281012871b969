#include "core/plan/queue.hpp"

#include <sycl/detail/memory/image_access.hpp>
#include <sycl/handler.hpp>

namespace sycl::detail {

accessor_link link_to_image(const buffer_ptr& memory, access_mode mode, target where,
                            handler* group, const property_list& properties) {
  // @clause{image-accessor-needs-aspect} @clause{image-accessor-host-task}
  if (where == target::device) {
    const refsycl::core::device& user = group_of(*group).queue.channel->device;
    if (!user.has(aspect::image))
      raise(errc::feature_not_supported, clause{"image-accessor-needs-aspect"},
            user.properties().name + " lacks aspect::image");
  }
  // @clause{image-shared-pointer-given-up} @clause{image-foreign-context}
  memory->storage->is_image = true;
  const index3 bytes{1, 1, memory->bytes};
  return link_to_buffer(memory, {bytes, {}, bytes, 1}, mode, where, group, properties);
}

} // namespace sycl::detail
