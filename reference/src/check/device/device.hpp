#pragma once

#include "check/device/commands.hpp"

namespace refsycl::check {

/// The checking device: the host's processors, with memory of its own and a schedule of ours.
backend::discovery discover_checking_device();

/// The command whose steps this thread is giving to a channel.
inline constinit thread_local command* command_being_issued = nullptr;

} // namespace refsycl::check
