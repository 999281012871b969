#include "core/program/specializations.hpp"

#include <algorithm>
#include <cstring>
#include <mutex>

namespace refsycl::core {
namespace {

using sycl::detail::specialization_entry;
using sycl::detail::specialization_use;
using sycl::detail::specialization_value;

struct use_registry {
  std::mutex mutex;
  std::vector<const specialization_use*> uses;
};

/// Never destroyed, since a library may be unloaded after this one's statics are gone.
use_registry& all_uses() {
  static auto* const instance = new use_registry;
  return *instance;
}

bool any_use(const auto& matches) {
  const std::scoped_lock lock{all_uses().mutex};
  return std::ranges::any_of(all_uses().uses, [&](const auto* use) { return matches(*use); });
}

/// Whether the constant's name, in `unit`, means another constant with internal linkage.
/// @clause{specialization-id-identity}
bool is_hidden(const specialization_value& constant, const void* unit) {
  return any_use([&](const specialization_use& use) {
    return use.unit == unit && use.subject != constant.id && use.name != nullptr &&
           std::strcmp(use.name, constant.name) == 0;
  });
}

} // namespace

// @clause{specialization-handler-set-get} @clause{specialization-bundle-set-get}
void specializations::set(specialization_value given) {
  std::erase_if(values_, [&](const auto& earlier) { return earlier.id == given.id; });
  values_.push_back(std::move(given));
}

void specializations::merge(const specializations& other) {
  for (const auto& given : other.values_) set(given);
}

std::shared_ptr<const void> specializations::find(const void* id) const {
  const auto found = std::ranges::find(values_, id, &specialization_value::id);
  return found != values_.end() ? found->value : nullptr;
}

specializations::table specializations::tabulate(bool for_host, const void* unit) const {
  std::vector<const specialization_value*> visible;
  for (const auto& given : values_)
    if (for_host || !is_hidden(given, unit)) visible.push_back(&given);

  std::vector<specialization_entry> entries(visible.size() + 1);
  const std::size_t entry_bytes = entries.size() * sizeof(specialization_entry);
  std::size_t size = entry_bytes, alignment = alignof(specialization_entry);
  for (std::size_t i = 0; i < visible.size(); ++i) {
    const specialization_value& given = *visible[i];
    size = (size + given.alignment - 1) / given.alignment * given.alignment;
    entries[i] = {for_host ? reinterpret_cast<std::uintptr_t>(given.id)
                           : sycl::detail::specialization_hash(given.name),
                  size};
    size += given.size;
    alignment = std::max(alignment, given.alignment);
  }

  const std::align_val_t aligned{alignment};
  const std::shared_ptr<std::byte> bytes{
      static_cast<std::byte*>(::operator new(size, aligned)),
      [aligned](std::byte* unused) { ::operator delete(unused, aligned); }};
  std::memcpy(bytes.get(), entries.data(), entry_bytes);
  for (std::size_t i = 0; i < visible.size(); ++i)
    std::memcpy(bytes.get() + entries[i].offset, visible[i]->value.get(), visible[i]->size);
  return {bytes, size, alignment};
}

bool is_read_by_device_code(const void* id) {
  return any_use([id](const specialization_use& use) {
    return use.name != nullptr && (id == nullptr || use.subject == id);
  });
}

bool takes_kernel_handler(const void* key) {
  return any_use([key](const specialization_use& use) { return use.subject == key; });
}

} // namespace refsycl::core

namespace sycl::detail {

specialization_use::specialization_use(const void* subject, const char* name,
                                       const void* unit) noexcept
    : subject(subject), name(name), unit(unit) {
  auto& all = refsycl::core::all_uses();
  const std::scoped_lock lock{all.mutex};
  all.uses.push_back(this);
}

specialization_use::~specialization_use() {
  auto& all = refsycl::core::all_uses();
  const std::scoped_lock lock{all.mutex};
  std::erase(all.uses, this);
}

} // namespace sycl::detail
