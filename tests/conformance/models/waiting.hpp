#pragma once

#include "support/gate.hpp"

#include <chrono>
#include <future>
#include <thread>

/// Whether `action` returns while a gate is still closed. If it blocks, the gate opens after a time
/// that only a hang would take.
template <class Action>
bool returns_while_closed(support::gate& held, Action action) {
  std::promise<void> returned;
  const std::jthread watchdog([&held, signal = returned.get_future()] {
    if (signal.wait_for(std::chrono::seconds(15)) == std::future_status::timeout) held.open();
  });
  action();
  const bool was_closed = !held.is_open();
  returned.set_value();
  return was_closed;
}
