#pragma once

// Turns a function that throws `refusal` into an entry of the loader's tables.

#include "object.hpp"

#include <level_zero/ze_ddi.h>

#include <functional>

namespace software_driver {

/// Runs `body` under the lock. No other thread may be in a call with the same `exclusive` handle.
ze_result_t serve(const char* function, const void* exclusive,
                  const std::function<ze_result_t()>& body) noexcept;

/// Prints the rule and aborts, unless a test tolerates breaches.
void report_breach(const char* function, const char* rule);

void tolerate_breaches(bool tolerate);
const char* take_breach();
void fail_next(const char* function, ze_result_t result);

template <std::size_t Size>
struct function_name {
  consteval function_name(const char (&literal)[Size]) { std::copy_n(literal, Size, text); }
  char text[Size]{};
};

template <auto Function, class... Arguments>
ze_result_t result_of(Arguments... arguments) {
  if constexpr (std::is_void_v<decltype(Function(arguments...))>) {
    Function(arguments...);
    return ZE_RESULT_SUCCESS;
  } else {
    return Function(arguments...);
  }
}

template <function_name Name, auto Function, class... Arguments>
ze_result_t entry(Arguments... arguments) {
  return serve(Name.text, nullptr, [&] { return result_of<Function>(arguments...); });
}

/// For a function that two threads must not call at once with the same first argument.
template <function_name Name, auto Function, class Handle, class... Arguments>
ze_result_t exclusive_entry(Handle handle, Arguments... arguments) {
  return serve(Name.text, handle, [&] { return result_of<Function>(handle, arguments...); });
}

} // namespace software_driver
