#pragma once

#include "device.hpp"

namespace software_driver {

struct event_pool : object {
  ze_event_pool_flags_t flags = 0;
  std::vector<std::shared_ptr<device>> devices;
  std::vector<bool> taken;
};

struct event : object {
  std::uint32_t index = 0;
  ze_event_scope_flags_t signal_scope = 0;
  bool signalled = false;
  bool will_be_signalled = false;  ///< By a command that has been submitted.
  bool follows_host_write = false; ///< Its command may write memory that the host can read.
  ze_kernel_timestamp_data_t stamps{};

  event_pool& pool() const { return static_cast<event_pool&>(*parent); }
};

} // namespace software_driver
