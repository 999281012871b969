#include "core/plan/command_group.hpp"

#include <sycl/detail/runtime/explicit_arguments.hpp>

#include <algorithm>

namespace sycl::detail {
namespace {

using kind = refsycl::backend::explicit_argument::kind;

// A negative index becomes one that no kernel has, which is refused when the group is whole.
void add(command_group& group, kind what, int index, const void* data, std::size_t bytes) {
  group.explicit_arguments.push_back({what, static_cast<std::uint32_t>(index), data, bytes});
}

} // namespace

void set_value_argument(command_group& group, int index, const void* value, std::size_t bytes) {
  const auto* const first = static_cast<const std::byte*>(value);
  const auto copy = std::make_shared<std::vector<std::byte>>(first, first + bytes);
  keep_alive(group, copy);
  add(group, kind::value, index, copy->data(), bytes);
}

void set_pointer_argument(command_group& group, int index, const void* pointer) {
  add(group, kind::pointer, index, pointer, 0);
}

void set_buffer_argument(command_group& group, int index, const accessor_link& link) {
  auto* const state = link.state();
  set_pointer_argument(group, index,
                       state != nullptr && state->need.bytes != 0 ? group.use(*state) : nullptr);
}

void set_local_argument(command_group& group, int index, std::size_t bytes) {
  add(group, kind::local, index, nullptr, std::max<std::size_t>(bytes, 1));
}

} // namespace sycl::detail
