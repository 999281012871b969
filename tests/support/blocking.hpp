#pragma once

#include "support/gate.hpp"

#include <thread>

namespace support {

/// Whether `action` blocks until a gate opens. Another thread opens the gate after a short while.
template <typename Action>
bool blocks_until_open(gate& held, Action action) {
  const std::jthread opener([&held] {
    let_others_run();
    held.open();
  });
  action();
  return held.is_open();
}

} // namespace support
