#include <sycl/property_list.hpp>

namespace sycl {

void property_list::add(const std::type_info& type, std::shared_ptr<const void> value) {
  entries_.push_back({&type, std::move(value)});
}

// @clause{property-query}
const void* property_list::find(const std::type_info& type) const noexcept {
  for (const auto& next : entries_)
    if (*next.type == type) return next.value.get();
  return nullptr;
}

const void* property_list::get(const std::type_info& type) const {
  const void* const value = find(type);
  // @clause{property-query}
  if (value == nullptr)
    // @clause{errc-meanings}
    raise(errc::invalid, detail::clause{"property-missing"},
          "the object was constructed without that property");
  return value;
}

} // namespace sycl
