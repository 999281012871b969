#pragma once

// What every part of the driver shares: its one lock, its handles, and the ways to refuse a call.

#include <level_zero/ze_api.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <type_traits>

namespace software_driver {

/// An object that is never destroyed, since the driver's thread outlives `main`.
template <class T>
T& immortal() {
  static auto* const instance = new T;
  return *instance;
}

/// Guards all state. Every entry point runs with it held, except while it waits or builds.
std::mutex& driver_mutex();

/// Lets go of `driver_mutex` for a scope.
struct unlocked {
  unlocked() { driver_mutex().unlock(); }
  unlocked(const unlocked&) = delete;
  unlocked& operator=(const unlocked&) = delete;
  ~unlocked() { driver_mutex().lock(); }
};

/// Thrown to end a call. With a `rule`, the caller has broken it; without, it is just unlucky.
struct refusal {
  ze_result_t result;
  const char* rule = nullptr;
};

inline void require(bool holds, const char* rule,
                    ze_result_t result = ZE_RESULT_ERROR_INVALID_ARGUMENT) {
  if (!holds) throw refusal{result, rule};
}

/// Checks the `stype` of a structure that the caller gave.
template <class Structure>
Structure& expect(Structure* given, ze_structure_type_t type) {
  require(given && given->stype == type, "a structure must carry its own stype");
  return *given;
}

/// Answers a query that gives a count when `items` is null or `*count` zero, and else the items.
template <class Item>
std::span<Item> to_fill(std::size_t available, std::uint32_t* count, Item* items) {
  const bool counting = *count == 0 || !items;
  *count = counting ? available : std::min<std::size_t>(*count, available);
  return {items, counting ? 0 : *count};
}

/// What a handle stands for.
struct object {
  object() = default;
  object(const object&) = delete;
  object& operator=(const object&) = delete;
  virtual ~object() = default;

  std::shared_ptr<object> parent; ///< Must be destroyed after this.
  int children = 0;
  int users = 0; ///< Commands that refer to this and have been submitted but are not finished.
  bool destroyed = false;
};

/// Handles are never used twice, so that a stale one is always caught.
void* add_object(std::shared_ptr<object> made, std::shared_ptr<object> parent);
std::shared_ptr<object> find_object(const void* handle);
void remove_object(const void* handle);
std::size_t object_count();

template <class Handle>
void publish(Handle* out, std::shared_ptr<object> made, std::shared_ptr<object> parent = nullptr) {
  *out = static_cast<Handle>(add_object(std::move(made), std::move(parent)));
}

template <class Object>
std::shared_ptr<Object> find(const void* handle) {
  auto found = std::dynamic_pointer_cast<Object>(find_object(handle));
  require(found != nullptr, "a handle must not be used after its object is destroyed",
          ZE_RESULT_ERROR_INVALID_NULL_HANDLE);
  return found;
}

template <class Object, class Handle>
void destroy(Handle handle) {
  find<Object>(handle);
  remove_object(handle);
}

} // namespace software_driver
