#include "object.hpp"

#include <unordered_map>

namespace software_driver {
namespace {

struct handle_table {
  std::unordered_map<const void*, std::shared_ptr<object>> objects;
  std::uintptr_t latest = 0;
};

} // namespace

std::mutex& driver_mutex() { return immortal<std::mutex>(); }

void* add_object(std::shared_ptr<object> made, std::shared_ptr<object> parent) {
  auto& table = immortal<handle_table>();
  auto* const handle = reinterpret_cast<void*>(table.latest += alignof(std::max_align_t));
  if (parent) ++parent->children;
  made->parent = std::move(parent);
  table.objects.emplace(handle, std::move(made));
  return handle;
}

std::shared_ptr<object> find_object(const void* handle) {
  const auto& objects = immortal<handle_table>().objects;
  const auto found = objects.find(handle);
  return found == objects.end() ? nullptr : found->second;
}

void remove_object(const void* handle) {
  const auto doomed = find_object(handle);
  require(doomed->users == 0, "an object must not be destroyed while the device refers to it",
          ZE_RESULT_ERROR_HANDLE_OBJECT_IN_USE);
  require(doomed->children == 0, "an object must be destroyed after those that were made from it",
          ZE_RESULT_ERROR_HANDLE_OBJECT_IN_USE);
  if (doomed->parent) --doomed->parent->children;
  doomed->destroyed = true;
  immortal<handle_table>().objects.erase(handle);
}

std::size_t object_count() { return immortal<handle_table>().objects.size(); }

} // namespace software_driver
