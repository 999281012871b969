#pragma once

// Specialization constants are emulated: a kernel receives a table of the values that were set.

#include <sycl/detail/abi/kernel_abi.hpp>
#include <sycl/specialization_id.hpp>

#include <cstdint>

namespace refsycl::core {
struct command_group;
}

namespace sycl {
class kernel_handler;

namespace detail {

/// A row of the table. The last has the key zero, and the values follow it.
struct specialization_entry {
  /// On the host device the address of the `specialization_id`, elsewhere the hash of its name.
  std::uint64_t key;
  std::uint64_t offset; ///< Of the value, from the start of the table.
};

/// FNV-1a, kept away from zero.
constexpr std::uint64_t specialization_hash(const char* name) noexcept {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (; *name != '\0'; ++name) hash = (hash ^ static_cast<unsigned char>(*name)) * 0x100000001b3;
  return hash | 1;
}

/// Its address tells translation units apart, whose internal constants may share a name.
/// @clause{specialization-id-identity}
[[maybe_unused]] static const char specialization_unit = 0;

/// Records, for as long as its executable or library is loaded, either a constant that device code
/// reads or a kernel that takes a `kernel_handler`.
class specialization_use {
public:
  /// `subject` is a `specialization_id` with its `name`, or a kernel's identity with no name.
  specialization_use(const void* subject, const char* name, const void* unit) noexcept;
  specialization_use(const specialization_use&) = delete;
  specialization_use& operator=(const specialization_use&) = delete;
  ~specialization_use();

  const void* const subject;
  const char* const name;
  const void* const unit;
};

template <auto& SpecName>
struct constant_use {
  [[gnu::init_priority(registration_priority)]] static inline const specialization_use use{
      &SpecName, specialization<SpecName>::name(), &specialization_unit};
};

template <class Name>
struct handler_use {
  [[gnu::init_priority(registration_priority)]] static inline const specialization_use use{
      identify(kernel_key<Name>), nullptr, &specialization_unit};
};

/// Puts the group's values where its device can read them. Null if there is none.
const specialization_entry* stage_specializations(refsycl::core::command_group& group,
                                                  const void* unit);

/// The last argument of the kernel `Name`. Call it between `begin_command` and `add_kernel`.
template <class Name>
kernel_handler make_kernel_handler(refsycl::core::command_group& group);

} // namespace detail

/// Gives a kernel the values of specialization constants. The runtime passes one to a kernel that
/// declares it as its last parameter.
/// @clause{kernel-handler-every-kernel} @clause{kernel-handler-not-constructible}
class kernel_handler {
public:
  /// @clause{kernel-handler-reads} @clause{specialization-id-identity}
  template <auto& SpecName>
  detail::specialization_type<SpecName> get_specialization_constant() const {
    using constant = detail::specialization<SpecName>;
#ifdef __SYCL_DEVICE_ONLY__
    // The host's name() is this without the four characters of "_ZTS".
    constexpr auto key =
        detail::specialization_hash(&__builtin_sycl_unique_stable_name(constant)[4]);
#else
    (void)&detail::constant_use<SpecName>::use;
    const auto key = reinterpret_cast<std::uintptr_t>(&SpecName);
#endif
    return constant::or_default(find(key));
  }

private:
  template <class Name>
  friend kernel_handler detail::make_kernel_handler(refsycl::core::command_group& group);

  explicit kernel_handler(const detail::specialization_entry* table) : table_(table) {}

  // @clause{specialization-unused} @clause{specialization-bundle-unused}
  const void* find(std::uint64_t key) const noexcept {
    if (table_ == nullptr) return nullptr;
    for (const detail::specialization_entry* entry = table_; entry->key != 0; ++entry)
      if (entry->key == key) return reinterpret_cast<const char*>(table_) + entry->offset;
    return nullptr;
  }

  const detail::specialization_entry* table_;
};

template <class Name>
kernel_handler detail::make_kernel_handler(refsycl::core::command_group& group) {
#ifndef __SYCL_DEVICE_ONLY__
  (void)&handler_use<Name>::use;
#endif
  return kernel_handler(stage_specializations(group, &specialization_unit));
}

} // namespace sycl
