#pragma once

#include "support/gate.hpp"

#include <thread>

namespace support {

/// A thread that opens a gate after a short while.
inline std::jthread open_soon(gate& held) {
  return std::jthread([&held] {
    let_others_run();
    held.open();
  });
}

/// Whether `action` blocks until a gate opens.
template <typename Action>
bool blocks_until_open(gate& held, Action action) {
  const std::jthread opener = open_soon(held);
  action();
  return held.is_open();
}

} // namespace support
